//! What lives on an island: traffic, herds, flocks, people, and things that answer a shot.
//!
//! All of them are *actors*. A [`Troupe`] is one or more actors that share a model and a route, and
//! where each one is depends on the time alone. So nothing has to be stepped, and every attempt at a
//! task meets the same traffic.

use updraft_math::{Magnitude, Vec2, Vec3, nearest};
use updraft_pack::{Pieces, Span, named_list};
use zerocopy::big_endian::{F32, I16, U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::{Island, PROP_UNIT_M};

/// The most troupes on an island.
pub const MOST_TROUPES: u8 = 240;
/// The unit of the positions in an actor's model.
pub const ACTOR_UNIT_M: f32 = 1.0 / 256.0;
/// Life's clock starts again after this, to stay precise. Every lap fits it a whole number of times.
pub const LIFE_CYCLE_S: u32 = 3600;
/// A [`Troupe::pace`] is for one of this many parts of a second.
pub const TICKS_PER_S: u32 = 960;

named_list! {
    /// How an actor moves as it goes along, or as it stands.
    Gait {
        /// Not at all.
        Steady "steady",
        /// It bobs and rocks.
        Walk "walk",
        /// Its model bends up and down.
        Flap "flap",
        /// It rolls and pitches slowly, as on a swell.
        Sway "sway",
        /// It jumps out of the sea, again and again.
        Leap "leap",
        /// It bowls along, head over heels.
        Roll "roll",
        /// It turns about its nose.
        Turn "turn",
        /// It turns about the upright.
        Whirl "whirl",
        /// It leans into its bends.
        Bank "bank",
        /// It swings from side to side.
        Weave "weave",
    }
}

named_list! {
    /// What an actor does when it is stirred.
    Reaction {
        /// Nothing, but for its call and its plume.
        None "none",
        /// It runs from the cause, and then wanders back.
        Scatter "scatter",
        /// It jumps up and down.
        Hop "hop",
        /// It swings from its origin.
        Swing "swing",
        /// It spins: about its nose if that is its gait, and otherwise about the upright.
        Spin "spin",
        /// It falls over, and gets up again.
        Topple "topple",
        /// It is thrown high, and comes down where it was.
        Launch "launch",
        /// It comes up out of the ground or the sea, where it hides otherwise.
        Rise "rise",
        /// It runs along its route once. Otherwise it waits at the start.
        Run "run",
    }
}

named_list! {
    /// What an actor sounds like.
    Call {
        /// Nothing.
        None "none",
        /// A car's horn.
        Horn "horn",
        /// A steam whistle.
        Whistle "whistle",
        /// A ship's horn.
        Foghorn "foghorn",
        /// A church bell.
        Bell "bell",
        /// A gong.
        Gong "gong",
        /// A small beast.
        Bleat "bleat",
        /// A large one.
        Bellow "bellow",
        /// A large bird.
        Cry "cry",
        /// A small one, or a dolphin.
        Chirp "chirp",
        /// A dog or a seal.
        Bark "bark",
        /// People.
        Cheer "cheer",
        /// Falling rock or snow.
        Rumble "rumble",
        /// Steam or sand.
        Hiss "hiss",
        /// An engine, or something that spins.
        Whirr "whirr",
        /// A spring.
        Boing "boing",
        /// Fireworks.
        Bang "bang",
    }
}

named_list! {
    /// What a stirred actor throws up.
    Plume {
        /// Nothing.
        None "none",
        /// Water or steam.
        Spray "spray",
        /// Snow, which is wider.
        Snow "snow",
        /// Sand or earth.
        Dust "dust",
        /// Oil or smoke.
        Soot "soot",
        /// Lava.
        Fire "fire",
        /// Fireworks.
        Sparks "sparks",
    }
}

/// Where on the map a troupe may be, in whole metres. It is small, since every frame reads them all.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Haunt {
    /// The middle of a circle.
    pub centre_m: [I16; 2],
    /// Its radius, which no part of any of the actors leaves.
    pub reach_m: U16,
    /// From how far off one of them is worth drawing.
    pub range_m: U16,
}

impl Haunt {
    /// Whether a place is within a margin of it.
    #[inline]
    pub fn is_near(&self, [east_m, north_m]: [i32; 2], margin_m: i32) -> bool {
        let [x_m, y_m] = self.centre_m.map(|it| i32::from(it.get()));
        is_within([x_m - east_m, y_m - north_m], i32::from(self.reach_m.get()) + margin_m)
    }
}

