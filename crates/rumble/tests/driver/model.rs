//! The devices as they answer on the wire. Shares no code with the driver.

use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::Rc;

use updraft_rumble::{Bus, CartridgeBus, Pad, Port};

pub const IDENTIFY: u8 = 0;
pub const READ_PAD: u8 = 1;
pub const READ_PAK: u8 = 2;
pub const WRITE_PAK: u8 = 3;

pub const CONTROLLER: u16 = 0x0500;
pub const MOUSE: u16 = 0x0200;
pub const VRU: u16 = 0x0001;
pub const KEYBOARD: u16 = 0x0002;
pub const GAMECUBE: u16 = 0x0900;

/// The remainder of `message` divided by `polynomial`, by long division.
fn remainder(message: impl Iterator<Item = bool>, polynomial: u16) -> u8 {
    let degree = polynomial.ilog2();
    let divided = message.fold(0, |rest, bit| {
        let rest = rest << 1 | u16::from(bit);
        if rest >> degree == 1 { rest ^ polynomial } else { rest }
    });
    u8::try_from(divided).unwrap()
}

fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1))
}

fn data_crc(block: &[u8]) -> u8 {
    remainder(bits(block).chain([false; 8]), 0x185)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accessory {
    /// Dead after insertion until it is probed.
    Rumble,
    /// A Controller Pak that ignores address bit 15, and so echoes the probe.
    AliasingMemory,
    /// A Controller Pak that reads 0 above its memory, as in ares.
    DecodingMemory,
    Transfer,
    Bio,
}

pub const OTHER_ACCESSORIES: [Accessory; 4] =
    [Accessory::AliasingMemory, Accessory::DecodingMemory, Accessory::Transfer, Accessory::Bio];

pub struct Inserted {
    kind: Accessory,
    /// The last byte written to 0x8000.
    register: u8,
    running: bool,
}

impl Inserted {
    fn read(&self, address: u16) -> u8 {
        match (self.kind, address, self.register) {
            (Accessory::Rumble, 0x8000, 0x80) => 0x80,
            (Accessory::Rumble, 0xC000, _) if self.running => 0xFF,
            (Accessory::AliasingMemory, 0x8000, echo) => echo,
            (Accessory::Transfer, 0x8000, 0x84) => 0x84,
            (Accessory::Bio, 0x8000, _) => 0x81,
            _ => 0,
        }
    }

    /// Returns whether the write landed anywhere that it should not have.
    fn write(&mut self, address: u16, byte: u8) -> bool {
        match (self.kind, address) {
            (_, 0x8000) => self.register = byte,
            (Accessory::Rumble, 0xC000) if self.register == 0x80 => self.running = byte & 1 == 1,
            (Accessory::Rumble, 0xC000) => {}
            _ => return true,
        }
        false
    }
}

pub struct Plugged {
    id: u16,
    pub pad: Pad,
    pak: Option<Inserted>,
    /// It reports a pak change and refuses pak transfers until then, as first-party pads do.
    pub shields: bool,
    changed: bool,
    bad_address: bool,
}

impl Plugged {
    fn status(&mut self) -> u8 {
        let changed = std::mem::take(&mut self.changed);
        let pak = match (&self.pak, self.shields) {
            _ if self.id == VRU => 1,
            (Some(_), true) if changed => 3,
            (Some(_), _) => 1,
            (None, true) => 2,
            (None, false) => 0,
        };
        pak | if std::mem::take(&mut self.bad_address) { 4 } else { 0 }
    }

    /// The pak and the address, if the controller passes the command on.
    fn reach(&mut self, word: [u8; 2]) -> Option<(&mut Inserted, u16)> {
        self.bad_address = remainder(bits(&word), 0x35) != 0;
        let refused = self.bad_address || (self.shields && self.changed);
        Some((self.pak.as_mut().filter(|_| !refused)?, u16::from_be_bytes(word) & !0x1F))
    }

    fn answer(&mut self, command: &[u8], reply: &mut [u8], stray_writes: &mut u32) {
        match (command, reply) {
            ([IDENTIFY], [high, low, status]) => {
                ([*high, *low], *status) = (self.id.to_be_bytes(), self.status());
            }
            ([READ_PAD], reply @ [_, _, _, _]) if [CONTROLLER, MOUSE].contains(&self.id) => {
                reply.copy_from_slice(&self.pad.to_bytes());
            }
            _ if self.id != CONTROLLER => {}
            (&[READ_PAK, high, low], [block @ .., crc]) if block.len() == 32 => {
                let byte = self.reach([high, low]).map(|(pak, address)| pak.read(address));
                block.fill(byte.unwrap_or(0));
                *crc = if byte.is_some() { data_crc(block) } else { !data_crc(block) };
            }
            (&[WRITE_PAK, high, low, ref block @ ..], [crc]) if block.len() == 32 => {
                *crc = !data_crc(block);
                if let Some((pak, address)) = self.reach([high, low]) {
                    *stray_writes += u32::from(pak.write(address, block[31]));
                    *crc = data_crc(block);
                }
            }
            _ => {}
        }
    }
}

/// Something that happens just before a transfer, or to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mishap {
    None,
    /// The command never arrives.
    Lost,
    /// The command is obeyed, but its answer never arrives.
    Unanswered,
    /// One bit is flipped, counting from the end and wrapping.
    CommandBit(usize),
    ReplyBit(usize),
    Insert(Port, Option<Accessory>),
    Plug(Port, Option<u16>, Option<Accessory>),
}

