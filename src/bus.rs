//! The bus to the controllers, with a stopwatch on the paks, which ares serves too quickly.

use core::cell::Cell;

use updraft_console::clock::{Instant, microseconds};
use updraft_console::serial::Serial;
use updraft_rumble::{Bus, CartridgeBus, Port};

/// Only a pak's reads and writes carry a block of this size.
const PAK_BLOCK_BYTES: usize = 32;

/// Of each field, for setting the frame up and for presenting it.
const FRAMING_US: u32 = 1_000;

/// How long the paks may keep the CPU without making a frame late whose work began at `start`.
pub fn spare_us(start: Instant, field_us: u32) -> u32 {
    field_us.saturating_sub(FRAMING_US + microseconds(start.elapsed_ticks()))
}

/// Transfers to and from paks.
#[derive(Clone, Copy, Debug, Default)]
pub struct PakTraffic {
    pub transfers: u32,
    pub ticks: u32,
}

pub struct TimedBus<'a> {
    pub serial: Serial,
    pub traffic: &'a Cell<PakTraffic>,
}

impl Bus for TimedBus<'_> {
    fn transfer(&mut self, port: Port, command: &[u8], reply: &mut [u8]) {
        let start = Instant::now();
        self.serial.transfer(port, command, reply);
        if command.len() + reply.len() > PAK_BLOCK_BYTES {
            self.traffic.update(|sum| PakTraffic {
                transfers: sum.transfers + 1,
                ticks: sum.ticks + start.elapsed_ticks(),
            });
        }
    }

    fn expect(&mut self, port: Port, code: u8, reply_bytes: usize) {
        self.serial.expect(port, code, reply_bytes);
    }
}

impl CartridgeBus for TimedBus<'_> {
    fn transfer_to_cartridge(&mut self, command: &[u8], reply: &mut [u8]) {
        self.serial.transfer_to_cartridge(command, reply);
    }
}
