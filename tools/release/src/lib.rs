//! This crate packages a release. It makes the box art, the metadata for flashcart menus, the
//! manual and the archives that people download. The output depends only on the checkout and the
//! toolchain, and holds no dates or local paths.
//!
//! ```sh
//! make dist # writes dist/updraft64-VERSION.zip, and the source archive beside it
//! ```
//!
//! [`Release::archive`] makes the players' archive, [`source_archive`] packs the source, and
//! [`metadata()`] makes the files that go inside the ROM. See `docs/inside/building.md`.

#![forbid(unsafe_code)]

mod archive;
mod box_art;
mod licences;
mod manual;
mod markdown;
mod metadata;
mod source;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use miette::{IntoDiagnostic, Result, WrapErr};

pub use archive::{Release, checksum_line};
pub use licences::Linked;
pub use metadata::metadata;
pub use source::source_archive;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The sources of the box art and the metadata, from the top of the checkout.
const SOURCES: &str = "assets/release";

/// Files by their path, with `/` between its parts.
pub type Files = BTreeMap<String, Vec<u8>>;

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).into_diagnostic().wrap_err_with(|| format!("cannot read {}", path.display()))
}

/// Reads a text file, with the same line endings however git checked it out.
fn read_text(path: &Path) -> Result<String> {
    let text = String::from_utf8(read(path)?).into_diagnostic();
    Ok(text.wrap_err_with(|| format!("{} is not UTF-8", path.display()))?.replace("\r\n", "\n"))
}

#[cfg(test)]
fn checkout() -> &'static Path {
    Path::new("../..")
}
