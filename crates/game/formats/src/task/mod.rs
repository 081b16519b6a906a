//! A baked task: the craft, the air, what to do, and what earns points.

mod adventure;
mod course;
mod craft;
mod playthings;
mod ring;
pub(crate) mod wire;

use heapless::{String, Vec};
pub use updraft_island::{Light, Sky};
use updraft_math::{Vec2, Vec3};
use updraft_pack::Damaged;
use updraft_sim::air::Weather;
pub use updraft_sim::skydiver::Pattern;

pub use self::adventure::{
    Delivery, Giant, MOST_CLIMBERS, MOST_DELIVERIES, MOST_FIRST_FIRES, MOST_RIVAL_POINTS, Rescue,
    Rival, Wildfire,
};
pub use self::course::{
    Action, Bearing, Cue, Deck, Figure, FuelZone, Hint, Motion, PAD_SKIRT_M, Secret, Subject,
    Target, TargetKind, Waypoint,
};
pub use self::craft::CraftKind;
pub use self::playthings::{Ball, PERCH_DEPTH_M, PIECES, Perch, Splitter};
pub use self::ring::{ANY_SPEED_MPS, Axis, Opening, Ring, Role, Turn, removed_by, with_orphans};

/// The longest title, or name of a subject or a secret.
pub const MOST_TITLE_BYTES: usize = 24;
/// The longest briefing.
pub const MOST_BRIEFING_BYTES: usize = 160;
/// The longest name of an island.
pub const MOST_ISLAND_BYTES: usize = 32;
/// The longest hint.
pub const MOST_HINT_BYTES: usize = 76;
/// The longest riddle.
pub const MOST_RIDDLE_BYTES: usize = 72;
/// The most rings in a task.
pub const MOST_RINGS: usize = 30;
/// The most targets, balloons included.
pub const MOST_TARGETS: usize = 30;
/// The most things to photograph.
pub const MOST_SUBJECTS: usize = 4;
/// The most perches.
pub const MOST_PERCHES: usize = 20;
/// The most balloons that split.
pub const MOST_SPLITTERS: usize = 4;
/// The most formations.
pub const MOST_FORMATIONS: usize = 5;
/// The most changes of craft in a relay.
pub const MOST_CHANGES: usize = 4;
/// The most landing pads.
pub const MOST_PADS: usize = 4;
/// The most refuelling zones.
pub const MOST_FUEL_ZONES: usize = 6;
/// The most hidden things.
pub const MOST_SECRETS: usize = 8;
/// The most hints.
pub const MOST_HINTS: usize = 6;
/// The most waypoints for the autopilot.
pub const MOST_WAYPOINTS: usize = 16;
/// The most knots in a scoring curve.
pub const MOST_KNOTS: usize = 8;
/// The length of every baked task: room for one with every list full.
pub const BAKED_BYTES: usize = 9216;
/// How much of the start of a baked task [`Summary::parse`] needs.
pub const SUMMARY_BYTES: usize = 224;
/// When a flight ends, unless its task says otherwise.
pub const DEFAULT_TIME_LIMIT_S: f32 = 600.0;
/// The time limit of a task that has no clock, which no flight reaches.
pub const NO_TIME_LIMIT_S: f32 = 1e9;

/// Points by some measure of the flight, as (measure, points) in rising order of measure.
pub type Curve = Vec<(f32, f32), MOST_KNOTS>;

/// A flight to fly. Its text is printable ASCII.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    /// What the menus call it.
    pub title: String<MOST_TITLE_BYTES>,
    /// What to do, in a sentence or two.
    pub briefing: String<MOST_BRIEFING_BYTES>,
    /// The name of its island in the pack.
    pub island: String<MOST_ISLAND_BYTES>,
    /// What it is flown in; a relay, at first.
    pub craft: CraftKind,
    /// Where the menus list it.
    pub class: Class,
    /// Its place among the tasks of its craft and class, least first.
    pub order: u8,
    /// How many of the school's tasks need silver or better to open it.
    pub silvers: u8,
    /// The time of day.
    pub light: Light,
    /// Cloud, rain, snow or mist.
    pub sky: Sky,
    /// Where the craft begins.
    pub start: Start,
    /// The share of a full tank that it begins with.
    pub fuel: f32,
    /// Whether the engine pushes the craft down above 800 m, instead of giving nothing.
    pub ceiling_pushes_down: bool,
    /// A scored flight ends when the clock reaches this.
    pub time_limit_s: f32,
    /// Winds and thermals.
    pub weather: Weather,
    /// The rings.
    pub rings: Vec<Ring, MOST_RINGS>,
    /// Whether any ring counts at any time, and not only the next.
    pub rings_in_any_order: bool,
    /// How many rings earn all their points, or 0 for every one.
    pub ring_quota: u8,
    /// Things to burst, in any order.
    pub targets: Vec<Target, MOST_TARGETS>,
    /// How many targets earn all their points, or 0 for every one.
    pub target_quota: u8,
    /// Things to photograph.
    pub subjects: Vec<Subject, MOST_SUBJECTS>,
    /// Floating pads to touch.
    pub perches: Vec<Perch, MOST_PERCHES>,
    /// Balloons that split.
    pub splitters: Vec<Splitter, MOST_SPLITTERS>,
    /// The great ball, if there is one.
    pub balls: Vec<Ball, 1>,
    /// The figures that a sky diver is to make with three partners, in order.
    pub formations: Vec<Pattern, MOST_FORMATIONS>,
    /// The clockwork giant, if there is one.
    pub giants: Vec<Giant, 1>,
    /// The wildfire, if there is one.
    pub wildfires: Vec<Wildfire, 1>,
    /// The rescue, if there is one.
    pub rescues: Vec<Rescue, 1>,
    /// Places to drop parcels.
    pub deliveries: Vec<Delivery, MOST_DELIVERIES>,
    /// The rival, if there is one.
    pub rivals: Vec<Rival, 1>,
    /// Places to land.
    pub pads: Vec<Deck, MOST_PADS>,
    /// Whether the runway is one too. It always is in a task with no pads.
    pub lands_on_runway: bool,
    /// Whether it ends with its last objective, and so needs no landing.
    pub ends_when_done: bool,
    /// Places that fill the tank.
    pub fuel_zones: Vec<FuelZone, MOST_FUEL_ZONES>,
    /// Things to find, for no points.
    pub secrets: Vec<Secret, MOST_SECRETS>,
    /// Words for the pilot.
    pub hints: Vec<Hint, MOST_HINTS>,
    /// Help for the autopilot, in the order to fly it. The rules ignore it.
    pub route: Vec<Waypoint, MOST_WAYPOINTS>,
    /// What earns points.
    pub scoring: Scoring,
}

