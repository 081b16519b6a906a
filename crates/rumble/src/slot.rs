//! One controller's pak slot, worked one transfer at a time.
//!
//! A motor write would destroy saves on a Controller Pak, so two guards stand before it. A
//! first-party controller refuses pak transfers from a swap until the next identify. For other
//! controllers, and for a damaged identify, there is [`Proof`].

use crate::modulator::Modulator;
use crate::motor::{Finding, Motor, Probe, STOP_REPEATS};
use crate::protocol::{Fault, Identity};
use crate::{Bus, Error, Pak, Port, Pulses, Strength};

/// No hand swaps two paks in this time.
const PROOF_LIFE_US: u32 = 200_000;
/// A garbled motor command is sent this many times before the pak is probed again.
const COMMAND_ATTEMPTS: u8 = 3;
/// After this many failures in a row the pak is faulty, and waits for the regular identify.
const FAULTY_AFTER: u8 = 6;
/// A repeat that has waited this many frames takes its turn with the changes.
const REPEAT_PATIENCE_FRAMES: u8 = 4;

#[derive(Debug, Default)]
enum Stage {
    /// Empty, or holding another accessory.
    Idle,
    /// Nothing may be sent until an identify has been believed.
    #[default]
    Unsure,
    Probing(Probe),
    Driving(Motor),
}

/// The pak's last good answer, with no identify since. While it lasts, the pak is the same one.
#[derive(Clone, Copy, Debug)]
struct Proof {
    age_us: u32,
    /// It was obtained only so that a motor command could follow.
    unspent: bool,
}

/// Why a slot wants the bus, least pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    /// To say again what the motor has been told.
    Repeat,
    /// To start or end a pulse, or begin a probe.
    Change,
    /// To go on with a probe.
    Probe,
    /// To silence the motor.
    Stop,
    /// To send the command that the last transfer cleared the way for.
    FollowUp,
}

#[derive(Debug, Default)]
pub(crate) struct Slot {
    stage: Stage,
    proof: Option<Proof>,
    modulator: Modulator,
    /// The last confirmed command.
    running: bool,
    /// How many times in a row it was confirmed; 0 when the motor's state is not known.
    confirmations: u8,
    failures: u8,
    frames_unserved: u8,
    pak: Pak,
    error: Option<Error>,
    /// `running` in each of the last frames, newest in the low bit.
    history: u64,
}

impl Slot {
    pub fn begin_frame(&mut self, elapsed_us: u32, strength: Strength, pulses: Pulses) {
        self.frames_unserved = self.frames_unserved.saturating_add(1);
        self.history = self.history << 1 | u64::from(self.running);
        // Time without a motor is not owed to the next one.
        let strength = if self.pak == Pak::Rumble { strength } else { Strength::OFF };
        self.modulator.update(elapsed_us, self.running, strength, pulses);

        // A proof always outlives one frame, or a slow game could never stop its motor.
        self.proof = self
            .proof
            .map(|proof| Proof { age_us: proof.age_us + elapsed_us, ..proof })
            .filter(|proof| proof.age_us <= PROOF_LIFE_US || self.frames_unserved == 1);
        if self.proof.is_none() {
            self.restart_probe();
        }
    }

    fn restart_probe(&mut self) {
        if let Stage::Probing(probe) = &mut self.stage {
            *probe = Probe::FIRST;
        }
    }

    /// Takes in an identify, which is `believed` when it bears out the one before.
    pub fn identified(&mut self, identity: Identity, believed: bool) {
        self.proof = None;
        self.restart_probe();
        if !believed {
            self.stage = Stage::Unsure;
        } else if !identity.has_pak {
            self.settle(Pak::None, Error::NoPak);
        } else if identity.pak_changed || matches!(self.stage, Stage::Unsure) {
            self.stage = Stage::Probing(Probe::FIRST);
        }
    }

    fn settle(&mut self, pak: Pak, error: Error) {
        self.stage = Stage::Idle;
        (self.pak, self.error) = (pak, Some(error));
        (self.running, self.failures) = (false, 0);
    }

    /// Whether it needs an identify ahead of the regular one.
    pub fn awaits_identify(&self) -> bool {
        matches!(self.stage, Stage::Unsure) && self.failures < FAULTY_AFTER
    }

