//! The one file that a player downloads.

use std::io::{Cursor, Write};
use std::path::Path;

use miette::{IntoDiagnostic, Result, ensure};
use sha2::{Digest, Sha256};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use crate::{Files, Linked, VERSION, box_art, manual, read_text};

const CHANGELOG: &str = "CHANGELOG.md";
const ROM_NAME: &str = "updraft64.z64";
const COMPAT_NAME: &str = "updraft64-compat.z64";

/// A version of the game.
pub struct Release<'a> {
    /// The top of the checkout.
    pub root: &'a Path,
    /// The cartridge image.
    pub rom: &'a [u8],
    /// The same for emulators that cannot run the open boot code.
    pub compat_rom: &'a [u8],
    /// The title in its header, by which older menus find its box art.
    pub title: &'a str,
    /// What it was built from.
    pub linked: Linked<'a>,
}

impl Release<'_> {
    /// The archive's file name and its bytes.
    pub fn archive(&self) -> Result<(String, Vec<u8>)> {
        let paths = absolute_source_paths(self.rom);
        ensure!(
            paths.is_empty(),
            help = "tools/rustc-anywhere.sh should have made them relative",
            "no other machine could build this ROM, which names {}",
            paths.join(", ")
        );
        let art_path = format!("menu/metadata/homebrew/{}/{}", self.title, box_art::FILE_NAME);
        let mut files = Files::from([
            ("manual.html".into(), manual::manual(self.root)?.into_bytes()),
            (CHANGELOG.into(), read_text(&self.root.join(CHANGELOG))?.into_bytes()),
            (art_path, box_art::paint(self.root, 1)?),
        ]);
        for (name, rom) in [(ROM_NAME, self.rom), (COMPAT_NAME, self.compat_rom)] {
            files.insert(name.into(), rom.into());
            files.insert(format!("{name}.sha256"), checksum_line(name, rom).into_bytes());
        }
        let licences = self.linked.licences(self.root)?.into_iter();
        files.extend(licences.map(|(name, text)| (format!("licences/{name}"), text)));
        let folder = format!("updraft64-{VERSION}");
        Ok((format!("{folder}.zip"), zip(&folder, &files).into_diagnostic()?))
    }
}

/// What `sha256sum` prints for a file, and can check.
pub fn checksum_line(name: &str, bytes: &[u8]) -> String {
    let digits: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{digits}  {name}\n")
}

/// The Rust and C files that a ROM's messages name from the top of the builder's disk.
fn absolute_source_paths(rom: &[u8]) -> Vec<&str> {
    let texts = rom.split(|&byte| byte == 0).filter_map(|bytes| bytes.utf8_chunks().last());
    let ends = texts.filter_map(|chunk| chunk.valid().rsplit(char::is_control).next());
    let is_source = |text: &&str| [".rs", ".c", ".h"].iter().any(|ending| text.ends_with(ending));
    ends.filter(is_source).filter(|text| text.starts_with('/') && text.len() > 8).collect()
}

fn zip(folder: &str, files: &Files) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // These options date every file 1980, the earliest that a ZIP can say.
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Deflated)
        .system(System::Unix)
        .unix_permissions(0o644);
    for (name, bytes) in files {
        zip.start_file(format!("{folder}/{name}"), options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checksum_is_the_standard_one() {
        let digits = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(checksum_line("a.z64", b"abc"), format!("{digits}  a.z64\n"));
    }

    #[test]
    fn only_paths_from_the_top_of_a_disk_are_found() {
        let rom = b"\x80\x37crates/game/sim/src/air.rs\0\xff\x04/home/me/core/fmt.rs\0/usr/dragon/rdp.c\0km/h\0";
        assert_eq!(absolute_source_paths(rom), ["/home/me/core/fmt.rs", "/usr/dragon/rdp.c"]);
    }

    #[test]
    fn files_share_a_folder_and_carry_no_date() {
        let bytes = zip("game", &Files::from([("a/b.txt".into(), b"text".into())])).unwrap();
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let file = archive.by_name("game/a/b.txt").unwrap();
        assert_eq!(file.last_modified().map(|time| time.year()), Some(1980));
        assert_eq!(std::io::read_to_string(file).unwrap(), "text");
    }
}