impl Default for Task {
    fn default() -> Self {
        Self::blank()
    }
}

/// The default task, to borrow. The console's stack has no room to make one for that.
pub static BLANK_TASK: Task = Task::blank();

impl Task {
    /// The gyrocopter on the runway, in still air, with nothing to do and no points to win.
    const fn blank() -> Self {
        Self {
            title: String::new(),
            briefing: String::new(),
            island: String::new(),
            craft: CraftKind::Gyrocopter,
            class: Class::None,
            order: 0,
            silvers: 0,
            light: Light::Day,
            sky: Sky::Clear,
            start: Start::Runway,
            fuel: 1.0,
            ceiling_pushes_down: false,
            time_limit_s: DEFAULT_TIME_LIMIT_S,
            weather: Weather::STILL,
            rings: Vec::new(),
            rings_in_any_order: false,
            ring_quota: 0,
            targets: Vec::new(),
            target_quota: 0,
            subjects: Vec::new(),
            perches: Vec::new(),
            splitters: Vec::new(),
            balls: Vec::new(),
            formations: Vec::new(),
            giants: Vec::new(),
            wildfires: Vec::new(),
            rescues: Vec::new(),
            deliveries: Vec::new(),
            rivals: Vec::new(),
            pads: Vec::new(),
            lands_on_runway: true,
            ends_when_done: false,
            fuel_zones: Vec::new(),
            secrets: Vec::new(),
            hints: Vec::new(),
            route: Vec::new(),
            scoring: Scoring {
                rings: 0,
                targets: 0,
                perches: 0,
                splitters: 0,
                ball: 0,
                formations: 0,
                giant: 0,
                fires: 0,
                climbers: 0,
                deliveries: 0,
                ribbons: 0,
                height: Curve::new(),
                time: Curve::new(),
                accuracy: Curve::new(),
                impact: Curve::new(),
                knock: 0,
            },
        }
    }

    /// Reads a baked task from the start of `bytes`.
    pub fn parse(bytes: &[u8]) -> Result<Self, Damaged> {
        wire::read(bytes, BAKED_BYTES).ok_or(Damaged("task"))
    }

    /// Like [`Task::parse`], in place. Damage leaves a task that is of no use.
    pub fn parse_over(&mut self, bytes: &[u8]) -> Result<(), Damaged> {
        wire::read_over(self, bytes, BAKED_BYTES).then_some(()).ok_or(Damaged("task"))
    }

    /// The bytes that [`Task::parse`] reads.
    pub fn to_bytes(&self) -> [u8; BAKED_BYTES] {
        let mut bytes = [0; BAKED_BYTES];
        wire::write(self, &mut bytes);
        bytes
    }

    /// Whether it has a score and an end. Free flight has neither.
    pub fn is_scored(&self) -> bool {
        self.class != Class::Free
    }

    /// Whether it is flown against a clock.
    pub fn is_timed(&self) -> bool {
        self.is_scored() && self.time_limit_s < NO_TIME_LIMIT_S
    }

    /// What it is flown in, from first to last. Only a relay has more than one.
    pub fn crafts(&self) -> impl Iterator<Item = CraftKind> {
        [self.craft].into_iter().chain(self.rings.iter().filter_map(|ring| ring.becomes))
    }

    /// What it is finished in.
    pub fn last_craft(&self) -> CraftKind {
        self.crafts().last().unwrap_or(self.craft)
    }

