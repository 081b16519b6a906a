//! System packages: installed on Debian and Ubuntu, listed elsewhere.

use std::fs;
use std::process::Command;

use miette::{Result, bail};

use crate::process;

/// Sets of Debian packages, best first, any one of which will do.
type Choices = &'static [&'static [&'static str]];

/// Something that the system should provide and does not.
pub struct Missing {
    /// Its name on any system.
    pub what: &'static str,
    /// Where Debian and Ubuntu keep it.
    pub choices: Choices,
}

impl Missing {
    /// Says so if `name` is not on `PATH`.
    pub fn program(name: &'static str, choices: Choices) -> Option<Self> {
        which::which(name).is_err().then_some(Self { what: name, choices })
    }

    /// The first choice that apt knows, or else the last, for apt to complain about.
    fn packages(&self) -> &'static [&'static str] {
        let known =
            |package: &str| process::output(Command::new("apt-cache").args(["show", package]));
        let offered = |packages: &&&[&str]| {
            packages.iter().all(|&package| known(package).is_ok_and(|text| !text.is_empty()))
        };
        self.choices.iter().find(offered).or(self.choices.last()).copied().unwrap_or_default()
    }
}

/// Whether this is Debian, Ubuntu or one of their offspring.
pub fn is_debian_like() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|release| names_debian(&release))
}

fn names_debian(os_release: &str) -> bool {
    os_release
        .lines()
        .filter_map(|line| line.strip_prefix("ID=").or(line.strip_prefix("ID_LIKE=")))
        .flat_map(|ids| ids.trim_matches(['"', '\'']).split(' '))
        .any(|id| id == "debian" || id == "ubuntu")
}

/// Whether this process runs as root.
pub fn is_root() -> bool {
    process::output(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0")
}

/// Installs what is missing, saying what first.
pub fn install(missing: Vec<Missing>) -> Result<()> {
    if missing.is_empty() {
        return Ok(());
    }
    let list: String = missing.iter().map(|missing| format!("\n  - {}", missing.what)).collect();
    if !is_debian_like() {
        bail!(
            help = "install them and run this again; only Debian and Ubuntu are set up for you",
            "this machine lacks:{list}"
        );
    }
    let packages = || missing.iter().flat_map(Missing::packages).copied().collect::<Vec<_>>();
    let root = is_root();
    if !root && which::which("sudo").is_err() {
        bail!(
            help = format!("as root, run: apt-get install {}", packages().join(" ")),
            "there is no sudo, and this machine lacks:{list}"
        );
    }
    let apt_get = || {
        let mut command = Command::new(if root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
        command
    };
    eprintln!("Installing with {}apt-get:{list}", if root { "" } else { "sudo " });
    // One unreachable third-party source fails the update, but need not fail the installation.
    if let Err(error) = process::run(apt_get().arg("update")) {
        eprintln!("{error}; trying the package lists as they are");
    }
    let mut install = apt_get();
    install.args(["install", "--yes", "--no-install-recommends"]).args(packages());
    eprintln!("{}", process::describe(&install));
    process::run(install.args(["-o", "DPkg::Lock::Timeout=300"]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn debian_and_its_offspring_are_recognised() {
        assert!(names_debian("NAME=\"Debian GNU/Linux\"\nID=debian\n"));
        assert!(names_debian("ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n"));
        assert!(!names_debian("ID=fedora\nNOTE=debian\n"));
    }
}
