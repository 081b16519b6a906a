//! Files of a project that lie in the wrong place, or have a name that the game cannot take.

use std::fs;

use tempfile::TempDir;
use updraft_baker::{Library, Sort, folders};

const TASK: &str = "title = 'T'\nbriefing = 'B'\nisland = 'Île'\nclass = 'free'";
const LEVEL: &str = "title = 'T'\nbriefing = 'B'\nisland = 'ile'\ngame = 'duel'";
const ISLAND: &str = "airfield.centre_m = [0, 0]\nland = [{ spine_m = [[0, 0, 900]] }]";

fn project(files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

#[test]
fn a_file_that_the_build_would_miss_is_named_with_its_place() {
    for (name, text, remedy) in [
        ("tasks/mine/a.toml", TASK, "directly in tasks/"),
        ("tasks/mine/a.toml", "title = \"open", "directly in tasks/"),
        ("tasks/a.toml", ISLAND, "directly in assets/islands/"),
        ("tasks/a.toml", LEVEL, "directly in assets/cannon/"),
        ("assets/a.toml", TASK, "directly in tasks/"),
        ("assets/island/a.TOML", ISLAND, "directly in assets/islands/"),
        ("assets/cannon/a.toml", TASK, "directly in tasks/"),
        ("tasks/a.toml.txt", TASK, "must end in `.toml`"),
        ("tasks/a.TOML.TXT", "title = \"open", "must end in `.toml`"),
        ("assets/islands/a", ISLAND, "must end in `.toml`"),
    ] {
        let root = project(&[(name, text)]);
        let errors: Vec<_> = folders::strays(root.path()).map(|it| it.to_string()).collect();
        assert!(
            matches!(&errors[..], [it] if it.contains(name) && it.contains(remedy)),
            "{name}: {errors:?}"
        );
    }
}

#[test]
fn backups_notes_and_hidden_drafts_are_neither_baked_nor_suggested() {
    let root = project(&[
        ("assets/islands/île.TOML", ISLAND),
        ("assets/islands/.#île.toml", ""),
        ("assets/islands/~$île.toml", ""),
        ("assets/islands/île.toml~", ISLAND),
        ("assets/islands/île.toml.bak", ISLAND),
        ("assets/islands/landmarks/tower.toml", "part = []"),
        ("tasks/.drafts/a.toml", TASK),
        ("tasks/notes.txt", "Try a glider."),
    ]);
    assert_eq!(folders::strays(root.path()).count(), 0);
    let error =
        Library::of_project(root.path()).unwrap().require(Sort::Island, "isle").unwrap_err();
    assert_eq!(error.to_string(), "there is no island isle, only ile");
}

#[test]
fn a_name_that_the_game_cannot_take_is_refused_with_its_file() {
    let long = |folder, bytes| format!("{folder}/{}.toml", "x".repeat(bytes));
    let (task, island) = (long("tasks", 37), long("assets/islands", 33));
    for (names, cause) in [
        (&[task.as_str()][..], "has 37 bytes, and may have 1 to 36"),
        (&[&island], "has 33 bytes, and may have 1 to 32"),
        (&["assets/islands/ile.toml", "assets/islands/île.toml"], "one name"),
        (&["tasks/a.toml", "tasks/a.TOML"], "one name"),
    ] {
        let root = project(&names.iter().map(|&name| (name, "")).collect::<Vec<_>>());
        let error = Library::of_project(root.path()).unwrap_err().to_string();
        assert!(names.iter().all(|it| error.contains(it)) && error.contains(cause), "{error}");
    }
}
