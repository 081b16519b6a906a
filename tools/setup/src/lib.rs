//! This crate finds or fetches the tools for building and running a ROM, such as the compiler,
//! libdragon and the emulators. System packages come from apt. Everything else goes into a per-user
//! cache outside the checkout, so a fresh clone can reuse it. Once everything is there, the crate
//! does not touch the network.
//!
//! ```
//! use updraft_setup::{Need, Setup};
//!
//! fn print_where_libdragon_is() -> miette::Result<()> {
//!     let toolchain = Setup::new(&[Need::Toolchain])?.toolchain()?;
//!     println!("{}", toolchain.libdragon.display());
//!     Ok(())
//! }
//! ```
//!
//! Give [`Setup::new`] your [`Need`]s, and then ask it for a [`Toolchain`], [`Ares`] or [`Mupen`].
//! `docs/inside/building.md` lists what is installed, and where.

#![forbid(unsafe_code)]

mod ares;
mod cache;
mod libdragon;
mod llvm;
mod mupen;
pub mod process;
mod rust;
mod rust_src;
mod system;

use std::path::PathBuf;
use std::process::Command;

use miette::{Result, miette};

pub use ares::Ares;
use cache::Cache;
use llvm::Llvm;
pub use mupen::Mupen;
use rust::Rust;
use system::Missing;

const NUST64_VERSION: &str = "0.4.1";

/// Something that a command can need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Building for the console.
    Toolchain,
    /// Running ares.
    Emulator,
    /// Running mupen64plus.
    Mupen,
    /// Running either without a screen.
    VirtualDisplay,
    /// Checking shell scripts.
    ShellCheck,
    /// Making an animation of pictures.
    Animator,
}

/// This machine, with the system packages for some [`Need`]s in place.
pub struct Setup {
    cache: Cache,
}

impl Setup {
    /// Installs the system packages that `needs` lack, all in one go so that sudo asks once.
    pub fn new(needs: &[Need]) -> Result<Self> {
        let cache = Cache::locate()?;
        let missing = || needs.iter().flat_map(|&need| missing_for(need, &cache)).collect();
        if !Vec::is_empty(&missing()) {
            let _lock = cache.lock("system-packages")?;
            // Asked again, since another run may have installed them while this one waited.
            system::install(missing())?;
        }
        Ok(Self { cache })
    }

    /// The console's toolchain, fetched if this is the first time.
    pub fn toolchain(&self) -> Result<Toolchain> {
        let llvm = Llvm::find().ok_or_else(|| {
            miette!(
                help = "install clang, libclang and llvm, and put that clang first on PATH",
                "found no clang {} or later with libclang, llvm-ar and llvm-strip beside it",
                llvm::OLDEST_VERSION
            )
        })?;
        let rust = Rust::pinned(&self.cache)?;
        let sysroot = rust.sysroot()?;
        Ok(Toolchain {
            llvm,
            rust_library: rust_src::ensure(&self.cache, &rust, &sysroot)?,
            sysroot,
            libdragon: libdragon::ensure(&self.cache)?,
            nust64: self.nust64(&rust)?,
            rust,
        })
    }

    /// The user's own ares if it will do, or else Debian's, fetched if this is the first time.
    pub fn emulator(&self) -> Result<Ares> {
        ares::ensure(&self.cache)
    }

    /// The mupen64plus that [`Need::Mupen`] installs.
    pub fn mupen(&self) -> Mupen {
        Mupen(())
    }

    /// Only nust64's program embeds the open boot code, so its library will not do.
    fn nust64(&self, rust: &Rust) -> Result<PathBuf> {
        let folder = self.cache.entry(&format!("nust64-{NUST64_VERSION}"), |folder| {
            process::run(
                rust.command("cargo")
                    .args(["install", "--quiet", "--locked", "nust64", "--version", NUST64_VERSION])
                    .arg("--root")
                    .arg(folder)
                    .env_remove("CARGO_TARGET_DIR"),
            )
        })?;
        Ok(folder.join("bin/nust64"))
    }
}

/// The per-user folder that outlasts any checkout, for other things that are slow to make.
pub fn cache_folder() -> Result<PathBuf> {
    Ok(Cache::locate()?.path(""))
}

fn missing_for(need: Need, cache: &Cache) -> Vec<Missing> {
    match need {
        Need::Toolchain => llvm::missing().into_iter().chain(libdragon::missing(cache)).collect(),
        Need::Emulator => ares::missing(cache),
        Need::Mupen => mupen::missing(),
        Need::VirtualDisplay => [
            Missing::program("Xvfb", &[&["xvfb"]]),
            Missing::program("setpriv", &[&["util-linux"]]),
        ]
        .into_iter()
        .flatten()
        .collect(),
        Need::ShellCheck => Vec::from_iter(Missing::program("shellcheck", &[&["shellcheck"]])),
        Need::Animator => Vec::from_iter(Missing::program("img2webp", &[&["webp"]])),
    }
}

/// The programs and sources that turn a project into a ROM.
pub struct Toolchain {
    llvm: Llvm,
    rust: Rust,
    /// Where Rust is installed.
    pub sysroot: PathBuf,
    /// The standard library's source.
    pub rust_library: PathBuf,
    /// libdragon's source.
    pub libdragon: PathBuf,
    nust64: PathBuf,
}

impl Toolchain {
    /// Cargo, able to build `core` and `libdragon-sys` for the console.
    pub fn cargo(&self) -> Command {
        let mut cargo = self.rust.command("cargo");
        cargo
            .env("RUSTC_BOOTSTRAP", "1")
            .env("LIBDRAGON_SOURCE", &self.libdragon)
            .env("LIBDRAGON_CLANG", self.llvm.program("clang"))
            .env("LIBDRAGON_AR", self.llvm.program("llvm-ar"))
            .env("LIBCLANG_PATH", &self.llvm.libclang_folder)
            // Either would replace the flags for the linker script and the erratum.
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS");
        if !self.rust_library.starts_with(&self.sysroot) {
            cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", &self.rust_library);
        }
        cargo
    }

    /// llvm-strip.
    pub fn strip(&self) -> Command {
        Command::new(self.llvm.program("llvm-strip"))
    }

    /// nust64, which puts a header and the open boot code in front of an ELF file.
    pub fn nust64(&self) -> Command {
        Command::new(&self.nust64)
    }
}
