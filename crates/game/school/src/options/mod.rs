//! The player's settings. Each is one row of the table below.

mod row;

use updraft_autopilot::Assists;
use updraft_input::{Button, Calibration, Curve, DEAD_ZONES, DEFAULT_DEAD_ZONE, Layout, Travel};
use updraft_rumble::{Pulses, Strength};
use updraft_save::OptionBits;
use updraft_wording::Units;

use self::row::{Choices, Row, Slider, Value, lie_end_to_end, options};
pub(crate) use self::row::{Group, Move};
use crate::rewards::Reward;

/// Off or on, with the same help for both.
macro_rules! switch {
    ($help:literal) => {
        Choices(&[(false, "Off", $help), (true, "On", $help)])
    };
}

const fn binding(button: Button) -> (Option<Button>, &'static str, &'static str) {
    (Some(button), button.name(), "If it is in use, the two change places")
}

const BINDINGS: Choices<Option<Button>> = Choices(&[
    (None, "Usual", "The button set in Controls"),
    binding(Button::A),
    binding(Button::B),
    binding(Button::Z),
    binding(Button::R),
    binding(Button::L),
    binding(Button::Up),
    binding(Button::Down),
    binding(Button::Left),
    binding(Button::Right),
    binding(Button::CUp),
    binding(Button::CDown),
    binding(Button::CLeft),
    binding(Button::CRight),
]);

