//! A recipe with every file that it names, all read before the baking starts.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::Path;

use miette::Result;
use toml::Spanned;

use super::heights::Drawing;
use super::recipe::Recipe;
use crate::folders::toml_files;
use crate::source::{Source, plain};

/// A folder of files that islands share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Store {
    Landmarks,
    Trees,
    Actors,
}

/// All that an island is made from.
pub struct Design {
    pub source: Source,
    pub recipe: Recipe,
    pub drawing: Option<Drawing>,
    parts: BTreeMap<(Store, String), Source>,
}

impl Design {
    /// Reads a recipe. Landmarks, trees and actors come from folders of those names beside it, or beside
    /// its own folder, or else in `assets`.
    pub fn read(path: &Path, assets: &Path) -> Result<Self> {
        let source = Source::read(path)?;
        let recipe: Recipe = source.parse()?;
        if recipe.land.0.is_empty() && recipe.heights.is_none() {
            return Err(source.error(0..0, "an island needs a [[land]], or [heights]"));
        }
        let drawing = recipe.heights.as_ref().map(|it| Drawing::read(&source, it)).transpose()?;
        let homes = [path.with_file_name(""), path.with_file_name(".."), assets.into()];
        let mut parts = BTreeMap::new();
        for (store, names) in [
            (Store::Landmarks, recipe.models()),
            (Store::Trees, recipe.plants()),
            (Store::Actors, recipe.actors()),
        ] {
            let folder = match store {
                Store::Landmarks => "landmarks",
                Store::Trees => "trees",
                Store::Actors => "actors",
            };
            let files: Vec<_> = homes.iter().flat_map(|it| toml_files(&it.join(folder))).collect();
            for name in names {
                let wanted = plain(name.get_ref());
                let Some((_, path)) = files.iter().find(|(stem, _)| plain(stem) == wanted) else {
                    let stems = files.iter().map(|(stem, _)| stem.as_str());
                    return Err(source.error(name.span(), missing(&name, folder, stems.collect())));
                };
                parts.insert((store, wanted), Source::read(path)?);
            }
        }
        Ok(Self { source, recipe, drawing, parts })
    }

    /// The file of one of [`Recipe::models`], [`Recipe::plants`] or [`Recipe::actors`].
    pub fn part(&self, store: Store, name: &Spanned<String>) -> &Source {
        &self.parts[&(store, plain(name.get_ref()))]
    }
}

fn missing(name: &Spanned<String>, folder: &str, mut stems: Vec<&str>) -> String {
    if name.get_ref().contains(['/', '\\']) {
        return "expected the name of a file, with no folder".into();
    }
    stems.sort_unstable();
    stems.dedup();
    format!("there is no {}.toml in {folder}/, only {}", name.get_ref(), stems.join(", "))
}

/// Designs that hash alike bake alike, wherever their files are.
impl Hash for Design {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.source.text(), &self.drawing).hash(state);
        self.parts.iter().for_each(|(name, part)| (name, part.text()).hash(state));
    }
}
