//! The cartridge image.

use std::collections::BTreeMap;

use updraft_pack::{Header, ROM_OFFSET_PLACE, rom_offset};
use zerocopy::IntoBytes;

use crate::{Error, boot_stub, checksum, metadata, whole};

const PACK_ALIGNMENT: usize = 0x1000;
/// The header and the boot code.
const SMALLEST_BYTES: usize = 0x1000;
const LARGEST_BYTES: usize = 64 << 20;
/// Flashcart loaders move whole blocks, and some lose the last one.
const SIZE_MULTIPLE: usize = 16 << 10;
const SPARE_TAIL_BYTES: usize = 512;

const CHECKSUM: usize = 0x10;
const TITLE: usize = 0x20;
const TITLE_BYTES: usize = 20;
/// One byte a port. From here on the header is the "advanced homebrew" one.
const PORTS: usize = 0x34;
const CONTENTS: usize = 0x38;
const HAS_METADATA: u8 = 0x01;
const HOMEBREW_MARK: usize = 0x3C;
const REGION: usize = 0x3E;
/// Flashcart menus take the TV type from this byte alone. With no region they keep the console's.
const NO_REGION: u8 = 0;
const FEATURES: usize = 0x3F;
const EEPROM_4_KBIT: u8 = 0x10;
const REGION_FREE: u8 = 0x02;

/// What is in the first controller's slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pak {
    /// A Rumble Pak.
    Rumble,
    /// A Controller Pak.
    Controller,
    /// Nothing.
    None,
}

impl std::str::FromStr for Pak {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "rumble" => Ok(Self::Rumble),
            "controller" => Ok(Self::Controller),
            "none" => Ok(Self::None),
            _ => Err("a pak is `rumble`, `controller` or `none`"),
        }
    }
}

/// A ROM in .z64 byte order.
#[derive(Clone, PartialEq, Eq)]
pub struct Rom {
    bytes: Vec<u8>,
}

impl Rom {
    /// The longest title that the header holds.
    pub const MOST_TITLE_BYTES: usize = TITLE_BYTES;

    /// Takes any ROM, in .z64, .v64 or .n64 byte order, whatever its file is called.
    pub fn parse(mut bytes: Vec<u8>) -> Result<Self, Error> {
        // The header's first byte tells the order by where it has ended up.
        let group = match bytes[..] {
            [0x80, ..] => 1,
            [0x37, 0x80, ..] => 2,
            [_, _, 0x37, 0x80, ..] => 4,
            _ => return Err(Error::NotARom),
        };
        bytes.chunks_exact_mut(group).for_each(<[u8]>::reverse);
        if bytes.len() < SMALLEST_BYTES {
            return Err(Error::NotARom);
        }
        Ok(Self { bytes })
    }

    /// Completes what nust64 made of a program: header, checksum, asset pack and padding.
    pub fn assemble(bootable: Vec<u8>, title: &str, pack: &[u8]) -> Result<Self, Error> {
        let mut rom = Self::parse(bootable)?;
        // A script changes the pack's header, and must not alter the checksum.
        let offset = rom.bytes.len().max(checksum::COVERED.end).next_multiple_of(PACK_ALIGNMENT);
        rom.bytes.resize(offset, 0);
        rom.write(ROM_OFFSET_PLACE, &word(offset)?.to_be_bytes());
        rom.write(CHECKSUM, &checksum::cic_6102(&rom.bytes[checksum::COVERED]));
        rom.set_title(title);
        rom.write(PORTS, &[0; 8]);
        rom.write(HOMEBREW_MARK, &[b'E', b'D', NO_REGION, EEPROM_4_KBIT | REGION_FREE]);
        rom.set_pak(Pak::Rumble);
        rom.append(pack)?;
        Ok(rom)
    }

    /// Ends the ROM with these files, by name, for flashcart menus. One is `metadata.ini`.
    pub fn with_metadata(mut self, files: &BTreeMap<String, Vec<u8>>) -> Result<Self, Error> {
        let zipped = |image| {
            metadata::append(image, files, SPARE_TAIL_BYTES)
                .map_err(|error| Error::Metadata(error.to_string()))
        };
        let zip_bytes = zipped(Vec::new())?.len();
        self.write(CONTENTS, &[HAS_METADATA]);
        self.bytes.resize(padded(self.bytes.len() + zip_bytes)? - zip_bytes, 0);
        Ok(Self { bytes: zipped(self.bytes)? })
    }

