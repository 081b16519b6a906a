//! Each crate that runs on the console uses only those below it.

use std::fs;
use std::path::Path;

/// The game's crates, from the bottom up.
const GAME: [&[&str]; 10] = [
    &["save", "sim", "wording"],
    &["formats"],
    &["world"],
    &["craft"],
    &["input"],
    &["flight"],
    &["autopilot", "cannon"],
    &["party"],
    &["school"],
    &["render", "sound"],
];

/// How high a crate lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    N64,
    Engine,
    /// A row of [`GAME`].
    Game(usize),
}

impl Layer {
    fn of(group: &str, folder: &str) -> Self {
        match group {
            "n64" => Self::N64,
            "engine" => Self::Engine,
            "game" => {
                let row = GAME.iter().position(|row| row.contains(&folder));
                Self::Game(row.unwrap_or_else(|| panic!("give `{folder}` a place in GAME")))
            }
            _ => panic!("give `crates/{group}` a layer"),
        }
    }

    /// Only the game's crates have an order among themselves.
    fn may_use(self, other: Self) -> bool {
        match self {
            Self::N64 | Self::Engine => other <= self,
            Self::Game(_) => other < self,
        }
    }
}

struct Package {
    name: String,
    layer: Layer,
    dependencies: Vec<String>,
}

/// The names of the folders in a folder.
fn folders(path: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(path).unwrap().map(Result::unwrap);
    entries.filter(|it| it.path().is_dir()).map(|it| it.file_name().into_string().unwrap())
}

fn packages() -> Vec<Package> {
    let crates = Path::new("../../crates");
    let mut packages = Vec::new();
    for group in folders(crates) {
        for folder in folders(&crates.join(&group)) {
            let path = crates.join(&group).join(&folder).join("Cargo.toml");
            let manifest: toml::Table = fs::read_to_string(path).unwrap().parse().unwrap();
            let dependencies = manifest.get("dependencies").and_then(toml::Value::as_table);
            packages.push(Package {
                name: manifest["package"]["name"].as_str().unwrap().to_owned(),
                layer: Layer::of(&group, &folder),
                dependencies: dependencies.into_iter().flat_map(|it| it.keys().cloned()).collect(),
            });
        }
    }
    packages
}

#[test]
fn no_crate_uses_one_above_it() {
    let packages = packages();
    for Package { name, layer, dependencies } in &packages {
        for used in dependencies {
            let is_allowed = match packages.iter().find(|it| it.name == *used) {
                Some(used) => layer.may_use(used.layer),
                // What is ours and not under `crates` is a host tool.
                None => !used.starts_with("updraft"),
            };
            assert!(is_allowed, "`{name}` must not use `{used}`");
        }
    }
}

#[test]
fn every_row_of_the_game_is_there() {
    let found = packages().iter().filter(|it| matches!(it.layer, Layer::Game(_))).count();
    assert_eq!(found, GAME.concat().len(), "GAME names a crate that is gone");
}
