//! Tasks and islands on the command line.

use std::path::Path;

use miette::{Result, ensure};
use updraft_baker::{Id, Library, Sort};

/// What a word stands for: a file, which joins the library, or the name of something in it.
pub fn find(library: &mut Library, sort: Sort, word: &Path) -> Result<Id> {
    if !word.is_file() && word.components().count() == 1 {
        let name = word.to_string_lossy();
        let is_file_name = word.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let stem = word.file_stem().filter(|_| is_file_name);
        return library.require(sort, &stem.map_or(name, |stem| stem.to_string_lossy()));
    }
    let id = library.add(word)?;
    let (file, found, wanted) = (word.display(), id.sort.noun(), sort.noun());
    ensure!(id.sort == sort, "{file}: this {found} is no {wanted}");
    Ok(id)
}
