//! From a cargo workspace to cartridge images.

use std::fs::{self, Permissions};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use serde_json::Value;
use updraft_cartridge::{Rom, check_program, repair_program};
use updraft_setup::{Toolchain, process};

use crate::files;

const TARGET: &str = "mips64-nintendo64-none";
const TARGET_FILE: &str = include_str!("../../../crates/n64/console/mips64-nintendo64-none.json");
const RUSTC_WRAPPER: &str = include_str!("../../rustc-anywhere.sh");
/// In cargo's build folder. Apart from the host's, so that neither build waits for the other.
const FOLDER: &str = "console";

const RUST_FLAGS: [&str; 6] = [
    // The console crate supplies it.
    "-Clink-arg=-Tld/link.ld",
    // Early CPUs can get a multiply wrong straight after a float multiply. This separates most
    // such pairs, and `repair_program` the rest.
    "-Cllvm-args=-mfix4300",
    // Copy loops stay loops: `memcpy` would split a command word into two uncached stores.
    "-Cllvm-args=-disable-loop-idiom-memcpy",
    // Reordering hides no wait on this CPU, and neither does lifting constants out of loops. Both
    // fill the registers and spill to the stack, which costs cache misses.
    "-Cllvm-args=-pre-RA-sched=source",
    "-Cllvm-args=-disable-machine-licm",
    // Rust has already checked each divisor.
    "-Cllvm-args=-mno-check-zero-division",
];

/// Compiles one workspace for the console.
pub struct Builder<'a> {
    toolchain: &'a Toolchain,
    root: PathBuf,
    folder: PathBuf,
    target_file: PathBuf,
    wrapper: PathBuf,
}

/// A linked program, which has been repaired and checked.
pub struct Program {
    /// What cargo calls it.
    pub name: String,
    /// Its ELF file, with symbols.
    pub elf: Vec<u8>,
}

impl<'a> Builder<'a> {
    /// For the workspace at `root`, whose build folder is `target`. Both paths are absolute.
    pub fn new(toolchain: &'a Toolchain, root: &Path, target: &Path) -> Result<Self> {
        let folder = target.join(FOLDER);
        let (target_file, wrapper) =
            (folder.join(format!("{TARGET}.json")), folder.join("rustc-anywhere.sh"));
        for (path, text) in [(&target_file, TARGET_FILE), (&wrapper, RUSTC_WRAPPER)] {
            if !fs::read(path).is_ok_and(|found| found == text.as_bytes()) {
                files::write(path, text.as_bytes())?;
            }
        }
        let runnable = fs::set_permissions(&wrapper, Permissions::from_mode(0o755));
        runnable.into_diagnostic().wrap_err_with(|| format!("cannot use {}", wrapper.display()))?;
        Ok(Self { toolchain, root: root.into(), folder, target_file, wrapper })
    }

    /// Where in the build folder `target` cargo puts what it compiles for the console.
    pub fn products_folder(target: &Path) -> PathBuf {
        target.join(FOLDER).join(TARGET).join("release")
    }

    /// A cargo command that compiles for the console.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = self.for_console(subcommand);
        cargo.args(["--release", "--target-dir"]).arg(&self.folder);
        cargo.env("RUSTC_WRAPPER", &self.wrapper);
        cargo.env("N64KIT_LINKER_SCRIPTS", digest(self.linker_scripts()));
        // Cargo does not notice that a wrapper has changed, but it does notice a flag.
        let wrapper_flag = format!("--cfg=wrapper_{}", digest(RUSTC_WRAPPER));
        let flags = [&RUST_FLAGS[..], &[&wrapper_flag]].concat();
        cargo.arg(format!("--config=target.{TARGET}.rustflags={flags:?}"));
        cargo
    }

    /// Downloads the crates that the workspace and `core` need on the console.
    pub fn fetch(&self) -> Result<()> {
        process::run(self.for_console("fetch").arg("--quiet"))
    }

    /// Compiles the programs that these arguments of `cargo build` select. There is at least one.
    pub fn programs(&self, selection: &[&str]) -> Result<Vec<Program>> {
        let mut cargo = self.cargo("build");
        cargo.args(selection).arg("--message-format=json-render-diagnostics");
        let output = cargo.stderr(Stdio::inherit()).output().into_diagnostic();
        let output = output.wrap_err("could not start cargo")?;
        ensure!(output.status.success(), "the program did not build: cargo says why above");

        let mut programs = Vec::new();
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            // A procedural macro may print whatever it likes.
            let message: Value = serde_json::from_str(line).unwrap_or_default();
            if let (Some(name), Some(path)) =
                (message["target"]["name"].as_str(), message["executable"].as_str())
            {
                let program = Program::load(name, Path::new(path));
                programs
                    .push(program.wrap_err_with(|| format!("{name} cannot go on a cartridge"))?);
            }
        }
        ensure!(!programs.is_empty(), help = "add src/main.rs", "there is no program to build");
        programs.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(programs)
    }

    /// Puts the header and the boot code in front of a program, and `pack` behind it.
    pub fn rom(&self, program: &Program, title: &str, pack: &[u8]) -> Result<Rom> {
        // nust64 embeds the whole file, symbols and all, and writes its result beside it.
        let scratch = tempfile::tempdir().into_diagnostic()?;
        let stripped = scratch.path().join("program.elf");
        files::write(&stripped, &program.elf)?;
        process::output(self.toolchain.strip().arg("--strip-all").arg(&stripped))?;
        process::output(self.toolchain.nust64().arg("--elf").arg(&stripped))?;
        Ok(Rom::assemble(files::read(&stripped.with_extension("z64"))?, title, pack)?)
    }

    fn for_console(&self, subcommand: &str) -> Command {
        let mut cargo = self.toolchain.cargo();
        cargo.current_dir(&self.root).args([subcommand, "--target"]).arg(&self.target_file);
        cargo.args(["-Zjson-target-spec", "-Zbuild-std=core"]);
        cargo.arg("-Zbuild-std-features=compiler-builtins-mem");
        cargo
    }

    /// The workspace's own, which take the place of the console crate's.
    fn linker_scripts(&self) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        let entries = fs::read_dir(self.root.join("ld")).into_iter().flatten().flatten();
        let mut scripts: Vec<_> =
            entries.map(|it| (it.file_name().into(), fs::read(it.path()).ok())).collect();
        scripts.sort();
        scripts
    }
}

impl Program {
    fn load(name: &str, path: &Path) -> Result<Self> {
        let mut elf = files::read(path)?;
        repair_program(&mut elf)?;
        check_program(&elf)?;
        Ok(Self { name: name.into(), elf })
    }

    /// Writes its ELF file and its ROM into a folder, and gives the ROM's path.
    pub fn save(&self, rom: &Rom, folder: &Path) -> Result<PathBuf> {
        let path = |extension| folder.join(&self.name).with_extension(extension);
        files::write(&path("elf"), &self.elf)?;
        files::write(&path("z64"), rom.bytes())?;
        Ok(path("z64"))
    }
}

/// Writes a copy of the ROM at `path` beside it, for emulators that cannot run the open boot code.
pub fn save_compat(rom: &Rom, path: &Path) -> Result<(PathBuf, Rom)> {
    let stem = path.file_stem().unwrap_or_default();
    let path = path.with_file_name(format!("{}-compat.z64", stem.display()));
    let rom = rom.with_boot_stub(&format!("{} compat", rom.title()))?;
    files::write(&path, rom.bytes())?;
    Ok((path, rom))
}

fn digest(value: impl Hash) -> String {
    format!("{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(value))
}
