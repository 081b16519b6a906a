//! Each crate that runs on the console uses only those below it.

use std::fs;
use std::path::Path;

/// The game's crates, from the bottom up. All of `crates/n64` lies below them.
const LAYERS: [&[&str]; 4] = [&["sim", "save"], &["formats"], &["school"], &["render", "sound"]];

/// Which of the game's layers a crate is in, if it is one of the game's.
fn layer(name: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&name))
}

/// The crates in a folder, each with the project's crates that it is built from.
fn crates_in(folder: &str) -> Vec<(String, Vec<String>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| {
        let manifest: toml::Table =
            fs::read_to_string(path.join("Cargo.toml")).ok()?.parse().unwrap();
        let names =
            manifest.get("dependencies").into_iter().flat_map(|it| it.as_table().unwrap().keys());
        let ours = names.filter_map(|name| name.strip_prefix("updraft-")).map(String::from);
        Some((path.file_name()?.to_str()?.to_owned(), ours.collect()))
    };
    paths.filter_map(|path| read(&path)).collect()
}

#[test]
fn the_crates_for_any_n64_program_know_no_game() {
    let crates = crates_in("crates/n64");
    assert!(crates.iter().any(|(name, used)| name == "console" && !used.is_empty()));
    for (name, used) in &crates {
        for used in used {
            assert!(crates.iter().any(|(it, _)| it == used), "`{name}` must not use `{used}`");
        }
    }
}

#[test]
fn the_games_crates_use_only_lower_layers() {
    let crates = crates_in("crates/game");
    assert_eq!(crates.len(), LAYERS.concat().len(), "give each crate a place in LAYERS");
    for (name, used) in &crates {
        for used in used {
            let used = if used == "game" { "school" } else { used };
            assert!(layer(used) < layer(name), "`{name}` must not use `{used}`");
        }
    }
}
