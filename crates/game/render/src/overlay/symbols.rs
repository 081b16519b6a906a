//! How the things that a task asks for are drawn.

use updraft_canvas::Ink;
use updraft_flight::Symbol;
use updraft_formats::overlay::Icon;

const TARGET: Ink = Ink { fill: [255, 240, 224], outline: [200, 24, 24] };
const RING: Ink = Ink { fill: [255, 224, 56], outline: [152, 40, 8] };

/// A symbol's icon, and its own colours.
pub fn look(symbol: Symbol) -> (Icon, Ink) {
    match symbol {
        Symbol::Ring => (Icon::Ring, RING),
        Symbol::Board => (Icon::Target, TARGET),
        Symbol::Balloon => (Icon::Balloon, TARGET),
        Symbol::Camera => (Icon::Camera, Ink::WHITE),
        Symbol::Perch => (Icon::Pad, RING),
        Symbol::Ball => (Icon::Ball, TARGET),
        Symbol::Goal => (Icon::Target, RING),
        Symbol::Formation => (Icon::Formation, RING),
        Symbol::Star => (Icon::Star, Ink::YELLOW),
        Symbol::Cog => (Icon::Cog, TARGET),
        Symbol::Fire => (Icon::Flame, Ink::ORANGE),
        Symbol::Water => (Icon::Water, Ink::SKY),
        Symbol::Climber => (Icon::Formation, TARGET),
        Symbol::Refuge => (Icon::Plus, Ink::GREEN),
        Symbol::Parcel => (Icon::Parcel, RING),
        Symbol::Rival => (Icon::Craft, TARGET),
    }
}

/// The same on a map where its kind are too crowded for their icons.
pub fn small_look(symbol: Symbol) -> (Icon, Ink) {
    match symbol {
        Symbol::Ring => (Icon::Blip, Ink::YELLOW),
        Symbol::Perch => (Icon::BlipPlace, Ink::YELLOW),
        Symbol::Board | Symbol::Balloon | Symbol::Fire => (Icon::BlipAbove, Ink::RED),
        Symbol::Camera
        | Symbol::Ball
        | Symbol::Goal
        | Symbol::Formation
        | Symbol::Star
        | Symbol::Cog
        | Symbol::Water
        | Symbol::Climber
        | Symbol::Refuge
        | Symbol::Parcel
        | Symbol::Rival => look(symbol),
    }
}

/// Whether it is a sight that is made for from afar, and so stays on the radar's rim.
pub fn is_landmark(symbol: Symbol) -> bool {
    match symbol {
        Symbol::Camera
        | Symbol::Ball
        | Symbol::Goal
        | Symbol::Cog
        | Symbol::Water
        | Symbol::Climber
        | Symbol::Refuge
        | Symbol::Rival => true,
        Symbol::Ring
        | Symbol::Board
        | Symbol::Balloon
        | Symbol::Perch
        | Symbol::Formation
        | Symbol::Fire
        | Symbol::Parcel
        | Symbol::Star => false,
    }
}
