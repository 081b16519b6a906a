//! Which key works which part of the controller, for players and scripts alike.

/// A button of the controller, or a direction of its stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    /// What scripts call it.
    pub name: &'static str,
    /// Its place in ares's settings.
    pub(crate) setting: &'static str,
    pub(crate) key: Key,
}

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    /// Its place in the list of ares's X11 keyboard driver.
    index: u8,
    /// X11's name for it.
    pub keysym: u32,
}

const fn letter(letter: u8) -> Key {
    Key { index: 35 + (letter - b'a'), keysym: letter as u32 }
}

const fn control(name: &'static str, setting: &'static str, key: Key) -> Control {
    Control { name, setting, key }
}

/// [`Control::ALL`], as a player reads it.
pub(crate) const KEYBOARD_HELP: &str = "  Stick  arrow keys    A  X        C buttons  I J K L
  Start  Return        B  Z        D-pad      W A S D
  L, R   Q, E          Z  Space";

impl Control {
    /// Every control.
    pub const ALL: [Self; 18] = [
        control("Up", "L-Up", Key { index: 84, keysym: 0xFF52 }),
        control("Down", "L-Down", Key { index: 85, keysym: 0xFF54 }),
        control("Left", "L-Left", Key { index: 86, keysym: 0xFF51 }),
        control("Right", "L-Right", Key { index: 87, keysym: 0xFF53 }),
        control("A", "A..South", letter(b'x')),
        control("B", "X..West", letter(b'z')),
        control("Z", "R-Trigger", Key { index: 90, keysym: 0x20 }),
        control("Start", "Start", Key { index: 89, keysym: 0xFF0D }),
        control("L", "L-Bumper", letter(b'q')),
        control("R", "R-Bumper", letter(b'e')),
        control("C-Up", "R-Up", letter(b'i')),
        control("C-Down", "R-Down", letter(b'k')),
        control("C-Left", "R-Left", letter(b'j')),
        control("C-Right", "R-Right", letter(b'l')),
        control("D-Up", "Pad.Up", letter(b'w')),
        control("D-Down", "Pad.Down", letter(b's')),
        control("D-Left", "Pad.Left", letter(b'a')),
        control("D-Right", "Pad.Right", letter(b'd')),
    ];

    /// Its key, as ares writes a binding: device, group and index.
    pub(crate) fn key_binding(self) -> String {
        format!("0x1/0/{}", self.key.index)
    }
}
