//! Telling a Rumble Pak from other accessories, and switching its motor.

use crate::protocol::{Address, Fault, query, read_pak, write_pak};
use crate::{Bus, Error, Port};

/// Switches an accessory off. Memory reads it back, and a Rumble Pak does not.
const PROBE_OFF: u8 = 0xFE;
/// Switches a Rumble Pak on, and is what it then answers.
const PROBE_RUMBLE: u8 = 0x80;

/// A pak can miss a stop that its controller confirmed, so each is sent this many times.
pub(crate) const STOP_REPEATS: u8 = 3;
/// How many times [`stop_all`] tries a port.
const STOP_ALL_ROUNDS: u8 = 2;

/// The next of a probe's four transfers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    SwitchOff,
    ListenForEcho,
    SwitchOn,
    ListenForRumble,
}

/// Where a probe stands after a transfer.
pub(crate) enum Finding {
    Next(Probe),
    Rumble(Motor),
    Other,
}

impl Probe {
    pub const FIRST: Self = Self::SwitchOff;

    /// Makes one transfer. A query between two of these would unshield a swapped pak.
    pub fn advance(self, bus: &mut impl Bus, port: Port) -> Result<Finding, Fault> {
        Ok(match self {
            Self::SwitchOff => {
                write_pak(bus, port, Address::PROBE, PROBE_OFF)?;
                Finding::Next(Self::ListenForEcho)
            }
            // A Controller Pak would echo the second value as well, and pass for a Rumble Pak.
            Self::ListenForEcho => match read_pak(bus, port, Address::PROBE)? {
                PROBE_OFF => Finding::Other,
                _ => Finding::Next(Self::SwitchOn),
            },
            Self::SwitchOn => {
                write_pak(bus, port, Address::PROBE, PROBE_RUMBLE)?;
                Finding::Next(Self::ListenForRumble)
            }
            Self::ListenForRumble => match read_pak(bus, port, Address::PROBE)? {
                PROBE_RUMBLE => Finding::Rumble(Motor { port, revoked: false }),
                _ => Finding::Other,
            },
        })
    }
}

/// Finds out whether a port has a Rumble Pak, and readies it. Blocks for up to 8.2 ms.
///
/// # Errors
///
/// Each of the three kinds of [`Error`].
pub fn init(bus: &mut impl Bus, port: Port) -> Result<Motor, Error> {
    let mut identity = query(bus, port);
    // Both flags speak of the past, and reporting them clears them.
    if identity.pak_changed || identity.bad_address {
        identity = query(bus, port);
    }
    if !identity.has_pak {
        return Err(Error::NoPak);
    }
    if identity.bad_address {
        return Err(Error::ControllerFailure);
    }
    let mut probe = Probe::FIRST;
    loop {
        match probe.advance(bus, port).map_err(|_| Error::ControllerFailure)? {
            Finding::Next(next) => probe = next,
            Finding::Rumble(motor) => return Ok(motor),
            Finding::Other => return Err(Error::WrongDevice),
        }
    }
}

/// A probed Rumble Pak, from [`init`]. Nothing else in this crate can write to a motor.
///
/// Once its controller refuses a command, the pak may be another one. The handle then sends
/// nothing more, and a new [`init`] is needed. Dropping it does not stop the motor.
#[derive(Debug)]
pub struct Motor {
    port: Port,
    revoked: bool,
}

impl Motor {
    /// Starts the motor, in one transfer.
    ///
    /// # Errors
    ///
    /// [`Error::ControllerFailure`] unless the controller confirms the command.
    pub fn start(&mut self, bus: &mut impl Bus) -> Result<(), Error> {
        self.switch(bus, true).map_err(|_| Error::ControllerFailure)
    }

    /// Stops the motor, in one transfer. Call it three times to be sure.
    ///
    /// # Errors
    ///
    /// [`Error::ControllerFailure`] unless the controller confirms the command.
    pub fn stop(&mut self, bus: &mut impl Bus) -> Result<(), Error> {
        self.switch(bus, false).map_err(|_| Error::ControllerFailure)
    }

    pub(crate) fn switch(&mut self, bus: &mut impl Bus, on: bool) -> Result<(), Fault> {
        if self.revoked {
            return Err(Fault::Refused);
        }
        let result = write_pak(bus, self.port, Address::MOTOR, u8::from(on));
        self.revoked = result == Err(Fault::Refused);
        result
    }

    /// Whether the slot still holds a switched-on Rumble Pak. Writes nothing.
    pub(crate) fn is_in_place(&self, bus: &mut impl Bus) -> Result<bool, Fault> {
        Ok(read_pak(bus, self.port, Address::PROBE)? == PROBE_RUMBLE)
    }
}

/// Stops every Rumble Pak, knowing nothing beforehand: for a panic, an exception or Reset.
///
/// Each port is probed, and a Rumble Pak is stopped three times; a port where that fails gets a
/// second try. Modelled console time is 17 ms with one Rumble Pak and at most 107 ms.
pub fn stop_all(bus: &mut impl Bus) {
    let mut settled = [false; 4];
    for _ in 0..STOP_ALL_ROUNDS {
        for (port, settled) in Port::ALL.into_iter().zip(&mut settled) {
            if !*settled {
                let stopped = init(bus, port).and_then(|mut motor| {
                    let stops = (0..STOP_REPEATS).map(|_| motor.stop(bus));
                    // One failure must not hold back the remaining stops.
                    stops.reduce(Result::and).unwrap_or(Ok(()))
                });
                // A query has no checksum, so "no pak" is worth asking twice.
                *settled = matches!(stopped, Ok(()) | Err(Error::WrongDevice));
            }
        }
    }
}
