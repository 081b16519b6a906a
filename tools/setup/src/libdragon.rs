//! libdragon's source, from its maintainers' npm package.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use flate2::read::GzDecoder;
use miette::{IntoDiagnostic, Result, ensure};
use sha2::{Digest, Sha256};

use crate::cache::Cache;
use crate::process;
use crate::system::Missing;

const PACKAGE: &str = "libdragon@4.1.1";
const ENTRY: &str = "libdragon-4.1.1";
const SHA256: &str = "bbe9af5144a235a039e8a43f20a25e48c1c37c5c77f9d58bf20a86c48a9d2e86";
const SOURCE_FOLDER: &str = "libdragon-source";
/// All that is unpacked. The `header` file beside these is Nintendo's boot code.
const WANTED: [&str; 3] = ["include", "src", "LICENSE.md"];

/// Says so if npm is needed and absent.
pub fn missing(cache: &Cache) -> Option<Missing> {
    Missing::program("npm", &[&["npm", "ca-certificates"]]).filter(|_| cache.get(ENTRY).is_none())
}

/// The `libdragon-source` folder.
pub fn ensure(cache: &Cache) -> Result<PathBuf> {
    let folder = cache.entry(ENTRY, |folder| {
        let mut npm = Command::new("npm");
        process::output(npm.args(["pack", "--ignore-scripts", PACKAGE]).current_dir(folder))?;
        let path = folder.join(format!("{ENTRY}.tgz"));
        let archive = fs::read(&path).into_diagnostic()?;
        fs::remove_file(&path).into_diagnostic()?;
        verify(&archive)?;
        unpack(&archive, &folder.join(SOURCE_FOLDER)).into_diagnostic()
    })?;
    Ok(folder.join(SOURCE_FOLDER))
}

fn verify(archive: &[u8]) -> Result<()> {
    let found: String = Sha256::digest(archive).iter().map(|byte| format!("{byte:02x}")).collect();
    ensure!(
        found == SHA256,
        help = "check which registry npm uses: npm config get registry",
        "{PACKAGE} has SHA-256 {found}, not {SHA256}"
    );
    Ok(())
}

fn unpack(archive: &[u8], folder: &Path) -> io::Result<()> {
    for entry in tar::Archive::new(GzDecoder::new(archive)).entries()? {
        let mut entry = entry?;
        let path = entry.path()?.into_owned();
        let Ok(path) = path.strip_prefix(Path::new("package").join(SOURCE_FOLDER)) else {
            continue;
        };
        let plain = path.components().all(|part| matches!(part, Component::Normal(_)));
        if plain && WANTED.iter().any(|wanted| path.starts_with(wanted)) {
            let destination = folder.join(path);
            fs::create_dir_all(destination.parent().unwrap_or(folder))?;
            entry.unpack(destination)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use flate2::{Compression, write::GzEncoder};

    use super::*;

    fn archive(names: &[&str]) -> Vec<u8> {
        let mut builder = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
        for name in names {
            let mut header = tar::Header::new_gnu();
            header.set_size(0);
            header.set_mode(0o644);
            let path = format!("package/libdragon-source/{name}");
            builder.append_data(&mut header, path, io::empty()).unwrap();
        }
        builder.into_inner().unwrap().finish().unwrap()
    }

    #[test]
    fn the_boot_code_stays_in_the_archive() {
        let folder = tempfile::tempdir().unwrap();
        unpack(&archive(&["header", "src/rdp.c", "include/rdp.h"]), folder.path()).unwrap();
        let unpacked = |name| folder.path().join(name).exists();
        assert!(unpacked("src/rdp.c") && unpacked("include/rdp.h") && !unpacked("header"));
    }

    #[test]
    fn another_archive_is_refused() {
        assert!(verify(&archive(&["src/rdp.c"])).unwrap_err().to_string().contains(SHA256));
    }
}
