//! The four commands that a controller understands, and their checksums.

use crate::{Bus, Device, Pad, Port};

const IDENTIFY: u8 = 0x00;
const READ_PAD: u8 = 0x01;
const READ_PAK: u8 = 0x02;
const WRITE_PAK: u8 = 0x03;

/// What a reply is filled with when nothing answers.
const SILENCE: u8 = 0xFF;
/// A pak is read and written this many bytes at a time.
pub(crate) const BLOCK_BYTES: usize = 32;
pub(crate) type Block = [u8; BLOCK_BYTES];

const STATUS_PAK_IN: u8 = 0x01;
const STATUS_PAK_WAS_OUT: u8 = 0x02;
const STATUS_BAD_ADDRESS: u8 = 0x04;

/// What a port says of itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// What is plugged in.
    pub device: Device,
    /// It is a controller with a pak of some kind.
    pub has_pak: bool,
    /// That pak went in since the last query. This is reported only once.
    pub pak_changed: bool,
    /// The last pak command arrived damaged.
    pub bad_address: bool,
}

/// Asks what is in a port, in one transfer.
///
/// Unless the answer has `has_pak` and not `pak_changed`, drop the port's
/// [`Motor`](crate::Motor): the pak may be another one.
#[inline(never)]
pub fn query(bus: &mut impl Bus, port: Port) -> Identity {
    let mut reply = [SILENCE; 3];
    bus.transfer(port, &[IDENTIFY], &mut reply);
    let [high, low, status] = reply;
    let device = Device::from_id(u16::from_be_bytes([high, low]));
    // Other devices give these bits other meanings.
    let status = if device == Device::Controller { status } else { 0 };
    let has_pak = status & STATUS_PAK_IN != 0;
    Identity {
        device,
        has_pak,
        pak_changed: has_pak && status & STATUS_PAK_WAS_OUT != 0,
        bad_address: status & STATUS_BAD_ADDRESS != 0,
    }
}

/// Reads the buttons and the stick. A mouse answers this too, so identify the device first.
pub(crate) fn read_pad(bus: &mut impl Bus, port: Port) -> Option<Pad> {
    let mut reply = [SILENCE; 4];
    bus.transfer(port, &[READ_PAD], &mut reply);
    // One bit of the second byte is always clear in a real answer.
    (reply != [SILENCE; 4]).then(|| Pad::from_bytes(reply))
}

pub(crate) fn expect_pad(bus: &mut impl Bus, port: Port) {
    bus.expect(port, READ_PAD, 4);
}

/// Why a pak transfer failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The controller did not pass it on: no pak, a changed pak or a damaged address.
    Refused,
    /// The checksum was wrong, or nothing answered. A write may or may not have happened.
    Garbled,
}

/// A block's address with its checksum, as it is sent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Address([u8; 2]);

impl Address {
    /// A Controller Pak's label.
    pub const LABEL: Self = Self::new(0x0000);
    /// Its ID block, and the three copies of that.
    pub const IDS: [Self; 4] = [Self::new(0x20), Self::new(0x60), Self::new(0x80), Self::new(0xC0)];
    /// Where an accessory is switched on and says what it is; the label on some Controller Paks.
    pub const PROBE: Self = Self::new(0x8000);
    /// A Rumble Pak may answer here too, where those Controller Paks have their ID block.
    pub const ABOVE_PROBE: Self = Self::new(0x8020);
    /// The motor on a Rumble Pak; saved games on some Controller Paks.
    pub const MOTOR: Self = Self::new(0xC000);

    /// Puts the remainder modulo x⁵ + x⁴ + x² + 1 in the five low bits.
    const fn new(address: u16) -> Self {
        let (mut remainder, mut bit) = (address, 15);
        while bit >= 5 {
            if remainder & (1 << bit) != 0 {
                remainder ^= 0x35 << (bit - 5);
            }
            bit -= 1;
        }
        Self((address | remainder).to_be_bytes())
    }
}

/// CRC-8 with the polynomial 0x85, high bit first.
fn data_crc(block: &[u8]) -> u8 {
    let shift = |crc: u8, _| (crc << 1) ^ if crc & 0x80 == 0 { 0 } else { 0x85 };
    block.iter().fold(0, |crc, byte| (0..8).fold(crc ^ byte, shift))
}

#[inline(never)]
fn check(block: &[u8], crc: u8) -> Result<(), Fault> {
    match data_crc(block) ^ crc {
        0x00 => Ok(()),
        0xFF => Err(Fault::Refused),
        _ => Err(Fault::Garbled),
    }
}

/// The byte that a block is filled with, if all of its bytes are the same.
#[inline(never)]
pub(crate) fn fill_of(block: &Block) -> Option<u8> {
    (block[1..] == block[..BLOCK_BYTES - 1]).then_some(block[0])
}

// The pak's transfers take any bus as one type and stay out of line, so a ROM holds one copy of
// all that uses them.
#[inline(never)]
pub(crate) fn read_pak(bus: &mut dyn Bus, port: Port, address: Address) -> Result<Block, Fault> {
    let Address([high, low]) = address;
    let mut reply = [SILENCE; BLOCK_BYTES + 1];
    bus.transfer(port, &[READ_PAK, high, low], &mut reply);
    let [block @ .., crc] = reply;
    check(&block, crc).map(|()| block)
}

#[inline(never)]
pub(crate) fn write_pak(
    bus: &mut dyn Bus,
    port: Port,
    address: Address,
    block: &Block,
) -> Result<(), Fault> {
    let Address([high, low]) = address;
    let mut command = [0; 3 + BLOCK_BYTES];
    command[..3].copy_from_slice(&[WRITE_PAK, high, low]);
    command[3..].copy_from_slice(block);
    let mut reply = [SILENCE];
    bus.transfer(port, &command, &mut reply);
    check(block, reply[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_match_the_known_words() {
        for word in [0x0000, 0x0035, 0x061E, 0x7FEC, 0x8001, 0xA00C, 0xB010, 0xC01B, 0xFFED] {
            assert_eq!(u16::from_be_bytes(Address::new(word & !0x1F).0), word);
        }
    }

    #[test]
    fn checksums_match_the_known_values() {
        let crcs = [0x00, 0x01, 0x80, 0x81, 0x84, 0xFE, 0xFF].map(|byte| data_crc(&[byte; 32]));
        assert_eq!(crcs, [0x00, 0xEB, 0xB8, 0x53, 0x1E, 0xE1, 0x0A]);
        let counting: [u8; 32] = core::array::from_fn(|index| u8::try_from(index).unwrap());
        assert_eq!(data_crc(&counting), 0x33);
    }
}
