//! One port: which device is in it, and that device's last reading.

use crate::protocol::{Identity, query, read_pad};
use crate::slot::{Need, Slot};
use crate::{Bus, Device, Pad, Port, PortStatus, Pulses, Strength};

const CHECK_PERIOD_US: u32 = 1_000_000;
/// Some wireless pads read as zero just after an identify. An identify ends at most 3.3 ms into
/// its frame, so this leaves over 2 ms before the next read.
const QUIET_AFTER_IDENTIFY_US: u32 = 6_000;
/// For this many frames the last reading stands in for a missing one.
const STAND_IN_FRAMES: u8 = 6;

#[derive(Debug)]
pub(crate) struct Link {
    pub port: Port,
    pub slot: Slot,
    device: Device,
    /// The last answer. It has no checksum, so news is believed only when heard twice.
    heard: Identity,
    /// Something else may be plugged in now, so it is not read until identified.
    in_doubt: bool,
    since_identify_us: u32,
    reading: Pad,
    missed_readings: u8,
}

impl Link {
    pub fn new(port: Port) -> Self {
        Self {
            port,
            slot: Slot::default(),
            device: Device::None,
            heard: Identity::default(),
            in_doubt: true,
            since_identify_us: 0,
            reading: Pad::default(),
            missed_readings: 0,
        }
    }

    pub fn begin_frame(&mut self, elapsed_us: u32, strength: Strength, pulses: Pulses) {
        self.since_identify_us = self.since_identify_us.saturating_add(elapsed_us);
        self.slot.begin_frame(elapsed_us, strength, pulses);
    }

    pub fn is_controller(&self) -> bool {
        self.device == Device::Controller
    }

    /// The latest reading, unless there is no controller or it has stopped answering.
    pub fn pad(&self) -> Option<Pad> {
        (self.is_controller() && self.missed_readings <= STAND_IN_FRAMES).then_some(self.reading)
    }

    /// Reads the pad, if it is safe to. Returns whether the reading is new.
    pub fn read(&mut self, bus: &mut impl Bus) -> bool {
        if !self.is_controller() || self.since_identify_us < QUIET_AFTER_IDENTIFY_US {
            return false;
        }
        let reading = if self.in_doubt { None } else { read_pad(bus, self.port) };
        match reading {
            Some(pad) => (self.reading, self.missed_readings) = (pad, 0),
            None => {
                self.missed_readings = self.missed_readings.saturating_add(1);
                self.in_doubt = true;
            }
        }
        reading.is_some()
    }

    /// Whether the next [`Link::read`] is sure to ask the device.
    pub fn will_be_read(&self) -> bool {
        self.is_controller() && self.since_identify_us >= QUIET_AFTER_IDENTIFY_US && !self.in_doubt
    }

    /// Has the device identified again before it is next read.
    pub fn doubt(&mut self) {
        self.in_doubt = true;
    }

    /// Takes up a pad that has gone unread: it may be a mouse by now, and its reading is stale.
    pub fn resume(&mut self) {
        self.doubt();
        (self.reading, self.missed_readings) = (Pad::default(), 0);
    }

    /// How long it has gone without an identify, if it needs one at once.
    pub fn doubt_us(&self) -> Option<u32> {
        // An identify has a probe start over, and a damaged one would hold up a stop.
        let busy = self.slot.need() >= Some(Need::Probe);
        (self.is_unsure() && !busy).then_some(self.since_identify_us)
    }

    /// How long it has gone without a check, if it is time for the regular one.
    pub fn check_due_us(&self) -> Option<u32> {
        (self.since_identify_us >= CHECK_PERIOD_US).then_some(self.since_identify_us)
    }

    pub fn is_unsure(&self) -> bool {
        self.in_doubt || self.slot.awaits_identify()
    }

    pub fn identify(&mut self, bus: &mut impl Bus) {
        let identity = query(bus, self.port);
        let before = core::mem::replace(&mut self.heard, identity);
        self.since_identify_us = 0;
        self.in_doubt = identity.device != before.device;
        if !self.in_doubt && self.device != identity.device {
            self.device = identity.device;
            (self.reading, self.missed_readings) = (Pad::default(), 0);
        }
        let pak_news =
            identity.has_pak != before.has_pak || (identity.pak_changed && !before.pak_changed);
        self.slot.identified(identity, !self.in_doubt && !pak_news);
    }

    pub fn status(&self) -> PortStatus {
        PortStatus {
            device: self.device,
            pak: self.slot.pak(),
            result: self.slot.result(),
            motor_on: self.slot.is_running(),
            duty_percent: self.slot.duty_percent(),
        }
    }
}
