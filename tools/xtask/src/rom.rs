//! `make rom`: from source to cartridge image.

use std::path::PathBuf;

use miette::Result;
use n64kit::{Builder, Program};
use updraft_cartridge::Rom;
use updraft_release::Files;
use updraft_setup::{Need, Setup, Toolchain, process};

use crate::{pack, workspace};

/// The game's title in its header.
pub const GAME_TITLE: &str = "Updraft 64";

/// The options of `cargo xtask rom`.
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Arguments {
    /// Build the hardware self-test instead, as dist/self_test.z64
    #[arg(long)]
    self_test: bool,
    /// Build the microcode's test and benchmark instead, as dist/microcode_test.z64
    #[arg(long)]
    microcode_test: bool,
    /// Build a test of booting 2 MiB of code instead, as dist/large_program.z64 and -compat.z64
    #[arg(long)]
    large_program: bool,
    /// Build the test of the n64 crate's drawing instead, as dist/kit_test.z64
    #[arg(long)]
    kit_test: bool,
    /// Build the programs of examples/ instead, into dist/examples/
    #[arg(long)]
    examples: bool,
}

/// A ROM with a title of its own.
struct Product {
    /// What flashcart menus show.
    title: &'static str,
    selection: &'static [&'static str],
}

const GAME: Product = Product { title: GAME_TITLE, selection: &["--package", "updraft64"] };

const SELF_TEST: Product = Product {
    title: "Updraft self-test",
    selection: &["--package", "updraft-console", "--example", "self_test"],
};

const MICROCODE_TEST: Product = Product {
    title: "Updraft microcode",
    selection: &["--package", "updraft-console", "--example", "microcode_test"],
};

const LARGE_PROGRAM: Product = Product {
    title: "Updraft large",
    selection: &["--package", "updraft-console", "--example", "large_program"],
};

const KIT_TEST: Product = Product {
    title: "Updraft kit test",
    selection: &["--package", "n64", "--example", "kit_test"],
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
            with_compat(LARGE_PROGRAM.build(&toolchain, &[], None)?)?.into()
        }
        Arguments { kit_test: true, .. } => vec![KIT_TEST.build(&toolchain, &[], None)?],
        Arguments { examples: true, .. } => examples(&toolchain)?,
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
    with_compat(GAME.build(toolchain, &pack, Some(&metadata))?)
}

/// What cargo says it compiles for the game, as lines of JSON.
pub fn game_messages(toolchain: &Toolchain) -> Result<String> {
    let mut cargo = builder(toolchain)?.cargo("build");
    process::output(cargo.args(GAME.selection).arg("--message-format=json"))
}

/// Where cargo puts what it compiles for the console.
pub fn console_folder() -> PathBuf {
    Builder::products_folder(&workspace::target(""))
}

/// Builds the microcode's test ROM.
pub fn microcode_test(toolchain: &Toolchain) -> Result<Built> {
    MICROCODE_TEST.build(toolchain, &[], None)
}

/// Downloads the crates that the workspace and the console's `core` depend on.
pub fn fetch_crates(toolchain: &Toolchain) -> Result<()> {
    process::run(toolchain.cargo().args(["fetch", "--quiet"]).current_dir(workspace::root()))?;
    builder(toolchain)?.fetch()
}

/// What compiles the workspace for the console.
pub fn builder(toolchain: &Toolchain) -> Result<Builder<'_>> {
    Builder::new(toolchain, workspace::root(), &workspace::target(""))
}

fn examples(toolchain: &Toolchain) -> Result<Vec<Built>> {
    let builder = builder(toolchain)?;
    let build = |program: Program| {
        let rom = builder.rom(&program, &program.name, &[])?;
        Ok(Built { path: program.save(&rom, &workspace::dist("examples"))?, rom })
    };
    builder.programs(&["--package", "n64-examples"])?.into_iter().map(build).collect()
}

/// Adds a copy behind our own boot stub.
fn with_compat(built: Built) -> Result<[Built; 2]> {
    let (path, rom) = n64kit::save_compat(&built.rom, &built.path)?;
    Ok([built, Built { path, rom }])
}

impl Product {
    fn build(&self, toolchain: &Toolchain, pack: &[u8], metadata: Option<&Files>) -> Result<Built> {
        let builder = builder(toolchain)?;
        let program = builder.programs(self.selection)?.remove(0);
        let mut rom = builder.rom(&program, self.title, pack)?;
        if let Some(files) = metadata {
            rom = rom.with_metadata(files)?;
        }
        Ok(Built { path: program.save(&rom, &workspace::dist(""))?, rom })
    }
}
