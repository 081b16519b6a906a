//! Bakes islands, or finds them baked already.

use std::path::{Path, PathBuf};

use miette::{Result, ensure};

use super::design::Design;
use super::{Baked, Plan, Sight, cache, lay_ground, paint_and_cut};

/// The most that one island may take of the console's RAM, in bytes.
///
/// The assets have what the program leaves, so a ROM test checks that there is still this much.
pub const ISLAND_ROOM_BYTES: usize = 768 * 1024;

/// Where the landmarks, trees and actors that the game ships are, and where bakes are kept.
#[derive(Clone, Debug)]
pub struct Workshop {
    /// The folder that holds `landmarks`, `trees` and `actors`.
    pub assets: PathBuf,
    /// A folder for bakes. Without one they last only as long as the program.
    pub cache: Option<PathBuf>,
}

impl Workshop {
    /// A project's own. Bakes go in the target folder of this program, whose top cargo tags.
    pub fn of_project(root: &Path) -> Self {
        let program = std::env::current_exe().unwrap_or_default();
        let target = program.ancestors().find(|it| it.join("CACHEDIR.TAG").is_file());
        Self { assets: root.join("assets"), cache: target.map(|it| it.join("islands")) }
    }

    /// Bakes a whole island, and refuses one that the console has no room for.
    pub fn bake(&self, recipe: &Path) -> Result<Baked> {
        let design = Design::read(recipe, &self.assets)?;
        let entries = cache::fetch(self.cache.as_deref(), ("whole", &design), || {
            eprintln!("Baking {}", recipe.display());
            paint_and_cut(&design)
        })?;
        let [resident, close_up] = entries.try_into().unwrap_or_default();
        fit_in_ram(recipe, resident.len())?;
        Ok(Baked { resident, close_up })
    }

    /// Bakes only what a flight needs, with nothing to draw. This is quick.
    pub fn bake_ground(&self, recipe: &Path) -> Result<Vec<u8>> {
        let design = Design::read(recipe, &self.assets)?;
        let entries =
            cache::fetch(self.cache.as_deref(), ("ground", &design), || lay_ground(&design));
        Ok(entries?.concat())
    }

    /// What a recipe has built on its island.
    pub fn sights(&self, recipe: &Path) -> Result<Vec<Sight>> {
        Ok(Plan::new(&Design::read(recipe, &self.assets)?)?.props.sights)
    }
}

fn fit_in_ram(path: &Path, bytes: usize) -> Result<()> {
    ensure!(
        bytes <= ISLAND_ROOM_BYTES,
        "{}: this island takes {bytes} bytes of RAM, and {ISLAND_ROOM_BYTES} is the most: \
         give it less land or smoother mountains",
        path.display()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_island_is_refused_from_one_byte_over_its_room() {
        let fit = |bytes| fit_in_ram(Path::new("vast.toml"), bytes);
        fit(ISLAND_ROOM_BYTES).unwrap();
        let error = fit(ISLAND_ROOM_BYTES + 1).unwrap_err().to_string();
        assert!(error.starts_with("vast.toml: this island takes"), "{error}");
    }
}