// Menus list the rows in this order. Saves depend on the bits: a new row takes the next free ones.
options! {
    /// How the stick becomes bank and pitch.
    Curve, curve: Curve = Curve::default(), bits 59..61, Controls, "Stick curve", Choices(&[
        (Curve::Classic, "Classic", "Fine near the centre, sharp at the rim"),
        (Curve::Gentle, "Gentle", "The bank follows the stick evenly"),
        (Curve::Digital, "Digital", "For keyboards: longer taps turn more"),
    ]);
    /// Forward raises the nose.
    InvertPitch, invert_pitch: bool = false, bits 49..50, Controls, "Invert pitch", Choices(&[
        (false, "Off", "Push forward to dive"),
        (true, "On", "Push forward to climb"),
    ]);
    /// Counts either side of the stick's centre that mean nothing.
    DeadZone, dead_zone: u8 = DEFAULT_DEAD_ZONE, bits 54..59, Controls, "Dead zone",
        Slider(*DEAD_ZONES.end(), "Raise it if the craft drifts");
    /// Which button does what.
    Layout, layout: Layout = Layout::default(), bits 61..63, Controls, "Buttons", Choices(&[
        (Layout::Standard, "Standard", "A more power, B less, Z aim, R view"),
        (Layout::Swapped, "Swapped", "B more power, A less, Z aim, R view"),
        (Layout::Shoulder, "Shoulder", "A more power, B less, R aim, Z view"),
        (Layout::LeftHanded, "Left-handed", "D-pad for power, Z aim, L view"),
    ]);
    /// How strongly a flight is felt.
    Rumble, rumble: RumbleLevel = RumbleLevel::Normal, bits 63..65, Controls, "Rumble", Choices(&[
        (RumbleLevel::Off, "Off", "No rumble in flight"),
        (RumbleLevel::Weak, "Weak", "Half strength, kind to the batteries"),
        (RumbleLevel::Normal, "Normal", "Feel the engine, the air and landings"),
        (RumbleLevel::Strong, "Strong", "Everything shakes harder"),
    ]);
    /// How finely the motor is switched.
    LongPulses, pulses: Pulses = Pulses::Short, bits 50..51, Controls, "Long pulses", Choices(&[
        (Pulses::Short, "Off", "Smoothest on a real Rumble Pak"),
        (Pulses::Long, "On", "For modern pads on an emulator"),
    ]);

    /// How loud the music is.
    Music, music: Volume = Volume(8), bits 67..71, SoundAndPicture, "Music",
        Slider(Volume::MOST, "How loud the tunes are");
    /// How loud everything else is.
    Effects, effects: Volume = Volume(8), bits 71..75, SoundAndPicture, "Effects",
        Slider(Volume::MOST, "How loud everything else is");
    /// The picture is squeezed, for a 16:9 television to stretch.
    Widescreen, widescreen: bool = false, bits 51..52, SoundAndPicture, "Picture", Choices(&[
        (false, "4:3", "For a classic television"),
        (true, "16:9", "Set the television to stretch it"),
    ]);
    /// How much of the instruments shows.
    Hud, hud: Hud = Hud::Full, bits 95..97, SoundAndPicture, "Instruments",
        Choices(&[
            (Hud::Full, "Full", "Every dial and gauge"),
            (Hud::Small, "Small", "No dial and no radar"),
            (Hud::Off, "Off", "Only the sight"),
        ]);
    /// What the instruments read in.
    Units, units: Units = Units::Metric, bits 75..76, SoundAndPicture, "Units", Choices(&[
        (Units::Metric, "Metric", "Kilometres an hour and metres"),
        (Units::Imperial, "Imperial", "Miles an hour and feet"),
    ]);
    /// Advice is given in flight.
    Hints, hints: bool = true, bits 53..54, SoundAndPicture, "Hints", Choices(&[
        (false, "Off", "Only news and warnings"),
        (true, "On", "Advice while you fly"),
    ]);
    /// The time that each processor takes is shown.
    FrameMeter, frame_meter: bool = false, bits 52..53, SoundAndPicture, "Frame meter", Choices(&[
        (false, "Off", "Show how hard the console works"),
        (true, "On", "CPU, RSP and RDP time each frame"),
    ]);

    /// The button for more power, in place of the layout's.
    MoreButton, more_button: Option<Button> = None, bits 76..80, Buttons, "More power",
        BINDINGS;
    /// The button for less power, in place of the layout's.
    LessButton, less_button: Option<Button> = None, bits 80..84, Buttons, "Less power",
        BINDINGS;
    /// The button that aims, in place of the layout's.
    AimButton, aim_button: Option<Button> = None, bits 84..88, Buttons, "Aim",
        BINDINGS;
    /// The button that changes the view, in place of the layout's.
    ViewButton, view_button: Option<Button> = None, bits 88..92, Buttons, "View",
        BINDINGS;

    /// An assist: flies level when you let go.
    HoldHeight, holds_height: bool = false, bits 92..93, Assists, "Hold height",
        switch!("Flies level when you let go");
    /// An assist: ends a turn when you let go.
    StopTurn, stops_turn: bool = false, bits 93..94, Assists, "Stop the turn",
        switch!("Ends a turn when you let go");
    /// An assist: keeps to the slope when you let go.
    SteadyApproach, steadies_approach: bool = false, bits 94..95, Assists, "Steady approach",
        switch!("Keeps to the slope when you let go");

    /// The craft's colours.
    Livery, livery: Option<Reward> = None, bits 97..100, Hangar, "Livery",
        Choices(&[
            (None, "Own", "Your pilot's own colours"),
            (Some(Reward::Postal), "Postal", "Red, white and blue"),
            (Some(Reward::Tiger), "Tiger", "Orange and black"),
            (Some(Reward::Midnight), "Midnight", "Dark blue and silver"),
            (Some(Reward::Golden), "Golden", "For a pilot with nothing to prove"),
        ]);
    /// What the craft trails.
    Smoke, smoke: Option<Reward> = None, bits 100..102, Hangar, "Smoke",
        Choices(&[
            (None, "None", "Leave no trace"),
            (Some(Reward::WhiteSmoke), "White", "Sign your name on the sky"),
            (Some(Reward::RedSmoke), "Red", "As at an air show"),
            (Some(Reward::RainbowSmoke), "Rainbow", "Every colour in turn"),
        ]);
    /// The time of day at which scored tasks are flown.
    Hour, hour: Option<Reward> = None, bits 102..104, Hangar, "Task time",
        Choices(&[
            (None, "As set", "Each task at its own hour"),
            (Some(Reward::Dusk), "Dusk", "Fly every task at dusk"),
            (Some(Reward::Night), "Night", "Fly every task by night"),
        ]);
    /// Something silly.
    Prank, prank: Option<Reward> = None, bits 104..106, Hangar, "Extra",
        Choices(&[
            (None, "None", "A sensible pilot"),
            (Some(Reward::BigHead), "Big head", "Success has gone to it"),
            (Some(Reward::Helium), "Helium", "The pilot squeaks"),
            (Some(Reward::Pinhead), "Tiny head", "Less to bump"),
        ]);

    /// Whose ghost to race.
    Ghost, rival: Rival = Rival::Best, bits 65..67, Briefing, "Ghost", Choices(&[
        (Rival::None, "No ghost", "Fly alone"),
        (Rival::Best, "Own ghost", "Race your best since switching on"),
        (Rival::Instructor, "Pro ghost", "Race the instructor's ghost"),
    ]);
}

