//! Gives the island cache a digest of the code that bakes islands.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

/// Everything that could change a baked island, from the top of the workspace.
const SOURCES: [&str; 21] = [
    "rust-toolchain.toml",
    "crates/engine/island/src",
    "crates/engine/pack/src/pieces.rs",
    "crates/engine/pack/src/span.rs",
    "crates/game/formats/src/lore.rs",
    "crates/game/formats/src/task/craft.rs",
    "crates/n64/geometry/src",
    "crates/n64/math/src",
    "crates/n64/rdp/src",
    "tools/baker/Cargo.toml",
    "tools/baker/src/blob.rs",
    "tools/baker/src/close_up.rs",
    "tools/baker/src/grid.rs",
    "tools/baker/src/island",
    "tools/baker/src/line.rs",
    "tools/baker/src/model",
    "tools/baker/src/noise.rs",
    "tools/baker/src/source.rs",
    "tools/baker/src/task/fields.rs",
    "tools/baker/src/texture",
    "tools/baker/src/value.rs",
];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for source in SOURCES {
        let path = Path::new("../..").join(source);
        println!("cargo::rerun-if-changed={}", path.display());
        digest(&path, &mut hasher)?;
    }
    // Only other people's crates have checksums, so a new crate of ours does not bake every island.
    println!("cargo::rerun-if-changed=../../Cargo.lock");
    let lock = fs::read_to_string("../../Cargo.lock")?;
    lock.lines().filter(|line| line.starts_with("checksum")).for_each(|it| it.hash(&mut hasher));
    println!("cargo::rustc-env=ISLAND_CODE_DIGEST={:016x}", hasher.finish());
    Ok(())
}

fn digest(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut paths = fs::read_dir(path)?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| digest(path, hasher))
}
