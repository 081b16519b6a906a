//! Menu items: what they say, and how the settings among them change.

use updraft_rumble::Pulses;

use crate::input::Curve;
use crate::options::{Options, RumbleLevel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Fly,
    Options,
    MotorTest,
    Resume,
    Retry,
    Quit,
    Stay,
    Leave,
    Title,
    Curve,
    InvertPitch,
    Rumble,
    LongPulses,
    Widescreen,
    FrameMeter,
    Calibrate,
}

/// One value of a setting, with its name and its help.
type Choice<T> = (T, &'static str, &'static str);

const CURVES: [Choice<Curve>; 3] = [
    (Curve::Classic, "Classic", "Fine near the centre, sharp at the rim"),
    (Curve::Gentle, "Gentle", "The bank follows the stick evenly"),
    (Curve::Digital, "Digital", "For keyboards: longer taps turn more"),
];
const INVERSIONS: [Choice<bool>; 2] =
    [(false, "Off", "Push forward to dive"), (true, "On", "Push forward to climb")];
const LEVELS: [Choice<RumbleLevel>; 4] = [
    (RumbleLevel::Off, "Off", "No rumble in flight"),
    (RumbleLevel::Weak, "Weak", "Half strength, kind to the batteries"),
    (RumbleLevel::Normal, "Normal", "Feel the engine, rings and landings"),
    (RumbleLevel::Strong, "Strong", "Everything shakes harder"),
];
const PULSES: [Choice<Pulses>; 2] = [
    (Pulses::Short, "Off", "Smoothest on a real Rumble Pak"),
    (Pulses::Long, "On", "For modern pads on an emulator"),
];
const SHAPES: [Choice<bool>; 2] = [
    (false, "4:3", "For a classic television"),
    (true, "16:9", "Set the television to stretch it"),
];
const METERS: [Choice<bool>; 2] = [
    (false, "Off", "Show how hard the console works"),
    (true, "On", "CPU, RSP and RDP time each frame"),
];

fn place<T: PartialEq>(choices: &[Choice<T>], value: &T) -> usize {
    choices.iter().position(|choice| choice.0 == *value).unwrap_or(0)
}

fn setting<T: PartialEq>(label: &'static str, choices: &[Choice<T>], value: T) -> MenuRow {
    let (_, name, help) = choices[place(choices, &value)];
    MenuRow { label, value: Some(name), help }
}

fn turn<T: Copy + PartialEq>(choices: &[Choice<T>], value: &mut T, forward: bool) {
    let by = if forward { 1 } else { choices.len() - 1 };
    *value = choices[(place(choices, value) + by) % choices.len()].0;
}

impl Item {
    pub fn row(self, options: Options) -> MenuRow {
        let action = |label, help| MenuRow { label, value: None, help };
        match self {
            Self::Fly => action("Fly", "Take the gyrocopter up"),
            Self::Options => action("Options", "Set up the stick and the rumble"),
            Self::MotorTest => action("Motor test", "Check controllers and Rumble Paks"),
            Self::Resume => action("Resume", "Carry on flying"),
            Self::Retry => action("Retry", "Fly this task from the start"),
            Self::Quit => action("Quit", "Leave this flight"),
            Self::Stay => action("No", "Go back to the pause menu"),
            Self::Leave => action("Yes", "This flight will not be scored"),
            Self::Title => action("Title", "Go back to the title"),
            Self::Calibrate => action("Calibrate stick", "For a worn or off-centre stick"),
            Self::Curve => setting("Stick curve", &CURVES, options.curve),
            Self::InvertPitch => setting("Invert pitch", &INVERSIONS, options.invert_pitch),
            Self::Rumble => setting("Rumble", &LEVELS, options.rumble),
            Self::LongPulses => setting("Long pulses", &PULSES, options.pulses),
            Self::Widescreen => setting("Picture", &SHAPES, options.widescreen),
            Self::FrameMeter => setting("Frame meter", &METERS, options.frame_meter),
        }
    }

    /// Moves to the next or the previous value, if this is a setting.
    pub fn adjust(self, options: &mut Options, forward: bool) {
        match self {
            Self::Curve => turn(&CURVES, &mut options.curve, forward),
            Self::InvertPitch => turn(&INVERSIONS, &mut options.invert_pitch, forward),
            Self::Rumble => turn(&LEVELS, &mut options.rumble, forward),
            Self::LongPulses => turn(&PULSES, &mut options.pulses, forward),
            Self::Widescreen => turn(&SHAPES, &mut options.widescreen, forward),
            Self::FrameMeter => turn(&METERS, &mut options.frame_meter, forward),
            _ => {}
        }
    }
}

/// One line of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MenuRow {
    /// What it is called.
    pub label: &'static str,
    /// For a setting, its present value, which left and right change.
    pub value: Option<&'static str>,
    /// One line to show while it is selected.
    pub help: &'static str,
}

/// A menu to draw. It has at least one row.
#[derive(Clone, Copy, Debug)]
pub struct Menu {
    pub(crate) items: &'static [Item],
    pub(crate) selected: usize,
    pub(crate) options: Options,
}

impl Menu {
    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = MenuRow> + Clone {
        self.items.iter().map(|item| item.row(self.options))
    }

    /// The index of the selected row.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// The selected row.
    pub fn selected_row(&self) -> MenuRow {
        self.items[self.selected].row(self.options)
    }
}
