//! `add`: bakes courses into a copy of a ROM.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use updraft_baker::Library;
use updraft_cartridge::Rom;

use crate::{check, say};

/// The options of `add`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The game's ROM, which is left as it is
    #[arg(id = "game", value_name = "ROM")]
    pub rom: PathBuf,
    /// Tasks, cannon levels and islands
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The new ROM, a .z64 file
    #[arg(long, value_name = "NEW")]
    out: PathBuf,
}

/// Runs the command on `rom`, whose contents `library` is.
pub fn run(arguments: &Arguments, rom: &Rom, mut library: Library) -> Result<()> {
    let out = &arguments.out;
    ensure!(
        !same_file::is_same_file(&arguments.rom, out).unwrap_or(false),
        "--out names the ROM itself: give the copy another name"
    );
    ensure!(
        out.extension().is_some_and(|it| it.eq_ignore_ascii_case("z64")),
        "--out must end in .z64, and {} does not",
        out.display()
    );
    let new = with_files(rom, &arguments.files, &mut library)?;
    write(out, new.bytes()).wrap_err_with(|| format!("cannot write {}", out.display()))?;
    for (id, path) in library.files() {
        let deed = if library.is_baked(id) { "replaced" } else { "added" };
        say(format_args!("{deed} the {} {}, from {}", id.sort.noun(), id.name, path.display()))?;
    }
    say(format_args!("{} ({} KiB)", out.display(), new.bytes().len() / 1024))
}

/// Reports on each file, and gives the ROM with them all.
pub fn with_files(rom: &Rom, files: &[PathBuf], library: &mut Library) -> Result<Rom> {
    check::files(files, library, Vec::new())?;
    Ok(rom.with_pack(&library.bake()?.finish()?)?)
}

/// In one step, so that a failure leaves whatever was there.
fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = Path::new(".").join(path).with_file_name("");
    let written = fs::create_dir_all(&folder).and_then(|()| {
        let mut draft = tempfile::Builder::new().make_in(&folder, |it| fs::File::create_new(it))?;
        draft.write_all(bytes)?;
        Ok(draft.persist(path).map(drop)?)
    });
    written.into_diagnostic()
}