    /// The same program and metadata, with another asset pack.
    pub fn with_pack(&self, pack: &[u8]) -> Result<Self, Error> {
        self.pack().ok_or(Error::NoPack)?;
        let mut rom = Self { bytes: self.bytes[..self.pack_offset()].into() };
        rom.append(pack)?;
        if self.bytes[CONTENTS] & HAS_METADATA == 0 {
            return Ok(rom);
        }
        let files = metadata::files(&self.bytes).map_err(|it| Error::Metadata(it.to_string()))?;
        rom.with_metadata(&files)
    }

    /// The same program and assets under another title, for emulators that cannot run the open boot
    /// code. A console and ares cannot run this one.
    pub fn with_boot_stub(&self, title: &str) -> Result<Self, Error> {
        let mut rom = self.clone();
        rom.write(boot_stub::PLACE.start, &boot_stub::for_program_in(&self.bytes)?);
        rom.set_title(title);
        Ok(rom)
    }

    /// Whether [`Rom::with_boot_stub`] made it.
    pub fn has_boot_stub(&self) -> bool {
        boot_stub::is_in(&self.bytes)
    }

    /// Whether it plainly lacks some of its program, and so can never start.
    pub fn is_cut_short(&self) -> bool {
        whole::is_cut_short(&self.bytes)
    }

    /// The title in its header, without the padding.
    pub fn title(&self) -> String {
        let title = String::from_utf8_lossy(&self.bytes[TITLE..][..TITLE_BYTES]);
        title.split('\0').next().unwrap_or_default().trim().into()
    }

    /// The whole image.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Where the asset pack starts, if this is one of our ROMs.
    pub fn pack_offset(&self) -> usize {
        rom_offset(&self.bytes).unwrap_or_default() as usize
    }

    /// Everything from the asset pack on, if this is one of our ROMs.
    pub fn pack(&self) -> Option<&[u8]> {
        self.bytes.get(self.pack_offset()..).filter(|pack| Header::parse(pack).is_ok())
    }

    /// Appends a test script, and points the pack's header at it. The game's own bytes stay as
    /// they are released, though a menu may no longer find the metadata.
    pub fn attach_script(&mut self, script: &[u8]) -> Result<(), Error> {
        let mut header =
            self.pack().and_then(|pack| Header::parse(pack).ok()).ok_or(Error::NoPack)?;
        let start = self.bytes.len().next_multiple_of(updraft_pack::ALIGNMENT);
        header.script_offset = word(start - self.pack_offset())?.into();
        header.script_bytes = word(script.len())?.into();
        self.write(self.pack_offset(), header.as_bytes());
        self.bytes.resize(start, 0);
        self.append(script)
    }

    /// Tells emulators which pak to start with in the first controller.
    pub fn set_pak(&mut self, pak: Pak) {
        self.set_paks(0..1, pak);
    }

    /// The same for the other three.
    pub fn set_other_paks(&mut self, pak: Pak) {
        self.set_paks(1..4, pak);
    }

    fn set_paks(&mut self, ports: std::ops::Range<usize>, pak: Pak) {
        self.mark_as_homebrew();
        // All zeros would mean "no preference", which ares answers with a Rumble Pak.
        let code = match pak {
            Pak::Rumble => 0x01,
            Pak::Controller => 0x02,
            Pak::None => 0xFF,
        };
        ports.for_each(|port| self.write(PORTS + port, &[code]));
    }

    /// Makes the ROM a European one, unless it already runs in any region.
    pub fn allow_pal(&mut self) {
        if !(self.is_homebrew() && self.bytes[FEATURES] & REGION_FREE != 0) {
            self.name_pal_region();
        }
    }

    /// Makes it a European one, for an emulator that goes by the region alone.
    pub fn name_pal_region(&mut self) {
        self.write(REGION, b"P");
    }