#[inline]
fn is_within([east_m, north_m]: [i32; 2], range_m: i32) -> bool {
    // The first two tests keep the squares within 32 bits.
    east_m.abs() < range_m
        && north_m.abs() < range_m
        && east_m * east_m + north_m * north_m < range_m * range_m
}

/// A point that a route bends round, in [`PROP_UNIT_M`].
pub type RoutePoint = [I16; 3];

/// Actors that share a model and a route. A *phase* is a share of the route, with 2³² for all of it.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Troupe {
    /// The first actor's phase when the clock reads 0.
    pub start: U32,
    /// The phase that it gains in a tick. One that stands has none.
    pub pace: U32,
    /// The phase by which each of the others follows the one before.
    pub gap: U32,
    /// Where its route starts among the island's points.
    pub first_point: U16,
    /// How many legs the route has. Each bends round three points in a row.
    pub legs: U16,
    /// How many actors there are.
    pub count: u8,
    /// How far each may stray from the route.
    pub spread_m: u8,
    /// Bits such as [`Troupe::SOLID`].
    pub habits: U16,
    /// How far from the first actor's origin any part of it is, or of all that keep together.
    pub reach_m: U16,
    /// The same for one actor.
    pub radius_m: U16,
    /// The legs that it covers in a second.
    pub legs_per_s: F32,
    /// The first actor's model and the others', among the island's pieces of actors.
    pub models: [Pieces; 2],
    /// The middle of the box round one actor, in its own axes and [`PROP_UNIT_M`].
    pub middle: [I16; 3],
    /// Half the size of that box.
    pub half_size: [I16; 3],
    /// A [`Gait`].
    pub gait: u8,
    /// A [`Reaction`].
    pub reaction: u8,
    /// A [`Call`].
    pub call: u8,
    /// A [`Plume`].
    pub plume: u8,
    /// How long it stays stirred.
    pub stir_s: u8,
    /// How often it stirs by itself, or 0 for never.
    pub every_s: u8,
    /// How high its plume goes.
    pub plume_m: U16,
    /// How fast the air rises in that.
    pub lift_mps: U16,
    /// A craft that comes this near stirs it, unless this is 0.
    pub shy_m: U16,
    /// What the pilot who stirs it is told, in ASCII.
    pub news: Span,
}

impl Troupe {
    /// It stops craft and missiles, and can be stood on.
    pub const SOLID: u16 = 1;
    /// A shot stirs it.
    pub const HEEDS_SHOTS: u16 = 2;
    /// Its actors are spread along the route, and each is stirred by itself.
    pub const APART: u16 = 4;
    /// Those that stray from the route keep their feet on the land.
    pub const LANDBOUND: u16 = 8;
    /// It does not tilt on a slope.
    pub const UPRIGHT: u16 = 0x10;
    /// It leaves a wake.
    pub const WAKE: u16 = 0x20;
    /// Its route has two ends: it vanishes at one, and appears at the other.
    pub const ONE_WAY: u16 = 0x40;
    /// It shines in the dark.
    pub const GLOWS: u16 = 0x80;
    /// It is there only at night.
    pub const NOCTURNAL: u16 = 0x100;
    /// It calls now and then without being stirred.
    pub const NOISY: u16 = 0x200;

    /// Whether it has any of some habits.
    #[inline]
    pub fn has(&self, habits: u16) -> bool {
        self.habits.get() & habits != 0
    }

    /// How many of its actors have to be looked for. The rest keep near the first.
    #[inline]
    pub fn leaders(&self) -> u8 {
        if self.has(Self::APART) { self.count } else { 1 }
    }

    /// An actor's phase at a tick.
    #[inline]
    pub fn phase(&self, member: u8, ticks: u32) -> u32 {
        let ahead = self.start.get().wrapping_add(ticks.wrapping_mul(self.pace.get()));
        ahead.wrapping_sub(self.gap.get().wrapping_mul(member.into()))
    }

    /// The middle and half the size of the box round one actor, in its own axes.
    pub fn box_m(&self) -> [Vec3; 2] {
        [self.middle, self.half_size].map(metres)
    }
}

#[inline]
fn metres(units: [I16; 3]) -> Vec3 {
    Vec3::from(units.map(|it| f32::from(it.get()))) * PROP_UNIT_M
}

/// The tick at which life's clock reads `time_s`.
#[inline]
pub fn ticks(time_s: f32) -> u32 {
    nearest::<i32>(time_s * TICKS_PER_S as f32).cast_unsigned()
}

