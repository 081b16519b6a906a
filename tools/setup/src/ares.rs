//! The emulator: the user's own, or Debian testing's unpacked beside the system.
//!
//! Debian 12 and 13 build ares without its Nintendo 64 core. Nothing from testing is installed:
//! the unpacked program runs on the unpacked C library, through that library's own loader.

use std::env::{self, consts::ARCH};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use miette::{IntoDiagnostic, Result, WrapErr, ensure, miette};

use crate::cache::Cache;
use crate::process;
use crate::system::{self, Missing};

/// The first version that honours a region-free header.
const OLDEST_VERSION: u32 = 148;
const ENTRY: &str = "ares-148";
const SUITE: &str = "forky";
const PACKAGES: &str = "ares,mesa-vulkan-drivers,libvulkan1,libgl1-mesa-dri,libglx-mesa0";
const KEYRING: &str = "usr/share/keyrings/debian-archive-keyring.gpg";
const VULKAN_DRIVERS: &str = "usr/share/vulkan/icd.d";

/// An ares that emulates the Nintendo 64.
#[derive(Clone, Debug)]
pub struct Ares {
    location: Location,
    /// Compiling the RDP's shaders takes seconds, which a scratch home would cost every run.
    shader_cache: PathBuf,
}

#[derive(Clone, Debug)]
enum Location {
    Installed { program: PathBuf },
    Unpacked { root: PathBuf },
}

impl Ares {
    /// A command that starts it and draws on the machine's graphics card, if it has one.
    pub fn command(&self) -> Command {
        let mut command = self.location.command();
        command.env("MESA_SHADER_CACHE_DIR", &self.shader_cache);
        command
    }

    /// The description of the Vulkan driver that draws on the CPU, the same on every machine.
    pub fn software_vulkan(&self) -> Option<PathBuf> {
        match &self.location {
            Location::Installed { .. } => vulkan_drivers(Path::new("/"), "lvp").next(),
            Location::Unpacked { root } => vulkan_drivers(root, "lvp").next(),
        }
    }
}

impl Location {
    fn command(&self) -> Command {
        match self {
            Self::Installed { program } => Command::new(program),
            Self::Unpacked { root } => unpacked_command(root),
        }
    }

    fn checked(self) -> Result<Self> {
        check_help(&process::output(self.command().arg("--help"))?)?;
        Ok(self)
    }

    /// The one that `ARES` names, which has to work, or one on `PATH` that does.
    fn installed() -> Result<Option<Self>> {
        let at = |program| Self::Installed { program }.checked();
        match env::var_os("ARES").filter(|name| !name.is_empty()) {
            Some(name) => which::which(&name)
                .into_diagnostic()
                .and_then(at)
                .map(Some)
                .wrap_err_with(|| format!("ARES names {}: correct or unset it", name.display())),
            None => Ok(which::which("ares").ok().and_then(|program| at(program).ok())),
        }
    }
}

/// What the system lacks for [`ensure`].
pub fn missing(cache: &Cache) -> Vec<Missing> {
    let lacking = |absent: bool, what, choices| absent.then_some(Missing { what, choices });
    match Location::installed() {
        Ok(Some(_)) => Vec::from_iter(lacking(
            cfg!(target_os = "linux") && vulkan_drivers(Path::new("/"), "").next().is_none(),
            "a Vulkan driver",
            &[&["mesa-vulkan-drivers"]],
        )),
        Ok(None) if cache.get(ENTRY).is_none() => {
            if !system::is_debian_like() {
                let what = "ares 148 or later, on PATH or named by ARES";
                return vec![Missing { what, choices: &[] }];
            }
            let no_keys = !Path::new("/").join(KEYRING).exists();
            let keys = lacking(no_keys, "Debian's archive keys", &[&["debian-archive-keyring"]]);
            Missing::program("mmdebstrap", &[&["mmdebstrap"]]).into_iter().chain(keys).collect()
        }
        _ => Vec::new(),
    }
}

/// Finds or unpacks ares.
pub fn ensure(cache: &Cache) -> Result<Ares> {
    let location = Location::installed()?.map_or_else(|| unpack(cache), Ok)?;
    Ok(Ares { location, shader_cache: cache.path("shaders") })
}

