//! The game's tunes, effects and drones, in the order that the bank holds them.

use updraft_mixer::{DroneId, EffectId, TuneId};

/// Declares the sounds of one sort, each with its name in the sources.
macro_rules! sounds {
    ($(#[$about:meta])* $sort:ident as $id:ident: $($sound:ident = $name:literal),* $(,)?) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $sort {
            $(#[doc = concat!("`", $name, "`.")] $sound),*
        }

        impl $sort {
            /// All of them with their names, in the bank's order.
            pub const NAMED: [(&str, Self); [$($name),*].len()] = [$(($name, Self::$sound)),*];
        }

        impl From<$sort> for $id {
            #[inline]
            fn from(sound: $sort) -> Self {
                Self(sound as u8)
            }
        }
    };
}

sounds! {
    /// A score in `assets/sound/tunes`.
    Tune as TuneId:
    Title = "title", Gyrocopter = "gyrocopter", Glider = "glider", Belt = "belt",
    Skydiver = "skydiver", Wings = "wings", Boots = "boots", March = "march",
    Halcyon = "halcyon", Sirocco = "sirocco", Frostholm = "frostholm", Cinder = "cinder",
    Giant = "giant",
    Gold = "gold", Silver = "silver", Bronze = "bronze", NoMedal = "no-medal",
}

sounds! {
    /// A sound that runs its course, from `assets/sound/effects.toml`.
    Effect as EffectId:
    Move = "move", Adjust = "adjust", Choose = "choose", Back = "back", Refuse = "refuse",
    Tally = "tally", Pause = "pause",
    EngineStart = "engine-start", EngineDies = "engine-dies", Backfire = "backfire",
    FuelLow = "fuel-low", FuelEmpty = "fuel-empty", Refuel = "refuel",
    Touchdown = "touchdown", Thud = "thud", Knock = "knock", Tumble = "tumble", Crash = "crash",
    Splash = "splash", Ring = "ring", Miss = "miss", Success = "success", Shutter = "shutter",
    Missile = "missile", Pop = "pop", Canopy = "canopy", Perch = "perch", Boing = "boing",
    Cannon = "cannon", Impact = "impact", Clang = "clang", Explosion = "explosion",
    Ignite = "ignite", Solved = "solved", Turn = "turn",
    Ripcord = "ripcord", Count = "count", Formation = "formation", Flap = "flap",
    Squash = "squash", Leap = "leap", Flop = "flop", Change = "change",
    Horn = "horn", SteamWhistle = "steam-whistle", Foghorn = "foghorn", Bell = "bell",
    Gong = "gong", Bleat = "bleat", Bellow = "bellow", Cry = "cry", Chirp = "chirp", Bark = "bark",
    Cheer = "cheer", Rumble = "rumble", Hiss = "hiss", Whirr = "whirr", Bang = "bang",
    Leaves = "leaves", Stomp = "stomp", Klaxon = "klaxon",
    PipJoy = "pip-joy", PipFright = "pip-fright", PipDaze = "pip-daze",
    SukiJoy = "suki-joy", SukiFright = "suki-fright", SukiDaze = "suki-daze",
    MarloJoy = "marlo-joy", MarloFright = "marlo-fright", MarloDaze = "marlo-daze",
    JunoJoy = "juno-joy", JunoFright = "juno-fright", JunoDaze = "juno-daze",
    BrunoJoy = "bruno-joy", BrunoFright = "bruno-fright", BrunoDaze = "bruno-daze",
    OdaJoy = "oda-joy", OdaFright = "oda-fright", OdaDaze = "oda-daze",
}

sounds! {
    /// An instrument that the game holds on, and whose pitch and level it steers.
    Drone as DroneId:
    Engine = "engine", Rotor = "rotor", WindLeft = "wind-left", WindRight = "wind-right",
    Tarmac = "tarmac", Turf = "turf", Variometer = "variometer", Stall = "stall",
    Whistle = "whistle", Traverse = "traverse", Meter = "meter", Fire = "fire", Rain = "rain",
    Jets = "jets", Cloth = "cloth", Waterfall = "waterfall",
}
