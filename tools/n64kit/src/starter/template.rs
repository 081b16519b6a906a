//! `n64kit new`: a project whose program and test are those of the cube in `examples/`.

use std::fs;
use std::path::Path;

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use n64kit::files;

use super::{library, names};

const MANIFEST: &str = include_str!("../../template/manifest.toml");
const README: &str = include_str!("../../template/README.md");
/// The files that are the same in every project.
const FIXED: [(&str, &[u8]); 5] = [
    (".gitignore", b"/dist\n/target\n"),
    ("rustfmt.toml", include_bytes!("../../../../rustfmt.toml")),
    ("src/main.rs", include_bytes!("../../../../examples/cube.rs")),
    ("tests/cube.txt", include_bytes!("../../../../examples/cube.txt")),
    ("tests/golden/cube.png", include_bytes!("../../../../examples/golden/cube.png")),
];

/// Writes a project, unless one of its files is there already. Returns what to tell the user.
pub fn create(folder: &Path) -> Result<String> {
    let whole_path = fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
    let whole_path = whole_path
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot use {} as a folder", folder.display()))?;
    let folder_name = whole_path.file_name().unwrap_or_default().to_string_lossy();
    let (name, title) = (names::package(&folder_name), names::title(&folder_name));

    let quoted_title = toml::Value::from(title).to_string();
    let manifest = MANIFEST.replace("{name}", &name).replace("\"{title}\"", &quoted_title);
    let (readme, lock_file) = (README.replace("{name}", &name), library::lock_file());
    let made = [("Cargo.toml", &manifest), ("Cargo.lock", &lock_file), ("README.md", &readme)];
    let contents = [&made.map(|(path, text)| (path, text.as_bytes()))[..], &FIXED].concat();

    let paths = contents.iter().map(|&(path, _)| path).chain([library::FOLDER]);
    let taken: Vec<_> = paths.filter(|path| !is_free(&folder.join(path))).collect();
    ensure!(
        taken.is_empty(),
        help = "choose another folder, or move those away; nothing has been written",
        "{} has no room for {}",
        folder.display(),
        taken.join(", ")
    );
    library::write(folder)?;
    for (path, bytes) in contents {
        files::write(&folder.join(path), bytes)?;
    }
    Ok(format!(
        "Wrote the project {name} in {}. In that folder:\n  \
        n64kit build                  builds dist/{name}.z64\n  \
        n64kit run tests/cube.txt     tests it in an emulator\n  \
        n64kit play                   opens it in a window",
        whole_path.display()
    ))
}

/// Whether nothing is there, not even a broken link, and no file stands where a folder must go.
fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound)
}
