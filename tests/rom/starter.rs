//! A project from `n64kit new`, from its first build to its own test.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{empty_folder, root};

/// Runs a command, insists on its exit status, and returns its errors.
fn ends_with(status: i32, command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{errors}");
    errors
}

#[test]
fn a_new_project_is_clean_and_builds_and_passes_its_test() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let cargo = || Command::new(env!("CARGO"));
    // With xtask's features, all that it depends on is built already.
    let selection = ["--package=xtask", "--package=n64kit", "--bin=n64kit"];
    ends_with(0, cargo().current_dir(root()).arg("build").args(selection));

    let project = empty_folder().join("My Cube");
    let n64kit = |folder: &Path, arguments: &[&str]| {
        let mut command = Command::new(target.join("debug/n64kit"));
        // Sharing the build folder spares compiling `core` and bindgen again.
        command.current_dir(folder).args(arguments).env("CARGO_TARGET_DIR", target);
        command.env("NO_GRAPHICS", "1");
        command
    };
    ends_with(0, &mut n64kit(project.parent().unwrap(), &["new", "My Cube"]));
    ends_with(0, &mut n64kit(&project.join("n64/console"), &["build"]));
    let rom = || fs::read(project.join("dist/my-cube.z64")).unwrap();
    let first = rom();
    assert_eq!(&first[0x20..0x34], b"My Cube             ");
    ends_with(0, &mut n64kit(&project, &["run", "tests/cube.txt"]));
    ends_with(0, cargo().current_dir(&project).args(["fmt", "--check"]));
    ends_with(0, &mut n64kit(&project, &["cargo", "clippy", "--", "--deny", "warnings"]));

    // The project's own RAM map takes the default's place, though no source has changed.
    let sizes = fs::read_to_string(project.join("n64/console/ld/console.ld")).unwrap();
    fs::create_dir(project.join("ld")).unwrap();
    fs::write(project.join("ld/console.ld"), sizes + "STACK_BYTES = 3M;\n").unwrap();
    let errors = ends_with(1, &mut n64kit(&project, &["build"]));
    assert!(errors.contains("leaves no RAM") && errors.contains("did not build"), "{errors}");
    assert!(rom() == first);
}
