//! Which key works which part of the controller, for players and scripts alike.

use std::ops::RangeInclusive;

use updraft_rumble::Port;

/// A button of the controller, or a direction of its stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    /// What scripts call it.
    pub name: &'static str,
    /// Its place in ares's settings.
    pub(crate) setting: &'static str,
    key: Key,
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

    /// Its key on a controller.
    pub(crate) fn key_on(self, port: Port) -> Key {
        let row = Self::ALL.iter().position(|&it| it == self).unwrap_or_default();
        match (port as usize).checked_sub(1) {
            None => self.key,
            Some(guest) => guests_keys().nth(guest * Self::ALL.len() + row).unwrap_or(self.key),
        }
    }
}

impl Key {
    /// As ares writes a binding: device, group and index.
    pub fn binding(self) -> String {
        format!("0x1/0/{}", self.index)
    }
}

/// Keys for a script's other three controllers: all that neither the first nor ares's menus use.
fn guests_keys() -> impl Iterator<Item = Key> {
    let run = |index: u8, keysyms: RangeInclusive<u32>| (index..).zip(keysyms);
    let functions = run(1, 0xFFBE..=0xFFC6).chain(run(11, 0xFFC8..=0xFFC9));
    let digits = run(16, 0x30..=0x39);
    let marks = [15, 26, 27].into_iter().chain(61..).zip(b"`-=[]\\;',./".map(u32::from));
    // Backspace, Insert, Delete, Home, End, the two page keys, and Tab.
    let editing = (28..35).chain([88]);
    let editing = editing.zip([0xFF08, 0xFF63, 0xFFFF, 0xFF50, 0xFF57, 0xFF55, 0xFF56, 0xFF09]);
    let others = functions.chain(digits).chain(marks).chain(editing);
    (b'a'..=b'z')
        .map(letter)
        .filter(|&key| Control::ALL.iter().all(|it| it.key != key))
        .chain(others.map(|(index, keysym)| Key { index, keysym }))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_control_of_every_controller_has_a_key_of_its_own() {
        let keys = Port::ALL.into_iter().flat_map(|port| Control::ALL.map(|it| it.key_on(port)));
        let (indices, keysyms): (BTreeSet<_>, BTreeSet<_>) =
            keys.map(|key| (key.index, key.keysym)).unzip();
        assert_eq!((indices.len(), keysyms.len()), (72, 72));
    }
}
