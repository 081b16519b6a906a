//! `updraft`'s commands, on the project's own files in place of a ROM's.

use std::path::{self, Path, PathBuf};

use miette::{IntoDiagnostic, Result};
use updraft::{check, preview};
use updraft_baker::Library;
use updraft_baker::folders::{self, SOURCE_FOLDERS};
use updraft_baker::island::Workshop;
use updraft_baker::pack::Pack;
use updraft_cartridge::Rom;
use updraft_setup::{Need, Setup};

use crate::{pack, rom, workspace};

/// The project's tasks, cannon levels and islands.
pub fn library() -> Result<Library> {
    Library::of_project(root()?)
}

/// The top of the checkout. From there, messages can name files as a person would.
fn root() -> Result<&'static Path> {
    let is_here = std::env::current_dir().into_diagnostic()? == workspace::root();
    Ok(if is_here { Path::new("") } else { workspace::root() })
}

/// Checks some files as the build would take them, or with none the whole project.
pub fn check(files: &[PathBuf]) -> Result<()> {
    let mut library = library()?;
    if files.is_empty() {
        check::report(&library, |_| true, folders::strays(root()?).collect())?;
        println!("the whole pack: ok, {} KiB with its art and sound", pack::baked()?.len() / 1024);
        return Ok(());
    }
    let (mut placed, mut strays, mut outside) = (Vec::new(), Vec::new(), Vec::new());
    for file in files {
        let whole = file.canonicalize().or_else(|_| path::absolute(file)).into_diagnostic()?;
        let is_inside =
            SOURCE_FOLDERS.iter().any(|it| whole.starts_with(workspace::root().join(it)));
        outside.extend((!is_inside).then_some(file));
        match folders::stray(workspace::root(), &whole).filter(|_| is_inside) {
            Some(stray) => strays.push(stray),
            None => placed.push(file.clone()),
        }
    }
    for (id, file) in check::files(&placed, &mut library, strays)?.iter().zip(&placed) {
        if outside.contains(&file) {
            println!("{}: the build takes it only from {}/", file.display(), id.sort.folder());
        }
    }
    Ok(())
}

/// Builds the game, and takes pictures of a file in it.
pub fn preview(arguments: &preview::Arguments) -> Result<()> {
    let rom = rom::game(&Setup::new(&[Need::Toolchain])?.toolchain()?)?.rom;
    preview::run(arguments, &rom, library_of(&rom)?)
}

/// What a ROM that has just been built holds.
pub fn library_of(rom: &Rom) -> Result<Library> {
    let pack = Pack::parse(rom.pack().unwrap_or_default())?;
    Ok(Library::of_pack(pack, Workshop::of_project(workspace::root())))
}
