//! The ROM that the program works against.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use include_dir::{Dir, include_dir};
use miette::{IntoDiagnostic, Result, WrapErr, ensure, miette};
use tempfile::TempDir;
use updraft_baker::Library;
use updraft_baker::island::Workshop;
use updraft_baker::pack::Pack;
use updraft_cartridge::Rom;

/// A ROM holds only baked islands, so the program brings what new ones are built from.
static PARTS: [(&str, Dir); 3] = [
    ("actors", include_dir!("$CARGO_MANIFEST_DIR/../../assets/actors")),
    ("landmarks", include_dir!("$CARGO_MANIFEST_DIR/../../assets/landmarks")),
    ("trees", include_dir!("$CARGO_MANIFEST_DIR/../../assets/trees")),
];
const LARGEST_ROM_BYTES: u64 = 64 << 20;

/// Reads a ROM of the game, and takes it apart. `assets` is from [`unpack_parts`].
pub fn open(path: &Path, assets: &Path) -> Result<(Rom, Library)> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|it| it.take(LARGEST_ROM_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| {
            miette!(
                help = "unpack updraft64.z64 from the game's release into this folder, or name it \
                        with --rom or UPDRAFT_ROM",
                "cannot read the ROM {}: {cause}",
                path.display()
            )
        })?;
    let (rom, pack) = take_apart(bytes).map_err(|cause| {
        miette!(
            help =
                format!("this program needs the ROM of Updraft 64 {}", env!("CARGO_PKG_VERSION")),
            "cannot use {}: {cause}",
            path.display()
        )
    })?;
    let cache = updraft_setup::cache_folder().ok().map(|folder| folder.join("islands"));
    Ok((rom, Library::of_pack(pack, Workshop { assets: assets.into(), cache })))
}

fn take_apart(bytes: Vec<u8>) -> Result<(Rom, Pack)> {
    ensure!(bytes.len() as u64 <= LARGEST_ROM_BYTES, "it is larger than any cartridge");
    let rom = Rom::parse(bytes)?;
    let other = || miette!("it is another game or another version, called {:?}", rom.title());
    let pack = Pack::parse(rom.pack().ok_or_else(other)?)?;
    Ok((rom, pack))
}

/// A folder that holds the landmarks and the trees until it is dropped.
pub fn unpack_parts() -> Result<TempDir> {
    let unpacked = tempfile::tempdir().and_then(|assets| {
        for (name, files) in &PARTS {
            std::fs::create_dir(assets.path().join(name))?;
            files.extract(assets.path().join(name))?;
        }
        Ok(assets)
    });
    unpacked.into_diagnostic().wrap_err("cannot unpack the landmarks")
}
