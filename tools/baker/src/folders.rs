//! Finds the files in a folder, and those that lie where the build would miss them.

use std::fs;
use std::path::{Path, PathBuf};

use miette::{Report, miette};
use walkdir::WalkDir;

use crate::sort::Sort;
use crate::source::Source;

/// The folders of a project that the pack is baked from.
pub const SOURCE_FOLDERS: [&str; 2] = ["assets", "tasks"];

/// A folder's TOML files with their stems, in order of name. One that is not there has none.
pub fn toml_files(folder: &Path) -> Vec<(String, PathBuf)> {
    // The parent of a bare file name is empty.
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .map(|entry| folder.join(entry.file_name()))
        .filter(|path| has_extension(path, "toml") && !is_hidden(path) && !path.is_dir())
        .filter_map(|path| Some((path.file_stem()?.to_string_lossy().into_owned(), path)))
        .collect();
    files.sort();
    files
}

/// An error for each task, level and island of a project that is not where the build looks.
pub fn strays(root: &Path) -> impl Iterator<Item = Report> {
    let walks = SOURCE_FOLDERS.map(|folder| WalkDir::new(root.join(folder)).sort_by_file_name());
    let entries = walks
        .into_iter()
        .flat_map(|walk| walk.into_iter().filter_entry(|it| !is_hidden(it.path())));
    entries.flatten().filter_map(move |entry| stray(root, entry.path()))
}

/// The error for a file under a project's [`SOURCE_FOLDERS`], if the build would miss it.
pub fn stray(root: &Path, path: &Path) -> Option<Report> {
    let is_toml = has_extension(path, "toml");
    // Anything else is a picture, or an editor's backup.
    if !(is_toml || has_extension(path, "txt") || path.extension().is_none()) || path.is_dir() {
        return None;
    }
    let keys = Source::read(path).and_then(|source| source.parse());
    let home = Sort::ALL.into_iter().find(|sort| path.starts_with(root.join(sort.folder())));
    let is_meant = path.file_name()?.to_string_lossy().to_lowercase().contains(".toml");
    let sort = match keys.ok().and_then(|keys| Sort::of(&keys)) {
        Some(sort) => sort,
        // An island may keep its own landmarks and trees in folders beside it.
        None if home == Some(Sort::Island) && is_toml => return None,
        None => home.filter(|_| is_meant)?,
    };
    let (file, noun, folder) = (path.display(), sort.noun(), sort.folder());
    if path.parent()? != root.join(folder) {
        Some(miette!(
            help = "the build passes over files and folders whose names start with a dot",
            "{file}: this {noun} must lie directly in {folder}/: move it there"
        ))
    } else {
        (!is_toml).then(|| miette!("{file}: this {noun}'s name must end in `.toml`: rename it"))
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// Editors name their lock files and backups like this.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '#', '~']))
}
