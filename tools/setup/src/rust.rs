//! The pinned Rust, which building for the console needs because it uses unstable features.
//! `tools/bootstrap.sh` picks it in the same way, before there is any Rust to run this.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use miette::{Result, WrapErr, ensure};

use crate::cache::Cache;
use crate::process;

const TOOLCHAIN_FILE: &str = include_str!("../../../rust-toolchain.toml");

/// The pinned version.
pub fn version() -> &'static str {
    let channel = |line: &'static str| line.strip_prefix("channel = \"")?.strip_suffix('"');
    TOOLCHAIN_FILE.lines().find_map(channel).expect("rust-toolchain.toml names a channel")
}

/// One installation of Rust.
pub enum Rust {
    /// One of rustup's, by its name.
    Rustup(String),
    /// The one on `PATH`, where there is no rustup.
    OnPath,
}

impl Rust {
    /// Any installation of the pinned version, which rustup fetches if there is none.
    pub fn pinned(cache: &Cache) -> Result<Self> {
        let version = version();
        if which::which("rustup").is_err() {
            ensure!(
                Self::OnPath.is_pinned(),
                help = "install rustup from https://rustup.rs, and run this again",
                "building for the console needs Rust {version}"
            );
            return Ok(Self::OnPath);
        }
        if let Some(rust) = Self::installed()? {
            return Ok(rust);
        }
        let _lock = cache.lock("rustup")?;
        eprintln!("Installing Rust {version} with rustup");
        process::run(
            Command::new("rustup")
                .args(["toolchain", "install", version, "--no-self-update", "--profile=minimal"])
                .arg("--component=clippy,rustfmt"),
        )
        .wrap_err_with(|| format!("could not install Rust {version}; check the network"))?;
        Ok(Self::Rustup(version.into()))
    }

    /// The toolchain that started this program comes first, so that its build folder stays warm.
    fn installed() -> Result<Option<Self>> {
        let mut list = Command::new("rustup");
        let list =
            process::output(list.args(["toolchain", "list"]).env("RUSTUP_AUTO_INSTALL", "0"))?;
        let mut names: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
        names.sort_unstable();
        let names =
            env::var("RUSTUP_TOOLCHAIN").into_iter().chain(names.into_iter().map(Into::into));
        Ok(names.map(Self::Rustup).find(Self::is_pinned))
    }

    fn is_pinned(&self) -> bool {
        let banner = process::output(self.command("rustc").arg("--version"));
        banner.is_ok_and(|banner| banner.split(' ').nth(1) == Some(version()))
    }

    /// Runs a program with this Rust, whatever a `rust-toolchain.toml` nearby says.
    pub fn command(&self, program: &str) -> Command {
        match self {
            Self::OnPath => Command::new(program),
            Self::Rustup(name) => {
                let mut rustup = Command::new("rustup");
                rustup.args(["run", name, program]).env("RUSTUP_AUTO_INSTALL", "0");
                rustup
            }
        }
    }

    /// Where it is installed.
    pub fn sysroot(&self) -> Result<PathBuf> {
        Ok(process::output(self.command("rustc").args(["--print", "sysroot"]))?.trim().into())
    }
}
