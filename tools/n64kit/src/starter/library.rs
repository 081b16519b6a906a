//! The sources of the `n64` crate and all of ours that it needs, which this program carries. A
//! project gets its own copy, and so outlives both the checkout and this version of n64kit.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use miette::{IntoDiagnostic, Result, WrapErr};
use n64kit::files;
use toml::{Table, Value};

/// The copy's folder in a project.
pub const FOLDER: &str = "n64";

static CRATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../crates/n64");
static ASSEMBLER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assembler");
const WORKSPACE: &str = include_str!("../../../../Cargo.toml");
const LOCK_FILE: &str = include_str!("../../../../Cargo.lock");
const LICENCES: [(&str, &str); 2] = [
    ("LICENSE-APACHE", include_str!("../../../../LICENSE-APACHE")),
    ("LICENSE-MIT", include_str!("../../../../LICENSE-MIT")),
];
/// These folders of a crate need the rest of the checkout.
const LEFT_OUT: [&str; 2] = ["examples", "tests"];

/// Writes the copy into a project that has none. An interrupted run leaves none.
pub fn write(project: &Path) -> Result<()> {
    let failed = || format!("cannot write {}", project.join(FOLDER).display());
    let scratch = tempfile::tempdir_in(project).into_diagnostic().wrap_err_with(failed)?;
    let partial = scratch.path().join(FOLDER);
    for (path, bytes) in sources() {
        files::write(&partial.join(path), &bytes)?;
    }
    fs::rename(partial, project.join(FOLDER)).into_diagnostic().wrap_err_with(failed)
}

/// A lock file that keeps other people's crates at the versions that the library is tested with.
/// Cargo drops those that the project does not need.
pub fn lock_file() -> String {
    let mut lock = parse(LOCK_FILE);
    if let Some(Value::Array(packages)) = lock.get_mut("package") {
        packages.retain(|package| package.get("source").is_some());
    }
    lock.to_string()
}

/// Whether one of the library's crates, or one that they may use, has this name.
pub fn has_package(name: &str) -> bool {
    let line = format!("name = \"{name}\"");
    LOCK_FILE.lines().any(|it| it.replace('_', "-") == line)
}

/// Every file of the copy, which is a workspace with one folder for each crate.
fn sources() -> BTreeMap<PathBuf, Vec<u8>> {
    let crates = CRATES.dirs().map(|folder| (folder.path(), folder));
    let mut sources = BTreeMap::from(LICENCES.map(|(name, text)| (name.into(), text.into())));
    let mut folders = Table::new();
    for (name, folder) in crates.chain([(Path::new("assembler"), &ASSEMBLER)]) {
        let mut entries = Vec::from_iter(folder.entries());
        while let Some(entry) = entries.pop() {
            let inner = entry.path().strip_prefix(folder.path()).unwrap_or(entry.path());
            match entry {
                DirEntry::Dir(_) if LEFT_OUT.iter().any(|it| inner == *it) => {}
                DirEntry::Dir(folder) => entries.extend(folder.entries()),
                DirEntry::File(file) if inner == "Cargo.toml" => {
                    let mut manifest = parse(file.contents_utf8().unwrap_or_default());
                    manifest.remove("dev-dependencies");
                    let package = manifest["package"]["name"].as_str().unwrap_or_default();
                    let path = name.display().to_string();
                    folders.insert(package.into(), toml::toml! { path = path }.into());
                    sources.insert(name.join(inner), manifest.to_string().into());
                }
                DirEntry::File(file) => {
                    sources.insert(name.join(inner), file.contents().into());
                }
            }
        }
    }
    sources.insert("Cargo.toml".into(), workspace(folders).to_string().into());
    sources
}

/// What the crates inherit, with `folders` in place of the checkout's paths.
fn workspace(mut folders: Table) -> Table {
    let ours = &parse(WORKSPACE)["workspace"];
    let members: Vec<_> = folders.values().map(|it| it["path"].clone()).collect();
    let dependencies = ours["dependencies"].as_table().cloned().unwrap_or_default();
    folders.extend(dependencies.into_iter().filter(|(_, source)| source.get("path").is_none()));
    let mut workspace = toml::toml! { members = members };
    workspace.insert("dependencies".into(), folders.into());
    workspace.extend(["lints", "package", "resolver"].map(|key| (key.into(), ours[key].clone())));
    toml::toml! { workspace = workspace }
}

fn parse(text: &str) -> Table {
    text.parse().expect("cargo has read it, to build this program")
}
