//! Makes the box art, the metadata, the manual and the archives of a release.
//!
//! All of it follows from the checkout and the toolchain: nothing holds a date or a local path.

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