    pub fn need(&self) -> Option<Need> {
        match self.stage {
            Stage::Idle | Stage::Unsure => None,
            Stage::Probing(Probe::FIRST) => Some(Need::Change),
            Stage::Probing(_) => Some(Need::Probe),
            Stage::Driving(_) => {
                let wanted = self.modulator.wanted();
                let differs = wanted != self.running || self.confirmations == 0;
                // Some third-party paks only twitch unless "on" keeps coming.
                if !differs && !wanted && self.confirmations >= STOP_REPEATS {
                    None
                } else if self.proof.is_some_and(|proof| proof.unspent) {
                    Some(Need::FollowUp)
                } else if differs && self.modulator.is_silent() {
                    Some(Need::Stop)
                } else if differs || self.frames_unserved >= REPEAT_PATIENCE_FRAMES {
                    Some(Need::Change)
                } else {
                    Some(Need::Repeat)
                }
            }
        }
    }

    pub fn frames_unserved(&self) -> u8 {
        self.frames_unserved
    }

    /// Makes the one pak transfer that [`Slot::need`] asked for.
    pub fn serve(&mut self, bus: &mut impl Bus, port: Port) {
        self.frames_unserved = 0;
        if let Err(fault) = self.transfer(bus, port) {
            self.failed(fault);
        }
    }

    /// Whether a Rumble Pak has answered so lately that it must still be there.
    pub fn is_proven(&self) -> bool {
        matches!(self.stage, Stage::Driving(_)) && self.proof.is_some()
    }

    /// Asks a proven pak what it is all the same, in one pak transfer.
    pub fn prove_again(&mut self, bus: &mut impl Bus, port: Port) {
        self.proof = None;
        self.serve(bus, port);
    }

    fn transfer(&mut self, bus: &mut impl Bus, port: Port) -> Result<(), Fault> {
        let mut unspent = false;
        match &mut self.stage {
            Stage::Idle | Stage::Unsure => return Ok(()),
            Stage::Probing(probe) => match probe.advance(bus, port)? {
                Finding::Next(next) => *probe = next,
                Finding::Other => self.settle(Pak::Other, Error::WrongDevice),
                Finding::Rumble(motor) => {
                    (self.stage, self.confirmations) = (Stage::Driving(motor), 0);
                    unspent = true;
                }
            },
            Stage::Driving(motor) if self.proof.is_none() => {
                if !motor.is_in_place(bus)? {
                    self.stage = Stage::Unsure;
                }
                unspent = true;
            }
            Stage::Driving(motor) => {
                let on = self.modulator.wanted();
                motor.switch(bus, on)?;
                let earlier = if on == self.running { self.confirmations } else { 0 };
                (self.running, self.confirmations) = (on, earlier.saturating_add(1));
                (self.pak, self.error, self.failures) = (Pak::Rumble, None, 0);
            }
        }
        self.proof = Some(Proof { age_us: 0, unspent });
        Ok(())
    }

    fn failed(&mut self, fault: Fault) {
        self.failures = self.failures.saturating_add(1);
        self.error = Some(Error::ControllerFailure);
        // A damaged stop can arrive as a start.
        self.confirmations = 0;
        self.proof = self.proof.filter(|proof| proof.age_us <= PROOF_LIFE_US);
        let retry = matches!(self.stage, Stage::Driving(_))
            && fault == Fault::Garbled
            && self.failures < COMMAND_ATTEMPTS;
        if !retry {
            self.stage = Stage::Unsure;
        }
        if self.failures >= FAULTY_AFTER {
            self.pak = Pak::Faulty;
        }
    }

    pub fn pak(&self) -> Pak {
        self.pak
    }

    pub fn result(&self) -> Result<(), Error> {
        match (self.error, self.pak) {
            (Some(error), _) => Err(error),
            (None, Pak::Rumble) => Ok(()),
            (None, _) => Err(Error::NoPak),
        }
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn duty_percent(&self) -> u8 {
        let percent = (self.history.count_ones() * 100 + u64::BITS / 2) / u64::BITS;
        u8::try_from(percent).unwrap_or(100)
    }
}