/// One actor of an island.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actor {
    /// Its troupe's index.
    pub troupe: u8,
    /// Its place in that, from 0.
    pub member: u8,
}

/// A place on a route, and which way the route goes there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stand {
    /// The actor's origin.
    pub place_m: Vec3,
    /// A leg's worth of the way ahead. It is never zero.
    pub way_m: Vec3,
    /// How much that changes in a leg.
    pub bend_m: Vec3,
}

impl Stand {
    /// The unit vector along which it faces on the map.
    pub fn forward(&self) -> Vec2 {
        self.way_m.truncate().direction_or(Vec2::Y)
    }
}

/// An island's actors, read in place.
#[derive(Clone, Copy, Debug)]
pub struct Life<'a> {
    /// One for each troupe.
    pub haunts: &'a [Haunt],
    /// The troupes.
    pub troupes: &'a [Troupe],
    points: &'a [RoutePoint],
}

impl<'a> Life<'a> {
    /// The life of these parts, which must belong together.
    pub fn new(haunts: &'a [Haunt], troupes: &'a [Troupe], points: &'a [RoutePoint]) -> Self {
        Self { haunts, troupes, points }
    }

    /// An actor's troupe.
    #[inline]
    pub fn troupe(&self, actor: Actor) -> &'a Troupe {
        &self.troupes[usize::from(actor.troupe)]
    }

    /// The leg that a phase is on, as the index of its first point, and how far along that it is.
    #[inline]
    fn leg(troupe: &Troupe, phase: u32) -> (usize, u32) {
        let legs = u64::from(phase) * u64::from(troupe.legs.get());
        let [a, b, c, d, e, f, g, h] = legs.to_be_bytes();
        let whole = u32::from_be_bytes([a, b, c, d]) as usize;
        (usize::from(troupe.first_point.get()) + whole, u32::from_be_bytes([e, f, g, h]))
    }

    /// Whether a phase of a troupe's route is about this near to a place. It is quick, and is out by
    /// up to half a leg, which [`Troupe::reach_m`] allows for.
    #[inline]
    pub fn is_near(&self, troupe: &Troupe, phase: u32, place_m: [i32; 2], range_m: i32) -> bool {
        let point = &self.points[Self::leg(troupe, phase).0 + 1];
        let offset_m = [0, 1].map(|axis| (i32::from(point[axis].get()) >> 3) - place_m[axis]);
        is_within(offset_m, range_m + i32::from(troupe.reach_m.get()))
    }

    /// Where a phase of a troupe's route is.
    #[inline(never)]
    pub fn stand_at(&self, troupe: &Troupe, phase: u32) -> Stand {
        let (first, along) = Self::leg(troupe, phase);
        let share = (along >> 8).cast_signed() as f32 * (1.0 / 16_777_216.0);
        let [from_m, by_m, to_m] = [0, 1, 2].map(|index| metres(self.points[first + index]));
        let (start_m, bend_m) = (by_m - from_m, from_m + to_m - by_m - by_m);
        let way_m = start_m + bend_m * share;
        Stand { place_m: (from_m + by_m + (start_m + way_m) * share) * 0.5, way_m, bend_m }
    }

    /// Where an actor's route has it when life's clock reads `time_s`.
    #[inline(never)]
    pub fn stand(&self, actor: Actor, time_s: f32) -> Stand {
        let troupe = self.troupe(actor);
        self.stand_at(troupe, troupe.phase(actor.member, ticks(time_s)))
    }

    /// The middle of the top of an actor's box, likewise.
    #[inline(never)]
    pub fn top_m(&self, actor: Actor, time_s: f32) -> Vec3 {
        let (stand, [middle_m, half_size_m]) =
            (self.stand(actor, time_s), self.troupe(actor).box_m());
        stand.place_m + (stand.forward() * middle_m.y).extend(middle_m.z + half_size_m.z)
    }
}

impl<'a> Island<'a> {
    /// What the pilot who stirs a troupe is told. It may be nothing.
    pub fn news(&self, troupe: &Troupe) -> &'a str {
        str::from_utf8(troupe.news.of(self.bytes)).unwrap_or_default()
    }

    /// The [`Span`]s of the pieces of an actor's model, within the island's close-up entry.
    pub fn model_of(&self, troupe: &Troupe, member: u8) -> &'a [Span] {
        let pieces = self.header.actor_pieces.records(self.bytes).unwrap_or_default();
        troupe.models[usize::from(member > 0)].of(pieces)
    }
}