fn flip(bytes: &mut [u8], bit: usize) {
    bytes[bytes.len() - 1 - bit / 8 % bytes.len()] ^= 1 << (bit % 8);
}

/// One transfer as the driver sent it.
#[derive(Clone, Debug)]
pub struct Sent {
    pub port: Port,
    pub command: Vec<u8>,
    pub start_us: u64,
    pub end_us: u64,
}

impl Sent {
    /// What it told the motor, if it was a motor command.
    pub fn motor(&self) -> Option<bool> {
        self.command.starts_with(&[WRITE_PAK, 0xC0]).then(|| self.command[3] == 1)
    }

    pub fn is_probe_write(&self) -> bool {
        self.command.starts_with(&[WRITE_PAK, 0x80])
    }
}

#[derive(Default)]
pub struct World {
    ports: [Option<Plugged>; 4],
    /// Each transfer takes the next of these.
    pub mishaps: VecDeque<Mishap>,
    /// Every pak transfer comes back with a wrong checksum.
    pub dirty_contacts: bool,
    /// Writes that reached saved games, or any other place that they should not have.
    pub stray_writes: u32,
    pub log: Vec<Sent>,
    pub now_us: u64,
}

impl World {
    pub fn plug(&mut self, port: Port, id: Option<u16>, accessory: Option<Accessory>) {
        self.ports[port.index()] = id.map(|id| Plugged {
            id,
            pad: Pad::default(),
            pak: None,
            shields: true,
            changed: false,
            bad_address: false,
        });
        self.insert(port, accessory);
    }

    pub fn insert(&mut self, port: Port, accessory: Option<Accessory>) {
        if let Some(device) = &mut self.ports[port.index()]
            && device.id == CONTROLLER
        {
            device.pak = accessory.map(|kind| Inserted { kind, register: 0, running: false });
            device.changed = true;
        }
    }

    pub fn device(&mut self, port: Port) -> &mut Plugged {
        self.ports[port.index()].as_mut().expect("the port should have a device")
    }

    fn pak(&self, port: Port) -> Option<&Inserted> {
        self.ports[port.index()].as_ref()?.pak.as_ref()
    }

    pub fn is_running(&self, port: Port) -> bool {
        self.pak(port).is_some_and(|pak| pak.running)
    }

    /// As a game that crashed would leave it.
    pub fn leave_running(&mut self, port: Port) {
        let pak = Inserted { kind: Accessory::Rumble, register: 0x80, running: true };
        self.device(port).pak = Some(pak);
    }

    /// What the motor in `port` has been told, in order.
    pub fn motor_commands(&self, port: Port) -> Vec<bool> {
        self.log.iter().filter(|sent| sent.port == port).filter_map(Sent::motor).collect()
    }
}

/// The bus, with a second handle for the test to pull things out by.
#[derive(Clone, Default)]
pub struct Wire(Rc<RefCell<World>>);

impl Wire {
    /// A controller in port one.
    pub fn with(accessory: Option<Accessory>) -> Self {
        let wire = Self::default();
        wire.world().plug(Port::One, Some(CONTROLLER), accessory);
        wire
    }

    pub fn world(&self) -> RefMut<'_, World> {
        self.0.borrow_mut()
    }
}

impl Bus for Wire {
    fn transfer(&mut self, port: Port, command: &[u8], reply: &mut [u8]) {
        let world = &mut *self.world();
        let is_pak_command = command[0] >= READ_PAK;
        let start_us = world.now_us;
        world.now_us += if is_pak_command { 1_700 } else { 700 };
        world.log.push(Sent { port, command: command.to_vec(), start_us, end_us: world.now_us });

        let mishap = world.mishaps.pop_front().unwrap_or(Mishap::None);
        let mut command = command.to_vec();
        match mishap {
            Mishap::Insert(port, accessory) => world.insert(port, accessory),
            Mishap::Plug(port, id, accessory) => world.plug(port, id, accessory),
            Mishap::CommandBit(bit) => flip(&mut command, bit),
            Mishap::Lost => command.clear(),
            _ => {}
        }
        reply.fill(0xFF);
        if let Some(device) = &mut world.ports[port.index()] {
            device.answer(&command, reply, &mut world.stray_writes);
        }
        if let Mishap::ReplyBit(bit) = mishap {
            flip(reply, bit);
        } else if mishap == Mishap::Unanswered {
            reply.fill(0xFF);
        }
        if world.dirty_contacts && is_pak_command {
            flip(reply, 0);
        }
    }
}

/// No chip answers, but a transfer takes as long as an EEPROM block's.
impl CartridgeBus for Wire {
    fn transfer_to_cartridge(&mut self, command: &[u8], reply: &mut [u8]) {
        self.world().now_us += if command == [IDENTIFY] { 700 } else { 900 };
        reply.fill(0xFF);
    }
}