fn unpack(cache: &Cache) -> Result<Location> {
    let at = |folder: &Path| Location::Unpacked { root: folder.join("root") };
    let folder = cache.entry(ENTRY, |folder| {
        // Ubuntu's copy of Debian's keys can be too old for testing. It does vouch for
        // Debian 12, whose copy is kept up to date.
        let keys = folder.join("keys");
        extract("bookworm", "debian-archive-keyring", &Path::new("/").join(KEYRING), &keys)?;
        extract(SUITE, PACKAGES, &keys.join(KEYRING), &folder.join("root"))?;
        at(folder).checked().map(drop)
    })?;
    Ok(at(&folder))
}

/// Unpacks `packages` and their dependencies into `root`, without running any of their scripts.
fn extract(suite: &str, packages: &str, keyring: &Path, root: &Path) -> Result<()> {
    let mut command = Command::new("mmdebstrap");
    command.args(["--variant=extract", &format!("--include={packages}"), "--keyring"]).arg(keyring);
    if system::is_root() {
        // apt's own unprivileged user cannot reach a cache under root's home.
        command.arg("--aptopt=APT::Sandbox::User \"root\"");
        // Nothing runs in there, and a mount left by an interrupted run would block the next.
        command.arg("--skip=chroot/mount");
    } else {
        // The other modes need user namespaces, and leave files that the user does not own.
        command.arg("--mode=chrootless");
    }
    // mmdebstrap ignores the host's apt settings, on which a proxy or a caching mirror depends.
    let settings = ["Acquire::Check-Valid-Until", "Acquire::http::Proxy"];
    let dump = process::output(Command::new("apt-config").arg("dump").args(settings))?;
    fs::write(root.with_extension("conf"), dump).into_diagnostic()?;
    process::run(command.arg("--aptopt").arg(root.with_extension("conf")).arg(suite).arg(root))
}

fn unpacked_command(root: &Path) -> Command {
    let libraries = root.join(format!("usr/lib/{ARCH}-linux-gnu"));
    let (loader, program) = match ARCH {
        "x86_64" => (libraries.join("ld-linux-x86-64.so.2"), "usr/libexec/ares/ares-simd"),
        _ => (libraries.join(format!("ld-linux-{ARCH}.so.1")), "usr/bin/ares"),
    };
    // NVIDIA's driver has to match the running kernel, so only the host's will do.
    let drivers = vulkan_drivers(root, "").chain(vulkan_drivers(Path::new("/"), "nvidia"));
    let mut command = Command::new(loader);
    command
        .arg("--library-path")
        .arg(path_list([libraries.clone(), libraries.join("pulseaudio")]))
        .arg(root.join(program))
        .env("LIBGL_DRIVERS_PATH", libraries.join("dri"))
        .env("GIO_MODULE_DIR", libraries.join("gio/modules"))
        .env("VK_DRIVER_FILES", path_list(drivers));
    command
}

fn path_list(paths: impl IntoIterator<Item = PathBuf>) -> OsString {
    paths.into_iter().map(PathBuf::into_os_string).collect::<Vec<_>>().join(":".as_ref())
}

fn vulkan_drivers(root: &Path, prefix: &'static str) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(root.join(VULKAN_DRIVERS)).into_iter().flatten().flatten();
    let named =
        entries.filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix));
    named.map(|entry| entry.path())
}

/// Judges an ares by its `--help`, which ends with its systems and its version.
fn check_help(help: &str) -> Result<()> {
    let version: u32 = help
        .split_once("ares version v")
        .and_then(|(_, rest)| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
        .ok_or_else(|| {
            miette!("it is not ares {OLDEST_VERSION} or later: its help has no version")
        })?;
    ensure!(version >= OLDEST_VERSION, "it is ares {version}, not {OLDEST_VERSION} or later");
    ensure!(help.contains("Nintendo 64,"), "this ares was built without its Nintendo 64 core");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_recent_ares_with_the_right_core_will_do() {
        let help = |systems, version| format!("Systems:\n  {systems}\n\nares version {version}\n");
        assert!(check_help(&help("MSX, Nintendo 64, ", "v148+dfsg-1")).is_ok());
        assert!(check_help(&help("Nintendo 64, ", "v150")).is_ok());
        assert!(check_help(&help("Nintendo 64, ", "v147")).is_err());
        assert!(check_help(&help("MSX, Nintendo 64DD, ", "v148")).is_err());
        assert!(check_help("usage: something else").is_err());
    }
}
