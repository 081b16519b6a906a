//! Bindings for the first gamepad that Linux knows, since ares binds none by itself.
//!
//! ares names a pad by SDL's identifier, and its inputs by SDL's numbering. Both follow from
//! what the kernel says about the device.

use std::fs;
use std::path::Path;

// The kernel's event codes.
const FIRST_JOYSTICK_BUTTON: usize = 0x120;
const SOUTH: usize = 0x130;
const EAST: usize = 0x131;
const LEFT_BUMPER: usize = 0x136;
const RIGHT_BUMPER: usize = 0x137;
const LEFT_TRIGGER: usize = 0x138;
const START: usize = 0x13B;
const DPAD_UP: usize = 0x220;
const LEFT_X: usize = 0;
const LEFT_TRIGGER_AXIS: usize = 2;
const RIGHT_X: usize = 3;
const HAT_X: usize = 0x10;

// ares's groups of inputs.
const AXES: u8 = 0;
const HATS: u8 = 1;
const BUTTONS: u8 = 3;

/// A device that follows the kernel's gamepad layout.
pub struct Gamepad {
    /// What it calls itself.
    pub name: String,
    /// Bus, vendor, product and version.
    id: [u16; 4],
    /// The codes that it has, in order.
    buttons: Vec<usize>,
    axes: Vec<usize>,
}

impl Gamepad {
    /// The first one plugged in.
    pub fn find() -> Option<Self> {
        let devices = fs::read_dir("/sys/class/input").ok()?.flatten().map(|entry| entry.path());
        let mut devices: Vec<_> = devices.collect();
        devices.sort();
        devices.iter().find_map(|device| Self::read(device))
    }

    fn read(device: &Path) -> Option<Self> {
        let text = |name: &str| Some(fs::read_to_string(device.join(name)).ok()?.trim().to_owned());
        let id = |name| u16::from_str_radix(&text(&format!("id/{name}"))?, 16).ok();
        let mut buttons = codes(&text("capabilities/key")?)?;
        buttons.retain(|&code| code >= FIRST_JOYSTICK_BUTTON);
        let gamepad = Self {
            name: text("name")?,
            id: [id("bustype")?, id("vendor")?, id("product")?, id("version")?],
            buttons,
            axes: codes(&text("capabilities/abs")?)?,
        };
        gamepad.buttons.contains(&SOUTH).then_some(gamepad)
    }

    /// ares's name for each control that the pad has, and the binding for it.
    pub fn bindings(&self) -> Vec<(&'static str, String)> {
        let place = |codes: &[usize], code| codes.iter().position(|&other| other == code);
        let button = |code| Some(format!("{BUTTONS}/{}", place(&self.buttons, code)?));
        let axis = |code, end| Some(format!("{AXES}/{}/{end}", place(&self.axes, code)?));
        let hat = |index, end| place(&self.axes, HAT_X).map(|_| format!("{HATS}/{index}/{end}"));
        // Without a right stick at the usual codes, this axis is not a trigger either.
        let trigger = axis(RIGHT_X, "Hi").and(axis(LEFT_TRIGGER_AXIS, "Hi"));
        let inputs = [
            ("L-Left", axis(LEFT_X, "Lo")),
            ("L-Right", axis(LEFT_X, "Hi")),
            ("L-Up", axis(LEFT_X + 1, "Lo")),
            ("L-Down", axis(LEFT_X + 1, "Hi")),
            ("R-Left", axis(RIGHT_X, "Lo")),
            ("R-Right", axis(RIGHT_X, "Hi")),
            ("R-Up", axis(RIGHT_X + 1, "Lo")),
            ("R-Down", axis(RIGHT_X + 1, "Hi")),
            ("Pad.Up", hat(1, "Lo").or(button(DPAD_UP))),
            ("Pad.Down", hat(1, "Hi").or(button(DPAD_UP + 1))),
            ("Pad.Left", hat(0, "Lo").or(button(DPAD_UP + 2))),
            ("Pad.Right", hat(0, "Hi").or(button(DPAD_UP + 3))),
            ("A..South", button(SOUTH)),
            // Drivers disagree on which button is west, but not on east.
            ("X..West", button(EAST)),
            ("R-Trigger", button(LEFT_TRIGGER).or(trigger)),
            ("L-Bumper", button(LEFT_BUMPER)),
            ("R-Bumper", button(RIGHT_BUMPER)),
            ("Start", button(START)),
            ("Rumble", button(SOUTH).map(|input| input + "/Rumble")),
        ];
        let guid = self.guid();
        let bind =
            |(name, input): (_, Option<String>)| Some((name, format!("{guid}/0/{}", input?)));
        inputs.into_iter().filter_map(bind).collect()
    }

    fn guid(&self) -> String {
        let [bus, vendor, product, version] = self.id;
        let words = [bus, crc_16(self.name.as_bytes()), vendor, 0, product, 0, version, 0];
        words.map(|word| format!("{:04x}", word.swap_bytes())).concat()
    }
}

/// The set bits of a kernel bitmap: hexadecimal words, the highest first.
fn codes(bitmap: &str) -> Option<Vec<usize>> {
    let words = bitmap.rsplit(' ').map(|word| u64::from_str_radix(word, 16).ok());
    let words: Vec<u64> = words.collect::<Option<_>>()?;
    Some((0..words.len() * 64).filter(|code| words[code / 64] >> (code % 64) & 1 == 1).collect())
}

/// CRC-16/ARC.
fn crc_16(bytes: &[u8]) -> u16 {
    let shift = |crc: u16, _| if crc & 1 == 1 { crc >> 1 ^ 0xA001 } else { crc >> 1 };
    bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte), shift))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn device(buttons: &str) -> Option<Gamepad> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("name", "Microsoft X-Box 360 pad"),
            ("id/bustype", "0003"),
            ("id/vendor", "045e"),
            ("id/product", "028e"),
            ("id/version", "0114"),
            ("capabilities/key", buttons),
            ("capabilities/abs", "3003f"),
        ] {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        }
        Gamepad::read(folder.path())
    }

    #[test]
    fn a_common_pad_gets_sdls_identifier_and_numbering() {
        let bindings = device("7cdb000000000000 0 0 0 0").unwrap().bindings();
        assert_eq!(bindings.len(), crate::Control::ALL.len() + 1);
        for (name, input) in [
            ("A..South", "3/0"),
            ("Start", "3/7"),
            ("L-Up", "0/1/Lo"),
            ("R-Trigger", "0/2/Hi"),
            ("Pad.Right", "1/0/Hi"),
        ] {
            let binding = (name, format!("030081b85e0400008e02000014010000/0/{input}"));
            assert!(bindings.contains(&binding), "{binding:?} in {bindings:?}");
        }
    }

    #[test]
    fn a_mouse_is_not_a_gamepad() {
        assert!(device("70000 0 0 0 0").is_none());
    }
}