/// A save's first bit says whether the stick is calibrated, and these start the bytes that say how.
const TRAVEL_BITS: [u8; 6] = [1, 9, 17, 25, 33, 41];
const _: () = assert!(
    lie_end_to_end(Setting::ROWS, TRAVEL_BITS[5] + 8),
    "an option's bits must start where another's end, and fit in the save"
);

impl Options {
    /// Which button does what, with the player's own choices.
    pub fn bindings(&self) -> Layout {
        self.layout.with([self.more_button, self.less_button, self.aim_button, self.view_button])
    }

    /// Which assists are on.
    pub fn assists(&self) -> Assists {
        Assists {
            height: self.holds_height,
            turn: self.stops_turn,
            approach: self.steadies_approach,
        }
    }

    /// The reward that an option of the hangar is set to, whether or not it has been earned.
    pub(crate) fn reward(&self, setting: Setting) -> Option<Reward> {
        let rows = [
            (Setting::Livery, self.livery),
            (Setting::Smoke, self.smoke),
            (Setting::Hour, self.hour),
            (Setting::Prank, self.prank),
        ];
        rows.into_iter().find(|row| row.0 == setting)?.1
    }

    /// What a save holds, and the default of any option that it lacks.
    pub fn load(saved: &OptionBits) -> Self {
        let mut options = Self::default();
        for setting in Setting::ALL {
            if let Some(number) = saved.get(setting.row().bits.clone()) {
                setting.apply(&mut options, Move::To(number));
            }
        }
        if saved.get(0..1) == Some(1) {
            let bytes = TRAVEL_BITS.map(|bit| saved.get(bit..bit + 8).unwrap_or(0));
            let travel = |start: usize| Travel {
                centre: bytes[start].cast_signed(),
                below: bytes[start + 1],
                above: bytes[start + 2],
            };
            options.calibration = Some(Calibration { x: travel(0), y: travel(3) });
        }
        options
    }

    /// Puts them into a save, and leaves alone any that a later release has added.
    pub fn store(mut self, saved: &mut OptionBits) {
        for setting in Setting::ALL {
            saved.set(setting.row().bits.clone(), setting.apply(&mut self, Move::By(0)).number);
        }
        saved.set(0..1, self.calibration.is_some().into());
        let Calibration { x, y } = self.calibration.unwrap_or_default();
        let bytes = [x, y].map(|it| [it.centre.cast_unsigned(), it.below, it.above]);
        for (&bit, &byte) in TRAVEL_BITS.iter().zip(bytes.as_flattened()) {
            saved.set(bit..bit + 8, byte);
        }
    }
}

/// How much of a flight's instruments shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hud {
    /// All of them.
    Full,
    /// All but the dial and the radar.
    Small,
    /// Only the sight.
    Off,
}

/// How strongly a flight is felt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RumbleLevel {
    /// Not at all. The motor test still works.
    Off,
    /// Half of normal.
    Weak,
    /// As designed.
    Normal,
    /// Half as much again.
    Strong,
}

impl RumbleLevel {
    pub(crate) fn scale(self, strength: Strength) -> Strength {
        let halves = match self {
            Self::Off => 0,
            Self::Weak => 1,
            Self::Normal => 2,
            Self::Strong => 3,
        };
        strength.scaled(halves, 2)
    }
}

/// How loud something is, in even steps for the ear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volume(u8);

impl Volume {
    /// The number of the loudest step.
    pub const MOST: u8 = 10;

    /// From 0, which is silent, to [`Volume::MOST`].
    pub fn level(self) -> u8 {
        self.0
    }
}

impl From<u8> for Volume {
    fn from(level: u8) -> Self {
        Self(level.min(Self::MOST))
    }
}

impl From<Volume> for u8 {
    fn from(volume: Volume) -> Self {
        volume.0
    }
}

/// Whose ghost flies beside the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    /// Nobody's.
    None,
    /// The player's best flight of the task since switching on.
    Best,
    /// The autopilot's.
    Instructor,
}
