//! The program itself, as far as it goes without an emulator.

use std::path::Path;
use std::process::{Command, Output};
use std::{fs, io};

fn n64kit(folder: &Path, arguments: &[&str]) -> Command {
    fs::write(folder.join("flying.txt"), "autopilot for 1s\n").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_n64kit"));
    command.current_dir(folder).env("NO_GRAPHICS", "1").arg("run").args(arguments);
    command
}

#[test]
fn scripts_that_cannot_be_used_are_each_reported() {
    let folder = tempfile::tempdir().unwrap();
    let arguments =
        ["flying.txt", "absent.txt", "--rom", "a.z64", "--json", "--junit", "new/j.xml"];
    let Output { status, stdout, .. } = n64kit(folder.path(), &arguments).output().unwrap();
    assert_eq!(status.code(), Some(2));
    let json: serde_json::Value = serde_json::from_slice(&stdout).unwrap();
    assert_eq!(
        (&json["passed"], &json["scripts"][1]["result"]),
        (&false.into(), &"unusable".into())
    );
    assert!(
        json["scripts"][0]["message"].as_str().unwrap().contains("`autopilot` is not a command")
    );
    assert!(fs::read_to_string(folder.path().join("new/j.xml")).unwrap().contains(r#"errors="2""#));
}

#[test]
fn a_closed_pipe_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (_, closed) = io::pipe().unwrap();
    let mut command = n64kit(folder.path(), &["flying.txt", "--rom", "a.z64", "--json"]);
    command.stdout(closed.try_clone().unwrap()).stderr(closed);
    assert_eq!(command.status().unwrap().code(), Some(2));
}

#[test]
fn it_is_built_from_no_crate_of_the_game() {
    let mut tree = Command::new(env!("CARGO"));
    tree.args(["tree", "--offline", "--package=n64kit", "--edges=no-dev", "--prefix=none"]);
    let tree = String::from_utf8(tree.output().unwrap().stdout).unwrap();
    assert!(tree.contains("updraft-runner"));
    assert_eq!(tree.lines().find(|line| line.contains("crates/game")), None);
}
