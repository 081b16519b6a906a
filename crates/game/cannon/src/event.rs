//! What happens in a cannon game, for the ear and the eye.

use updraft_input::Click;
use updraft_island::life::Actor;
use updraft_math::Vec3;

/// What a shot ended on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Struck {
    /// The ground, or a building.
    Land,
    /// The sea.
    Water,
    /// A target, or a rival's gun.
    Target,
    /// A target that it had too little energy for.
    Armour,
}

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "`at_m` is where, and `heft` runs from 0 for light to 1 for heavy")]
pub enum Event {
    /// A panel answered a press.
    Click(Click),
    /// The computer found a solution.
    Solved,
    /// The gun would not fire.
    Refused,
    /// A shell was fired.
    Fired { at_m: Vec3, heft: f32 },
    /// The pilot was fired.
    PilotFired { at_m: Vec3 },
    /// A shot ended.
    Impact { at_m: Vec3, on: Struck, heft: f32 },
    /// A target or a gun blew up.
    Destroyed { at_m: Vec3 },
    /// A shot stirred one of the island's actors.
    Stirred(Actor),
    /// The giant has drawn back its arm.
    Boulder,
    /// A beacon caught fire.
    BeaconLit { at_m: Vec3 },
    /// A shot at a bullseye was judged, out of 25.
    Scored { points: u8 },
    /// A duellist's turn began.
    Turn,
    /// Skyshot's flight begins.
    GliderOpened,
    /// The game is over, and won if it has earned a medal.
    Finished { won: bool },
}

/// What a [`Burst`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BurstKind {
    /// A gun's flash and smoke.
    Muzzle,
    /// Earth thrown up.
    Dust,
    /// Water thrown up.
    Splash,
    /// Fire, soot and wreckage.
    Blast,
    /// A shell that bounced off.
    Sparks,
    /// A pilot in a bullseye.
    Confetti,
}

/// A cloud of smoke and debris. Its whole life follows from these, so nothing is stepped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    /// What it is of.
    pub kind: BurstKind,
    /// Where it began.
    pub at_m: Vec3,
    /// The unit vector that it is thrown along.
    pub way: Vec3,
    /// About how far it reaches.
    pub size_m: f32,
    /// When it began.
    pub time_s: f32,
}
