//! `make rom`: from source to cartridge image.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::process::Command;

use miette::{IntoDiagnostic, Result};
use updraft_cartridge::{Rom, check_placement, check_program, ram_map, repair_program};
use updraft_release::Files;
use updraft_setup::{Need, Setup, Toolchain, process};

use crate::{pack, workspace};

/// The game's title in its header.
pub const GAME_TITLE: &str = "Updraft 64";
const TARGET: &str = "mips64-nintendo64-none";
const RUSTC_WRAPPER: &str = "tools/rustc-anywhere.sh";

/// The options of `cargo xtask rom`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Build the hardware self-test instead, as dist/self_test.z64
    #[arg(long)]
    self_test: bool,
    /// Build the microcode's test and benchmark instead, as dist/microcode_test.z64
    #[arg(long, conflicts_with = "self_test")]
    microcode_test: bool,
    /// Build a test of booting 2 MiB of code instead, as dist/large_program.z64 and -compat.z64
    #[arg(long, conflicts_with_all = ["self_test", "microcode_test"])]
    large_program: bool,
}

/// A program for the console.
struct Program {
    /// The stem of its files in dist/.
    name: &'static str,
    /// What flashcart menus show.
    title: &'static str,
    selection: &'static [&'static str],
    /// Its ELF file, from cargo's release folder.
    artifact: &'static str,
    /// Whether it has the functions that the linker script places for the cache.
    is_placed: bool,
}

const GAME: Program = Program {
    name: "updraft64",
    title: GAME_TITLE,
    selection: &["--package", "updraft64"],
    artifact: "updraft64",
    is_placed: true,
};

const SELF_TEST: Program = Program {
    name: "self_test",
    title: "Updraft self-test",
    selection: &["--package", "updraft-console", "--example", "self_test"],
    artifact: "examples/self_test",
    is_placed: false,
};

const MICROCODE_TEST: Program = Program {
    name: "microcode_test",
    title: "Updraft microcode",
    selection: &["--package", "updraft-console", "--example", "microcode_test"],
    artifact: "examples/microcode_test",
    is_placed: false,
};

const LARGE_PROGRAM: Program = Program {
    name: "large_program",
    title: "Updraft large",
    selection: &["--package", "updraft-console", "--example", "large_program"],
    artifact: "examples/large_program",
    is_placed: false,
};

/// A finished ROM.
pub struct Built {
    /// Its file in dist/.
    pub path: PathBuf,
    /// What that held when it was written.
    pub rom: Rom,
}

/// Runs the command.
pub fn run(arguments: &Arguments) -> Result<()> {
    let toolchain = Setup::new(&[Need::Toolchain])?.toolchain()?;
    let built = match arguments {
        Arguments { self_test: true, .. } => vec![SELF_TEST.build(&toolchain, &[], None)?],
        Arguments { microcode_test: true, .. } => vec![microcode_test(&toolchain)?],
        Arguments { large_program: true, .. } => {
            LARGE_PROGRAM.with_compat(LARGE_PROGRAM.build(&toolchain, &[], None)?)?.into()
        }
        _ => game_and_compat(&toolchain)?.into(),
    };
    for Built { path, rom } in built {
        println!("{} ({} KiB)", path.display(), rom.bytes().len() / 1024);
    }
    Ok(())
}

/// Builds the release ROM.
pub fn game(toolchain: &Toolchain) -> Result<Built> {
    game_and_compat(toolchain).map(|[game, _]| game)
}

/// Builds the release ROM, and the same behind our own boot stub. Neither file is ever left stale.
pub fn game_and_compat(toolchain: &Toolchain) -> Result<[Built; 2]> {
    let (pack, metadata) = (pack::baked()?, updraft_release::metadata(workspace::root())?);
    GAME.with_compat(GAME.build(toolchain, &pack, Some(&metadata))?)
}

/// What cargo says it compiles for the game, as lines of JSON.
pub fn game_messages(toolchain: &Toolchain) -> Result<String> {
    let mut cargo = console_cargo(toolchain, "build");
    process::output(cargo.args(GAME.selection).arg("--message-format=json"))
}

/// Where cargo puts what it compiles for the console.
pub fn console_folder() -> PathBuf {
    workspace::target("console").join(TARGET).join("release")
}

/// Builds the microcode's test ROM.
pub fn microcode_test(toolchain: &Toolchain) -> Result<Built> {
    MICROCODE_TEST.build(toolchain, &[], None)
}

/// Downloads the crates that the workspace and the console's `core` depend on.
pub fn fetch_crates(toolchain: &Toolchain) -> Result<()> {
    process::run(toolchain.cargo().args(["fetch", "--quiet"]).current_dir(workspace::root()))?;
    process::run(for_console(toolchain, "fetch").arg("--quiet"))
}

/// A cargo command that compiles for the console.
pub fn console_cargo(toolchain: &Toolchain, subcommand: &str) -> Command {
    let mut cargo = for_console(toolchain, subcommand);
    cargo.args(["--release", "--target-dir"]).arg(workspace::target("console"));
    // Cargo does not notice that a wrapper has changed, but it does notice a flag.
    let wrapper = include_str!("../../rustc-anywhere.sh");
    let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(wrapper);
    cargo.env("RUSTC_WRAPPER", workspace::root().join(RUSTC_WRAPPER));
    cargo.arg(format!("--config=target.{TARGET}.rustflags=['--cfg=wrapper_{digest:x}']"));
    cargo
}

fn for_console(toolchain: &Toolchain, subcommand: &str) -> Command {
    let mut cargo = toolchain.cargo();
    cargo
        .current_dir(workspace::root())
        .args([subcommand, "--target", &format!("ld/{TARGET}.json"), "-Zjson-target-spec"])
        .args(["-Zbuild-std=core", "-Zbuild-std-features=compiler-builtins-mem"]);
    cargo
}

impl Program {
    fn path(&self, extension: &str) -> PathBuf {
        workspace::dist(self.name).with_extension(extension)
    }

    /// Adds a copy behind our own boot stub.
    fn with_compat(&self, built: Built) -> Result<[Built; 2]> {
        let path = workspace::dist(&format!("{}-compat.z64", self.name));
        let rom = built.rom.with_boot_stub(&format!("{} compat", self.title))?;
        workspace::write(&path, rom.bytes())?;
        Ok([built, Built { path, rom }])
    }

    fn build(&self, toolchain: &Toolchain, pack: &[u8], metadata: Option<&Files>) -> Result<Built> {
        process::run(console_cargo(toolchain, "build").args(self.selection))?;
        let mut elf = workspace::read(&console_folder().join(self.artifact))?;
        repair_program(&mut elf)?;
        check_program(&elf)?;
        if self.is_placed {
            check_placement(&elf, ram_map::LINKER_SCRIPT)?;
        }

        // nust64 embeds the whole file, symbols and all, and writes its result beside it.
        let scratch = tempfile::tempdir().into_diagnostic()?;
        let stripped = scratch.path().join("program.elf");
        workspace::write(&stripped, &elf)?;
        process::output(toolchain.strip().arg("--strip-all").arg(&stripped))?;
        process::output(toolchain.nust64().arg("--elf").arg(&stripped))?;
        let bootable = workspace::read(&stripped.with_extension("z64"))?;

        let mut rom = Rom::assemble(bootable, self.title, pack)?;
        if let Some(files) = metadata {
            rom = rom.with_metadata(files)?;
        }
        workspace::write(&self.path("elf"), &elf)?;
        workspace::write(&self.path("z64"), rom.bytes())?;
        Ok(Built { path: self.path("z64"), rom })
    }
}
