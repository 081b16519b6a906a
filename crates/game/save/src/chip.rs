//! The three commands that an EEPROM understands. None has a checksum.

use updraft_rumble::CartridgeBus;

const IDENTIFY: u8 = 0x00;
const READ: u8 = 0x04;
const WRITE: u8 = 0x05;

const ID_4_KBIT: u16 = 0x0080;
/// Its first 64 blocks behave as the smaller chip does.
const ID_16_KBIT: u16 = 0x00C0;
const STATUS_BUSY: u8 = 0x80;

pub(crate) const BLOCK_BYTES: usize = 8;
pub(crate) type Block = [u8; BLOCK_BYTES];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Ready,
    /// Storing a block, which takes up to 20 ms. It ignores other commands meanwhile.
    Busy,
    Missing,
}

pub(crate) fn poll(bus: &mut impl CartridgeBus) -> State {
    let mut reply = [0; 3];
    bus.transfer_to_cartridge(&[IDENTIFY], &mut reply);
    let [high, low, status] = reply;
    match u16::from_be_bytes([high, low]) {
        ID_4_KBIT | ID_16_KBIT if status & STATUS_BUSY == 0 => State::Ready,
        ID_4_KBIT | ID_16_KBIT => State::Busy,
        _ => State::Missing,
    }
}

pub(crate) fn read(bus: &mut impl CartridgeBus, address: u8) -> Block {
    let mut block = Block::default();
    bus.transfer_to_cartridge(&[READ, address], &mut block);
    block
}

/// Only reading the block back shows whether this worked.
pub(crate) fn write(bus: &mut impl CartridgeBus, address: u8, block: &Block) {
    let mut command = [0; 2 + BLOCK_BYTES];
    command[..2].copy_from_slice(&[WRITE, address]);
    command[2..].copy_from_slice(block);
    bus.transfer_to_cartridge(&command, &mut [0]);
}
