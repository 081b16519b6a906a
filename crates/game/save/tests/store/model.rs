//! An EEPROM as it answers on the wire, on a bus with no controllers. Shares no code with the store.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use updraft_rumble::{Bus, CartridgeBus, Port};

pub const BLANK: [u8; 512] = [0xFF; 512];

/// The longest that a chip is reported to take over a block.
const WRITE_US: u64 = 20_000;

pub struct Chip {
    /// `None` for a cartridge with no chip.
    pub id: Option<u16>,
    pub memory: Vec<u8>,
    pub is_stuck: bool,
    /// This block keeps what it holds.
    pub worn_block: Option<u8>,
    /// The transfer with this number has a bit flipped in its data, or in its status.
    pub damaged_transfer: Option<usize>,
    pub transfers: usize,
    /// Each block that was sent to be written, in order.
    pub writes: Vec<(u8, [u8; 8])>,
    pub now_us: u64,
    pub busy_until_us: u64,
}

impl Chip {
    fn answer(&mut self, command: &[u8], reply: &mut [u8]) {
        let Some([high, low]) = self.id.map(u16::to_be_bytes) else { return };
        let is_busy = self.is_stuck || self.now_us < self.busy_until_us;
        let damage = u8::from(self.damaged_transfer == Some(self.transfers));
        match *command {
            [0] => reply.copy_from_slice(&[high, low ^ damage, u8::from(is_busy) << 7]),
            _ if is_busy => panic!("{command:?} was sent to a busy chip"),
            [4, block] => {
                reply.copy_from_slice(&self.memory[usize::from(block) * 8..][..8]);
                reply[5] ^= damage;
            }
            [5, block, ref data @ ..] => {
                let mut data: [u8; 8] = data.try_into().unwrap();
                data[5] ^= damage;
                self.writes.push((block, data));
                if self.worn_block != Some(block) {
                    self.memory.as_chunks_mut().0[usize::from(block)] = data;
                }
                self.busy_until_us = self.now_us + WRITE_US;
                reply.copy_from_slice(&[0]);
            }
            _ => panic!("{command:?} is not an EEPROM's command"),
        }
    }
}

/// The bus, with a second handle for the test.
#[derive(Clone)]
pub struct Wire(Rc<RefCell<Chip>>);

impl Wire {
    /// A sound chip of 4 kbit.
    pub fn holding(memory: &[u8]) -> Self {
        Self(Rc::new(RefCell::new(Chip {
            id: Some(0x0080),
            memory: memory.to_vec(),
            is_stuck: false,
            worn_block: None,
            damaged_transfer: None,
            transfers: 0,
            writes: Vec::new(),
            now_us: 0,
            busy_until_us: 0,
        })))
    }

    pub fn chip(&self) -> RefMut<'_, Chip> {
        self.0.borrow_mut()
    }
}

impl Bus for Wire {
    fn transfer(&mut self, _: Port, _: &[u8], reply: &mut [u8]) {
        reply.fill(0xFF);
    }
}

impl CartridgeBus for Wire {
    fn transfer_to_cartridge(&mut self, command: &[u8], reply: &mut [u8]) {
        let mut chip = self.chip();
        reply.fill(0xFF);
        chip.answer(command, reply);
        chip.transfers += 1;
        chip.now_us += if command.len() == 1 { 700 } else { 900 };
    }
}
