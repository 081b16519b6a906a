//! What a row of the options' table is made of, and all that is made from the table.

use core::ops::Range;

/// The menu that lists an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Controls,
    SoundAndPicture,
    Buttons,
    Assists,
    Hangar,
    Briefing,
}

/// The parts of a row that are the same for every type of value.
#[derive(Debug)]
pub(crate) struct Row {
    pub bits: Range<u8>,
    pub group: Group,
    pub label: &'static str,
}

/// How to move an option among its values.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Move {
    /// To the next for 1 and to the previous for −1.
    By(i8),
    /// To the one with this number, or else the last.
    To(u8),
}

/// The value that an option has after a [`Move`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    /// What a save holds.
    pub number: u8,
    pub name: &'static str,
    pub help: &'static str,
}

/// Values that go round, each with its name and its help. A save holds a value's place among them,
/// so they may only grow at the end.
pub(super) struct Choices<T: 'static>(pub &'static [(T, &'static str, &'static str)]);

impl<T: Copy + PartialEq> Choices<T> {
    pub const fn count(&self) -> usize {
        self.0.len()
    }

    pub fn apply(&self, field: &mut T, movement: Move) -> Value {
        let place = self.0.iter().position(|choice| choice.0 == *field).unwrap_or(0);
        let number = turn(place, self.count(), movement);
        let (chosen, name, help) = self.0[usize::from(number)];
        *field = chosen;
        Value { number, name, help }
    }
}

/// Out of line, so that it is not repeated for each type of value.
#[inline(never)]
fn turn(place: usize, count: usize, movement: Move) -> u8 {
    let place = match movement {
        Move::By(by) => (place + count).wrapping_add_signed(by.into()) % count,
        Move::To(number) => usize::from(number).min(count - 1),
    };
    place.to_le_bytes()[0]
}

/// A number from 0 that stops at its ends: the greatest, and the help.
pub(super) struct Slider(pub u8, pub &'static str);

impl Slider {
    const NAMES: &[&str] = &[
        "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16",
        "17", "18", "19", "20",
    ];

    pub const fn count(&self) -> usize {
        assert!((self.0 as usize) < Self::NAMES.len(), "a slider has more numbers than names");
        self.0 as usize + 1
    }

    pub fn apply<T: Copy + From<u8> + Into<u8>>(&self, field: &mut T, movement: Move) -> Value {
        let wanted = match movement {
            Move::By(by) => (*field).into().saturating_add_signed(by),
            Move::To(number) => number,
        };
        let number = wanted.min(self.0);
        *field = number.into();
        Value { number, name: Self::NAMES[usize::from(number)], help: self.1 }
    }
}

/// Whether the rows take each bit from `next_bit` on once, with no gap. In a gap, an option that
/// was added later would find zeros in earlier saves, and not get its default.
pub(super) const fn lie_end_to_end(rows: &[Row], mut next_bit: u8) -> bool {
    let (mut placed, mut index) = (0, 0);
    while index < rows.len() {
        let bits = &rows[index].bits;
        if bits.start == next_bit && bits.end > next_bit {
            (next_bit, placed, index) = (bits.end, placed + 1, 0);
        } else {
            index += 1;
        }
    }
    placed == rows.len() && next_bit <= updraft_save::OptionBits::ROOM_BITS
}

/// Makes `Options`, its default and `Setting` from rows of this form:
///
/// `Setting, field: Type = default, bits first..end, Group, "Label", values;`
macro_rules! options {
    ($(
        $(#[$doc:meta])*
        $setting:ident, $field:ident: $type:ty = $default:expr,
        bits $bits:expr, $group:ident, $label:literal, $values:expr;
    )*) => {
        /// What the options screens set. Plain data.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Options {
            /// The stick's travel, if the player has measured it. It has a screen, and not a row.
            pub calibration: Option<Calibration>,
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Default for Options {
            fn default() -> Self {
                Self { calibration: None, $($field: $default,)* }
            }
        }

        /// Names a row.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Setting {
            $($setting,)*
        }

        impl Setting {
            pub const ALL: &[Self] = &[$(Self::$setting,)*];
            const ROWS: &[Row] = &[$(Row { bits: $bits, group: Group::$group, label: $label },)*];

            pub const fn row(self) -> &'static Row {
                &Self::ROWS[self as usize]
            }

            #[inline(never)]
            pub fn apply(self, options: &mut Options, movement: Move) -> Value {
                match self {
                    $(Self::$setting => const { $values }.apply(&mut options.$field, movement),)*
                }
            }
        }

        $(const _: () = {
            let width = $bits.end - $bits.start;
            let fits = width <= 8 && $values.count() <= 1 << width;
            assert!(fits, concat!($label, " needs enough bits for its values, and at most 8"));
        };)*
    };
}
pub(super) use options;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_may_be_in_any_order_but_not_shared_skipped_or_beyond_the_save() {
        let lie = |all: [Range<u8>; 2]| {
            lie_end_to_end(&all.map(|bits| Row { bits, group: Group::Controls, label: "" }), 4)
        };
        assert!(lie([6..9, 4..6]));
        for wrong in [[4..6, 5..9], [4..6, 4..6], [4..6, 7..9], [3..6, 6..9], [4..6, 6..185]] {
            assert!(!lie(wrong.clone()), "{wrong:?}");
        }
    }
}
