//! The game's icons and pictures, in the order that the baked art holds them.

use updraft_canvas::art::Button;
use updraft_canvas::{IconId, PictureId};

/// Declares an enum whose values each have a source under `assets/overlay`.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident as $id:ident { $($value:ident = $source:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = concat!("`", $source, "`")] $value,)*
        }

        impl $name {
            /// The name of each value's source, in order.
            pub const SOURCES: &[&str] = &[$($source),*];
        }

        impl From<$name> for $id {
            #[inline]
            fn from(value: $name) -> Self {
                Self(value as u8)
            }
        }
    };
}

named! {
    /// A grey drawing that takes its colours when drawn. Neighbours here share a sheet.
    Icon as IconId {
        Radar = "radar",
        Blip = "blip",
        BlipAbove = "blip-above",
        BlipBelow = "blip-below",
        BlipPlace = "blip-place",
        BlipThermal = "blip-thermal",
        BlipSink = "blip-sink",
        BlipFuel = "blip-fuel",
        North = "north",
        Wind = "wind",
        Dial = "dial",
        Needle = "needle",
        Band = "band",
        Arrow = "arrow",
        Marker = "marker",
        Clock = "clock",
        Ring = "ring",
        Runway = "runway",
        Sink = "sink",
        Power = "power",
        Fuel = "fuel",
        Ground = "ground",
        Bar = "bar",
        Column = "column",
        Pill = "pill",
        Previous = "previous",
        Next = "next",
        Dot = "dot",
        Thermal = "thermal",
        Pad = "pad",
        Camera = "camera",
        Target = "target",
        Balloon = "balloon",
        Sight = "sight",
        Frame = "frame",
        Lock = "lock",
        Craft = "craft",
        SmallMedal = "small-medal",
        Star = "star",
        Controller = "controller",
        Medal = "medal",
        Ribbon = "ribbon",
        Postmark = "postmark",
        Quadrant = "quadrant",
        Degree = "degree",
        Shell = "shell",
        Flame = "flame",
        Cross = "cross",
        Rose = "rose",
        Square = "square",
        Triangle = "triangle",
        Plus = "plus",
        Ghost = "ghost",
        Ball = "ball",
        Formation = "formation",
        Cog = "cog",
        Water = "water",
        Parcel = "parcel",
    }
}

named! {
    /// A drawing in full colour.
    Picture as PictureId {
        Logo = "logo",
        Wren = "wren",
        Joy = "joy",
        Fright = "fright",
        Daze = "daze",
        ButtonA = "button-a",
        ButtonB = "button-b",
        ButtonZ = "button-z",
        ButtonStart = "button-start",
        Stick = "stick",
        ButtonR = "button-r",
        ButtonC = "button-c",
        Pip = "pip",
        Suki = "suki",
        Marlo = "marlo",
        Juno = "juno",
        Bruno = "bruno",
        Oda = "oda",
        Gyrocopter = "gyrocopter",
        Glider = "glider",
        Belt = "belt",
        Skydiver = "skydiver",
        Wings = "wings",
        Boots = "boots",
        Relay = "relay",
        Cannon = "cannon",
        Island = "island",
    }
}

impl From<Button> for Picture {
    fn from(button: Button) -> Self {
        match button {
            Button::A => Self::ButtonA,
            Button::B => Self::ButtonB,
            Button::Z => Self::ButtonZ,
            Button::Start => Self::ButtonStart,
            Button::Stick => Self::Stick,
        }
    }
}