    fn set_title(&mut self, title: &str) {
        self.write(TITLE, &format!("{title:TITLE_BYTES$}").as_bytes()[..TITLE_BYTES]);
    }

    fn is_homebrew(&self) -> bool {
        self.bytes[HOMEBREW_MARK..].starts_with(b"ED")
    }

    fn mark_as_homebrew(&mut self) {
        if !self.is_homebrew() {
            self.write(PORTS, &[0; 4]);
            self.write(HOMEBREW_MARK, b"ED");
            // This was a revision number, and would now be read as save memory and a clock.
            self.write(FEATURES, &[0]);
        }
    }

    fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.bytes[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.bytes.extend(bytes);
        self.bytes.resize(padded(self.bytes.len() + SPARE_TAIL_BYTES)?, 0);
        Ok(())
    }
}

fn word(bytes: usize) -> Result<u32, Error> {
    u32::try_from(bytes).map_err(|_| Error::TooLarge(bytes))
}

/// The size of the smallest ROM that holds this much.
fn padded(bytes: usize) -> Result<usize, Error> {
    let padded = bytes.next_multiple_of(SIZE_MULTIPLE);
    if padded > LARGEST_BYTES { Err(Error::TooLarge(padded)) } else { Ok(padded) }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Cursor};

    use zip::ZipArchive;

    use super::*;

    fn bootable(length: usize) -> Vec<u8> {
        [&[0x80, 0x37, 0x12, 0x40], &vec![0x55; length - 4][..]].concat()
    }

    fn pack(length: usize) -> Vec<u8> {
        [&updraft_pack::MAGIC, &[0; 28][..], &vec![0xAA; length - 32]].concat()
    }

    fn rom(pack: &[u8]) -> Rom {
        Rom::assemble(bootable(0x2345), "Made up", pack).unwrap()
    }

    #[test]
    fn another_pack_gives_the_rom_that_a_build_would() {
        let files = BTreeMap::from([("metadata.ini".to_owned(), b"[meta]".to_vec())]);
        let built = |pack_bytes| rom(&pack(pack_bytes)).with_metadata(&files).unwrap();
        assert!(built(64).with_pack(&pack(90_000)).unwrap() == built(90_000));
        assert!(built(90_000).with_pack(&pack(64)).unwrap() == built(64));
    }

    #[test]
    fn the_header_describes_the_cartridge() {
        let bytes = rom(&pack(32)).bytes;
        assert_eq!(bytes[..4], [0x80, 0x37, 0x12, 0x40]);
        assert_eq!(bytes[0x10..0x18], checksum::cic_6102(&bytes[0x1000..0x10_1000]));
        assert_eq!(&bytes[0x20..0x40], b"Made up             \x01\0\0\0\0\0\0\0ED\0\x12");
        assert_eq!(bytes[0x40..0x2345], bootable(0x2345)[0x40..]);
    }

    #[test]
    fn no_region_is_named_even_for_a_pal_run() {
        let mut rom = rom(&pack(32));
        rom.allow_pal();
        assert_eq!((rom.bytes[0x3E], rom.bytes[0x3F] & 0x02), (0, 0x02));
    }

    #[test]
    fn the_boot_stub_replaces_only_the_boot_code_and_the_title() {
        let program = crate::program::tests::elf(0x8000_0400, 64, &[0; 4]);
        let plain = Rom::assemble([bootable(0x1200), program].concat(), "A", &pack(32)).unwrap();
        let stubbed = plain.with_boot_stub("B").unwrap();
        assert!(stubbed.has_boot_stub() && !plain.has_boot_stub());
        for same in [0..0x20, 0x21..0x40, 0x1000..plain.bytes.len()] {
            assert!(stubbed.bytes[same.clone()] == plain.bytes[same]);
        }
        let arguments = [0x400, 0x1000_1200 + 308, 15, 0x8000_0400].map(u32::to_be_bytes);
        assert_eq!(stubbed.bytes[0xA0..0xB0], *arguments.as_flattened());
        assert!(stubbed.bytes[0xB0..0x1000].iter().all(|&byte| byte == 0));
        assert!(matches!(rom(&pack(32)).with_boot_stub(""), Err(Error::NotAProgram(_))));
    }

    #[test]
    fn the_size_is_whole_blocks_with_a_spare_tail() {
        for (pack_bytes, rom_bytes) in [(32, 0x10_4000), (0x2E00, 0x10_4000), (0x2E01, 0x10_8000)] {
            let rom = rom(&pack(pack_bytes));
            assert_eq!(rom.bytes.len(), rom_bytes);
            assert!(rom.pack().unwrap().starts_with(&pack(pack_bytes)));
            assert!(rom.bytes.ends_with(&[0; 512]));
        }
    }

    #[test]
    fn with_metadata_the_whole_rom_is_a_zip_and_keeps_its_shape() {
        let plain = rom(&pack(100));
        for length in [0, 15_000, 16_000, 40_000] {
            let text = "m".repeat(length);
            let files = BTreeMap::from([("metadata.ini".into(), text.clone().into_bytes())]);
            let bytes = plain.clone().with_metadata(&files).unwrap().bytes;
            assert_eq!(&bytes[0x34..0x40], b"\x01\0\0\0\x01\0\0\0ED\0\x12");
            assert!(bytes[0x40..].starts_with(&plain.bytes[0x40..]));
            assert!(bytes.len().is_multiple_of(SIZE_MULTIPLE) && bytes.ends_with(&[0; 512]));

            let mut zip = ZipArchive::new(Cursor::new(bytes)).unwrap();
            assert_eq!(zip.offset(), 0, "offsets count from the start of the ROM");
            assert_eq!(io::read_to_string(zip.by_name("metadata.ini").unwrap()).unwrap(), text);
        }
    }

    #[test]
    fn the_pack_follows_the_program_and_what_the_checksum_covers() {
        for (program_bytes, offset) in [
            (0x2345, 0x10_1000),
            (0x10_1000, 0x10_1000),
            (0x10_1001, 0x10_2000),
            (0x23_4567, 0x23_5000),
        ] {
            let rom = Rom::assemble(bootable(program_bytes), "", &pack(100)).unwrap();
            assert_eq!(rom.pack_offset(), offset);
            assert!(rom.bytes[0x40..program_bytes] == bootable(program_bytes)[0x40..]);
            assert!(rom.pack().unwrap().starts_with(&pack(100)));
        }
    }

    #[test]
    fn a_script_is_found_through_the_pack_and_changes_nothing_before_it() {
        let plain = rom(&pack(100));
        let mut scripted = plain.clone();
        scripted.attach_script(b"some orders").unwrap();
        let pack = scripted.pack().unwrap();
        let header = Header::parse(pack).unwrap();
        let script =
            &pack[header.script_offset.get() as usize..][..header.script_bytes.get() as usize];
        assert_eq!(script, b"some orders");
        assert_eq!(scripted.bytes[..plain.pack_offset()], plain.bytes[..plain.pack_offset()]);
        assert!(scripted.bytes.len().is_multiple_of(SIZE_MULTIPLE));
    }

    #[test]
    fn a_foreign_rom_takes_a_pak_and_a_region_but_no_script() {
        let mut foreign = Rom::parse(bootable(0x1000)).unwrap();
        assert_eq!(foreign.attach_script(&[]), Err(Error::NoPack));
        foreign.set_pak(Pak::Controller);
        foreign.allow_pal();
        assert_eq!(&foreign.bytes[0x34..0x40], b"\x02\0\0\0UUUUEDP\0");
    }

    #[test]
    fn other_byte_orders_and_short_files_are_refused() {
        let image = |word: [u8; 4]| Rom::parse(word.repeat(0x400)).map(|rom| rom.bytes);
        for word in [[0x37, 0x80, 0x40, 0x12], [0x40, 0x12, 0x37, 0x80]] {
            assert_eq!(image(word), Ok([0x80, 0x37, 0x12, 0x40].repeat(0x400)));
        }
        assert_eq!(image(*b"PK\x03\x04"), Err(Error::NotARom));
        assert_eq!(Rom::parse(bootable(64)).err(), Some(Error::NotARom));
    }
}