    /// Whether anything in it goes with one of the island's actors.
    pub fn has_riders(&self) -> bool {
        self.targets.iter().any(|it| it.motion.rides())
            || self.subjects.iter().any(|it| it.motion.rides())
            || self.pads.iter().any(|it| it.motion.rides())
            || self.deliveries.iter().any(|it| it.motion.rides())
    }

    /// Whether the aiming button drops water or parcels, in place of its usual work.
    pub fn has_cargo(&self) -> bool {
        !self.wildfires.is_empty() || !self.deliveries.is_empty()
    }

    /// Whether it has any of what the adventures are made of.
    pub fn has_adventure(&self) -> bool {
        self.has_cargo() || self.giants.len() + self.rescues.len() + self.rivals.len() > 0
    }

    /// How many rings must be flown.
    pub fn rings_needed(&self) -> usize {
        needed(self.ring_quota, self.rings.len())
    }

    /// The index of the ring that ends the flight, if there is one. It is the last.
    pub fn goal_ring(&self) -> Option<usize> {
        self.rings.last().filter(|ring| ring.role == Role::Goal).map(|_| self.rings.len() - 1)
    }

    /// How many targets must be burst.
    pub fn targets_needed(&self) -> usize {
        needed(self.target_quota, self.targets.len())
    }
}

fn needed(quota: u8, count: usize) -> usize {
    if quota == 0 { count } else { count.min(quota.into()) }
}

/// The first fields of a [`Task`], which are all that a menu needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// See [`Task::title`].
    pub title: String<MOST_TITLE_BYTES>,
    /// See [`Task::briefing`].
    pub briefing: String<MOST_BRIEFING_BYTES>,
    /// See [`Task::island`].
    pub island: String<MOST_ISLAND_BYTES>,
    /// See [`Task::craft`].
    pub craft: CraftKind,
    /// See [`Task::class`].
    pub class: Class,
    /// See [`Task::order`].
    pub order: u8,
    /// See [`Task::silvers`].
    pub silvers: u8,
}

impl Summary {
    /// Reads the first [`SUMMARY_BYTES`] of a baked task.
    pub fn parse(bytes: &[u8]) -> Result<Self, Damaged> {
        wire::read(bytes, SUMMARY_BYTES).ok_or(Damaged("task"))
    }
}

/// Where the menus list a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// The first class of the career.
    Beginner,
    /// The second.
    A,
    /// The third.
    B,
    /// The last.
    Pilot,
    /// Beside the career, and opened by its silver medals.
    Extra,
    /// Likewise, among the flights that change craft.
    Relay,
    /// Likewise, among the fights, the rescues and the chases.
    Adventure,
    /// Free flight, with no score and no time limit.
    Free,
    /// Landing practice: scored, but outside the career.
    Practice,
    /// A player's own task: likewise.
    Own,
    /// Under Together, as a race.
    Race,
    /// Likewise, as a place for a balloon fight or for following a leader.
    Arena,
    /// Likewise, for a gunner and a glider.
    Crossing,
    /// Likewise, as a sky-diving contest.
    Jump,
    /// Nowhere: another game flies it.
    None,
}

impl Class {
    /// Whether its tasks are played together, and so have no score to save and no ghost.
    pub fn is_social(self) -> bool {
        matches!(self, Self::Race | Self::Arena | Self::Crossing | Self::Jump)
    }
}

/// Where the craft begins. A glider that is to begin on the ground begins 400 m above it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    /// Parked at the start of the runway, facing along it.
    Runway,
    /// Parked at its far end, facing back.
    RunwayReversed,
    /// Parked anywhere.
    Ground {
        /// Where.
        place_m: Vec2,
        /// Which way, left from north.
        heading_rad: f32,
    },
    /// Cruising.
    Air {
        /// Where.
        position_m: Vec3,
        /// Which way, left from north.
        heading_rad: f32,
    },
    /// In the air at any velocity, as from a cannon.
    Thrown {
        /// Where.
        position_m: Vec3,
        /// How fast, and so which way.
        velocity_mps: Vec3,
    },
}

/// What earns points. With the subjects', the most that each part can give adds up to 100.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoring {
    /// The points that the rings needed share equally.
    pub rings: u8,
    /// The points that the targets needed share equally.
    pub targets: u8,
    /// The points that the perches share equally.
    pub perches: u8,
    /// The points that the splitters and their pieces share equally.
    pub splitters: u8,
    /// The points for bringing the ball to its goal.
    pub ball: u8,
    /// The points that the formations share equally.
    pub formations: u8,
    /// The points that the giant's weak points share equally.
    pub giant: u8,
    /// The points that the fires share equally, however many there come to be.
    pub fires: u8,
    /// The points that the climbers share equally.
    pub climbers: u8,
    /// The points that the deliveries share equally.
    pub deliveries: u8,
    /// The points that the rival's ribbons share equally.
    pub ribbons: u8,
    /// Points by the greatest height above the sea.
    pub height: Curve,
    /// Points by seconds on the clock.
    pub time: Curve,
    /// Points by metres from the runway's centre line, or from the middle of a pad.
    pub accuracy: Curve,
    /// Points by closing speed at touchdown.
    pub impact: Curve,
    /// The points lost for each knock.
    pub knock: u8,
}
