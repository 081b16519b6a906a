//! The little that the driver needs from the hardware.

/// A controller port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "named as on the console's front")]
pub enum Port {
    One,
    Two,
    Three,
    Four,
}

impl Port {
    /// Every port, from left to right.
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Three, Self::Four];

    /// The bus channel, 0 to 3.
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// The serial bus to the controllers.
pub trait Bus {
    /// Sends one command (its code, then its arguments) and waits for the reply.
    ///
    /// When nothing answers, `reply` is filled with `0xFF`.
    fn transfer(&mut self, port: Port, command: &[u8], reply: &mut [u8]);

    /// Says that the next transfer will be this command, which has no arguments. A bus may send it at
    /// once, so that the reply is there when it is asked for.
    fn expect(&mut self, _port: Port, _code: u8, _reply_bytes: usize) {}
}

impl<B: Bus> Bus for &mut B {
    fn transfer(&mut self, port: Port, command: &[u8], reply: &mut [u8]) {
        B::transfer(self, port, command, reply);
    }

    fn expect(&mut self, port: Port, code: u8, reply_bytes: usize) {
        B::expect(self, port, code, reply_bytes);
    }
}

/// The same bus's fifth channel, which leads to the cartridge's EEPROM.
///
/// Only a game that saves there needs it.
pub trait CartridgeBus {
    /// As [`Bus::transfer`].
    fn transfer_to_cartridge(&mut self, command: &[u8], reply: &mut [u8]);
}
