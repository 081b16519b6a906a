//! Where things are in the checkout, and how files get there.

use std::env;
use std::path::{self, Path, PathBuf};
use std::sync::LazyLock;

pub use n64kit::files::{read, write};

/// The top of the checkout. It is looked for each time that xtask starts, since cargo does not
/// build a copied checkout again.
pub fn root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        // Cargo names the package that it runs.
        let start = path::absolute(env::var_os("CARGO_MANIFEST_DIR").unwrap_or(".".into()));
        let start = start.unwrap_or_default();
        let top = start.ancestors().find(|folder| folder.join("tools/xtask").is_dir());
        top.unwrap_or(&start).into()
    });
    &ROOT
}

/// A folder of that name in cargo's build folder.
pub fn target(name: &str) -> PathBuf {
    let chosen = env::var_os("CARGO_TARGET_DIR").and_then(|folder| path::absolute(folder).ok());
    chosen.unwrap_or_else(|| root().join("target")).join(name)
}

/// A file or folder among the finished products.
pub fn dist(name: &str) -> PathBuf {
    root().join("dist").join(name)
}
