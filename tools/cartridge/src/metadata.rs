//! The ZIP at the end of a ROM, from which flashcart menus take its description and pictures.
//!
//! A menu opens the whole ROM as a ZIP, so offsets count from the ROM's first byte, as libdragon's
//! `n64metadata` writes them. The ROM's spare tail is the ZIP's comment: the file then ends where
//! its ZIP does, and a loader that drops the tail drops nothing but zeros.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

/// `image`, and then a ZIP of `files` that ends in `tail_bytes` zeros.
pub fn append(
    image: Vec<u8>,
    files: &BTreeMap<String, Vec<u8>>,
    tail_bytes: usize,
) -> ZipResult<Vec<u8>> {
    let end = image.len() as u64;
    let mut cursor = Cursor::new(image);
    cursor.set_position(end);
    let mut zip = ZipWriter::new(cursor);
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Stored)
        .system(System::Unix);
    for (name, bytes) in files {
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    zip.set_raw_comment(vec![0; tail_bytes].into())?;
    Ok(zip.finish()?.into_inner())
}

/// The files that [`append`] has put at the end of an image.
pub fn files(image: &[u8]) -> ZipResult<BTreeMap<String, Vec<u8>>> {
    let mut zip = ZipArchive::new(Cursor::new(image))?;
    let count = zip.len();
    let read = |index| {
        let (mut file, mut bytes) = (zip.by_index(index)?, Vec::new());
        file.read_to_end(&mut bytes)?;
        Ok((file.name().to_owned(), bytes))
    };
    (0..count).map(read).collect()
}
