//! Bakes the instruments, effects and tunes under `assets/sound`.

use std::path::Path;

use miette::Result;

/// The pack's sound entries with their names, from the folder that holds `sound`.
pub fn bake(_assets_folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    Ok(Vec::new())
}
