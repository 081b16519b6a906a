//! Finding clang, with the library and the tools that belong to it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process;
use crate::system::Missing;

/// The first clang with `-mfix4300`.
pub const OLDEST_VERSION: u32 = 14;

/// One installation of LLVM.
pub struct Llvm {
    prefix: PathBuf,
    /// The folder of libclang, which bindgen loads.
    pub libclang_folder: PathBuf,
}

impl Llvm {
    /// The clang on `PATH` if it is complete, or else the newest of Debian's numbered ones.
    pub fn find() -> Option<Self> {
        let on_path = which::which("clang")
            .ok()
            .and_then(|clang| Some(clang.canonicalize().ok()?.parent()?.parent()?.to_owned()));
        let mut numbered: Vec<(u32, PathBuf)> = file_names(Path::new("/usr/lib"))
            .filter_map(|name| {
                Some((name.strip_prefix("llvm-")?.parse().ok()?, Path::new("/usr/lib").join(name)))
            })
            .collect();
        numbered.sort();
        let numbered = numbered.into_iter().rev().map(|(_, prefix)| prefix);
        on_path.into_iter().chain(numbered).find_map(Self::at)
    }

    fn at(prefix: PathBuf) -> Option<Self> {
        let libclang_folder = ["lib", "lib64"]
            .map(|name| prefix.join(name))
            .into_iter()
            .find(|folder| file_names(folder).any(|name| is_libclang(&name)))?;
        let llvm = Self { prefix, libclang_folder };
        let version =
            process::output(Command::new(llvm.program("clang")).arg("-dumpversion")).ok()?;
        let major: u32 = version.trim().split('.').next()?.parse().ok()?;
        let has_tools = ["llvm-ar", "llvm-strip"].iter().all(|name| llvm.program(name).exists());
        (has_tools && major >= OLDEST_VERSION).then_some(llvm)
    }

    /// The path of one of its programs.
    pub fn program(&self, name: &str) -> PathBuf {
        self.prefix.join("bin").join(name)
    }
}

/// Says so if there is no usable clang.
pub fn missing() -> Option<Missing> {
    Llvm::find().is_none().then_some(Missing {
        what: "clang 14 or later, with libclang, llvm-ar and llvm-strip",
        choices: &[&["clang-19", "libclang-19-dev", "llvm-19"], &["clang", "libclang-dev", "llvm"]],
    })
}

fn is_libclang(name: &str) -> bool {
    name.starts_with("libclang.so") || name == "libclang.dylib"
}

fn file_names(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}
