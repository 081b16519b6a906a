//! Each part of the game uses only those below it.

use std::fs;
use std::path::Path;

/// From the bottom up. A module may use those of its own row, and those of earlier rows.
const LAYERS: [&[&str]; 9] = [
    &["click", "message", "pose", "step", "terrain", "units", "wording"],
    &["content", "floor", "pace", "puffs"],
    &["craft"],
    &["input", "pilots"],
    &["flight", "replay"],
    &["autopilot", "camera", "effects", "feel", "map"],
    &["cannon", "ghosts", "scene"],
    &["attract", "views", "world"],
    // The school: its screens, its career and its options.
    &["attempt", "career", "catalogue", "commentary", "game", "hosted", "options", "screens"],
];

fn layer(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("give `{module}` a place in LAYERS"))
}

/// Checks a module's file, or every file in its folder.
fn check(path: &Path, module: &str) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| check(&entry.unwrap().path(), module));
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    for rest in code.flat_map(|line| line.split("crate::").skip(1)) {
        let used = rest.split(|it: char| !it.is_ascii_lowercase() && it != '_').next().unwrap();
        assert!(
            layer(used) <= layer(module),
            "{} uses `{used}`, which is above it",
            path.display()
        );
    }
}

#[test]
fn no_module_uses_one_above_it() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module != "lib" {
            check(&path, module);
        }
    }
}
