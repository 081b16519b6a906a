//! `n64kit new`, and what `n64kit build` refuses before it needs a toolchain.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Returns the exit status and the errors.
fn n64kit(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_n64kit"));
    let output = command.current_dir(folder).env("NO_GRAPHICS", "1").args(arguments).output();
    let output = output.unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn refuses(folder: &Path, arguments: &[&str], phrase: &str) {
    let (status, errors) = n64kit(folder, arguments);
    assert!(status == 2 && errors.contains(phrase), "{status}: {errors}");
}

#[test]
fn new_writes_nothing_if_anything_is_in_its_way() {
    for (name, named) in [("README.md", "README.md"), ("src", "src/main.rs"), ("n64", "n64")] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();
        refuses(folder.path(), &["new", "."], &format!("no room for {named}"));
        refuses(folder.path(), &["new", name], "as a folder");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "mine");
    }
}

#[test]
fn cargo_accepts_a_project_in_an_oddly_named_folder_and_its_library() {
    let parent = tempfile::tempdir().unwrap();
    let name = "3 \"wise\" {name}s' île";
    assert_eq!(n64kit(parent.path(), &["new", name]), (0, String::new()));
    for (folder, package) in [("", "my-3-wise-name-s-le"), ("n64", "updraft-assembler")] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(parent.path().join(name).join(folder));
        let output = cargo.args(["metadata", "--format-version=1", "--no-deps"]).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        let wanted = format!(r#""name":"{package}""#);
        assert!(String::from_utf8_lossy(&output.stdout).contains(&wanted), "{errors}");
    }
}

#[test]
fn a_command_that_needs_a_project_says_so() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Cargo.toml"), "[package]\nname = 'for-a-pc'").unwrap();
    for arguments in [&["build"][..], &["play"], &["run", "a.txt"], &["cargo", "check"]] {
        refuses(folder.path(), arguments, "is in no project");
    }
}

#[test]
fn a_bad_manifest_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (settings, phrase) in [
        ("title = 'Twenty-one characters'", "1 to 20 ASCII characters"),
        ("title = 'Île'", "cannot hold the title"),
        ("title = 64", "cannot hold the title"),
        ("titel = 'Cube'", "not `titel`"),
        ("title = ", "line 4"),
    ] {
        let manifest = format!("[package]\nname = 'a'\n[package.metadata.n64]\n{settings}\n");
        fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
        refuses(folder.path(), &["build"], phrase);
    }
}
