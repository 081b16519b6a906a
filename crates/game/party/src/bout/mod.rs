//! The games in which everyone flies at once.
//!
//! Each player has a whole [`Flight`](updraft_flight::Flight) of their own, of the same task. All
//! keep the same clock, so they share the island's traffic and the task's thermals. What passes
//! between them is the bout's own business.

mod fight;
mod flier;
mod gunner;
mod race;

use heapless::Vec;
use pinned_init::init;
use updraft_craft::Controls;
use updraft_flight::Digest;
use updraft_formats::task::{CraftKind, Start, Task};
use updraft_math::{Vec2, Vec3, attitude};
use updraft_rumble::{Buttons, Strength};
use updraft_sim::craft::State;
use updraft_world::content::Content;
use updraft_world::step::STEPS_PER_S;
use updraft_world::terrain::Terrain;

use self::fight::Missiles;
pub use self::fight::{BALLOONS, Missile};
pub use self::flier::Flier;
use self::flier::Gate;
pub use self::gunner::Gunner;
use crate::{Pastime, Placings, Record, Roster, SEATS};

const COUNTDOWN_STEPS: u32 = 3 * STEPS_PER_S;
/// The end is on show for this long before the results.
const AFTERMATH_STEPS: u32 = 5 * STEPS_PER_S / 2;
/// The places are worked out this often.
const PLACING_STEPS: u32 = 15;
const LANE_M: f32 = 13.0;
/// A task that starts on the ground starts this far above its runway, as does a fresh start in free flight.
const LAUNCH_HEIGHT_M: f32 = 150.0;
/// What the seats start a free flight in, and what L goes through.
const FREE_CRAFT: [CraftKind; SEATS] =
    [CraftKind::Gyrocopter, CraftKind::Glider, CraftKind::Belt, CraftKind::Wings];

/// What one player does in one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Move {
    /// To their craft.
    pub controls: Controls,
    /// The buttons that they hold, as in the standard layout.
    pub buttons: Buttons,
    /// Their stick, before any curve.
    pub deflection: Vec2,
}

/// Something that everyone hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// A second of the countdown.
    Count,
    /// Its end.
    Go,
    /// The gunner fired.
    Fired,
    /// The shell lit a fire.
    Lit,
    /// The shell fell in the sea.
    Splashed,
    /// The bout is decided.
    Over,
}

/// What belongs to one of the games.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each is the pastime of that name")]
pub enum Rules {
    Race,
    Fight(Missiles),
    FreeFlight,
    Crossing(Gunner),
}

/// One game. The same moves always give the same states.
#[derive(Clone, Debug)]
pub struct Bout {
    /// Those who are in the air, in order of seat. There are none until it begins.
    pub fliers: Vec<Flier, SEATS>,
    /// Which game it is.
    pub rules: Rules,
    /// How the players stand, and in the end how they finished.
    pub placings: Placings,
    /// What happened in the last step.
    pub news: Option<News>,
    /// Since the countdown ended.
    pub clock_steps: u32,
    /// A bit for each seat that is a person's.
    viewers: u8,
    countdown_steps: u32,
    /// Since it was decided.
    over_steps: u32,
}

impl Bout {
    /// One that has not begun. It is a plan, to be built where it will stay.
    pub fn plan() -> impl pinned_init::Init<Self> {
        init!(Self {
            fliers: Vec::new(),
            rules: Rules::Race,
            placings: Placings::default(),
            news: None,
            clock_steps: 0,
            viewers: 0,
            countdown_steps: 0,
            over_steps: 0,
        })
    }

    /// Puts everyone at the start. It is done in place, since a bout is too large for the console's stack.
    ///
    /// In a crossing, the two players change jobs with each `round`.
    #[inline(never)]
    pub fn begin(
        &mut self,
        pastime: Pastime,
        roster: &Roster,
        round: usize,
        task: &mut Task,
        terrain: &Terrain,
    ) {
        self.fliers.clear();
        self.viewers = roster.people().map(|it| 1 << it.0).sum();
        (self.placings, self.news, self.clock_steps, self.over_steps) = Default::default();
        self.countdown_steps = if pastime == Pastime::FreeFlight { 0 } else { COUNTDOWN_STEPS + 1 };
        let gunner = roster.seats().nth((round + 1) % 2).filter(|_| pastime == Pastime::Crossing);
        let middle = start(&Content { task, terrain: *terrain });
        self.rules = match (pastime, gunner) {
            (_, Some((seat, who))) => Rules::Crossing(Gunner::new(
                seat,
                who.is_person(),
                middle.position_m,
                task,
                terrain,
            )),
            (Pastime::Fight, _) => Rules::Fight(Missiles::new()),
            (Pastime::FreeFlight, _) => Rules::FreeFlight,
            _ => Rules::Race,
        };
        let content = &Content { task, terrain: *terrain };
        for (seat, who) in roster.seats().filter(|&it| Some(it) != gunner) {
            let _ = self.fliers.push(Flier::new(seat, who, content));
            let Some(flier) = self.fliers.last_mut() else { continue };
            let (kind, gate) = match self.rules {
                Rules::Race => (task.craft, abreast(middle, seat)),
                Rules::FreeFlight => (FREE_CRAFT[seat], abreast(middle, seat)),
                Rules::Crossing(_) => (task.craft, middle),
                Rules::Fight(_) => {
                    fight::arm(flier);
                    (task.craft, fight::corner(seat, content))
                }
            };
            flier.launch(kind, gate, 0, content);
        }
    }

    /// Advances by 1/60 s, with a move for each seat. A gunner's fires go into the task's weather.
    pub fn step(&mut self, moves: &[Move; SEATS], task: &mut Task, terrain: &Terrain) {
        self.news = None;
        if self.countdown_steps > 0 {
            self.countdown_steps -= 1;
            let is_beat = self.countdown_steps.is_multiple_of(STEPS_PER_S);
            self.news =
                is_beat.then_some(if self.countdown_steps == 0 { News::Go } else { News::Count });
            return;
        }
        self.clock_steps += 1;
        if let (Rules::Crossing(gunner), [glider]) = (&mut self.rules, &self.fliers[..]) {
            self.news = gunner.step(moves[gunner.seat], glider.position_m(), task, terrain);
        }
        let content = &Content { task, terrain: *terrain };
        let may_brake = !matches!(self.rules, Rules::Fight(_));
        self.fliers.iter_mut().for_each(|flier| flier.fly(moves[flier.seat], may_brake, content));
        self.fliers.iter_mut().for_each(|flier| flier.watch(content));
        self.fliers.iter_mut().for_each(|flier| flier.scene.dress(content));
        if self.over_steps > 0 {
            self.over_steps = self.over_steps.saturating_add(1);
        } else {
            self.judge(content);
        }
        self.fliers.iter_mut().for_each(|flier| flier.feel(content));
    }

    fn judge(&mut self, content: &Content) {
        let (fliers, steps) = (&mut self.fliers[..], self.clock_steps);
        // A step before the flights would end by themselves, which would count as coming down.
        let is_over = is_late(steps + 1, content.task)
            || match &mut self.rules {
                Rules::Race => race::step(fliers, steps, content),
                Rules::Fight(missiles) => fight::step(fliers, missiles, steps, content),
                Rules::Crossing(_) => fliers.iter().any(Flier::is_down),
                Rules::FreeFlight => {
                    fliers.iter_mut().for_each(|flier| roam(flier, steps, content));
                    false
                }
            };
        if is_over || steps % PLACING_STEPS == 1 {
            self.place(content.task);
        }
        if is_over {
            (self.over_steps, self.news) = (1, Some(News::Over));
            if let Rules::Fight(missiles) = &mut self.rules {
                missiles.clear();
            }
        }
    }

    #[inline(never)]
    fn place(&mut self, task: &Task) {
        match &self.rules {
            Rules::Race => race::place(&self.fliers, task, &mut self.placings),
            Rules::Fight(_) => fight::place(&self.fliers, &mut self.placings),
            Rules::FreeFlight => {}
            Rules::Crossing(gunner) => {
                let is_across = self.fliers.iter().any(race::has_finished);
                let record = if is_across { Record::Time(self.clock_steps) } else { Record::Miss };
                for seat in self.fliers.iter().map(|it| it.seat).chain([gunner.seat]) {
                    self.placings.enter(seat, 0, record);
                }
            }
        }
    }

    /// The whole seconds until the start, while they are being counted.
    pub fn countdown_s(&self) -> Option<u32> {
        (self.countdown_steps > 0)
            .then(|| self.countdown_steps.min(COUNTDOWN_STEPS).div_ceil(STEPS_PER_S))
    }

    /// Whether nothing can change the result any more.
    pub fn is_decided(&self) -> bool {
        self.over_steps > 0
    }

    /// Whether its end has been watched for long enough.
    pub fn is_over(&self) -> bool {
        self.over_steps >= AFTERMATH_STEPS
    }

    /// The gunner of a crossing.
    pub fn gunner(&self) -> Option<&Gunner> {
        if let Rules::Crossing(gunner) = &self.rules { Some(gunner) } else { None }
    }

    /// The missiles of a fight.
    pub fn missiles(&self) -> &[Missile] {
        if let Rules::Fight(missiles) = &self.rules { missiles } else { &[] }
    }

    /// The index of the rival that the flier with this index would hit by firing now.
    pub fn lock(&self, index: usize) -> Option<usize> {
        let flier = &self.fliers[index];
        (flier.is_fighting() && flier.missiles > 0).then(|| fight::lock(&self.fliers, index))?
    }

    /// Where a flier should head: their next ring, or in a fight the nearest fuel once they need it.
    pub fn goal_m(&self, flier: &Flier, task: &Task) -> Option<Vec3> {
        match self.rules {
            Rules::Race | Rules::Crossing(_) => race::next_ring(flier, task).map(|it| it.centre_m),
            Rules::FreeFlight => None,
            Rules::Fight(_) => {
                let is_low = flier.flight().engine().is_some_and(|it| it.fuel < 0.3 * task.fuel);
                let places_m = task.fuel_zones.iter().map(|it| it.centre_m);
                let nearest_m =
                    || places_m.min_by_key(|it| it.distance_squared(flier.position_m()).to_bits());
                (flier.balloons > 0 && (is_low || flier.missiles == 0)).then(nearest_m)?
            }
        }
    }

    /// The seats that need a view, in order.
    pub fn viewers(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let viewers = self.viewers;
        (0..SEATS).filter(move |seat| viewers >> seat & 1 != 0)
    }

    /// Whether so many need a view that each has only a quarter of the screen.
    pub fn is_quartered(&self) -> bool {
        self.viewers.count_ones() > 2
    }

    /// The index of the flier that a seat is, or that its gunner watches over.
    pub fn index_of(&self, seat: usize) -> usize {
        self.fliers.iter().position(|it| it.seat == seat).unwrap_or(0)
    }

    /// What each seat's motor should do.
    pub fn strengths(&self) -> [Strength; SEATS] {
        let mut strengths = [Strength::OFF; SEATS];
        self.fliers.iter().for_each(|it| strengths[it.seat] = it.strength());
        self.gunner().filter(|it| it.is_person).inspect(|it| strengths[it.seat] = it.strength());
        strengths
    }

    /// A number that is the same on the host and the console only if the whole bout is.
    pub fn digest(&self) -> u32 {
        let mut digest = Digest::new();
        for flier in &self.fliers {
            digest.words([
                flier.flight().digest(),
                flier.balloons.into(),
                flier.missiles.into(),
                self.clock_steps,
            ]);
        }
        let missiles_m = self.missiles().iter().map(|it| it.position_m);
        missiles_m
            .chain(self.gunner().map(|it| it.mark_m))
            .for_each(|it| digest.numbers(it.to_array()));
        digest.finish()
    }
}

fn is_late(steps: u32, task: &Task) -> bool {
    task.is_scored() && steps as f32 >= task.time_limit_s * STEPS_PER_S as f32
}

/// The task's start, in the air.
fn start(Content { task, terrain }: &Content) -> Gate {
    if let Start::Air { position_m, heading_rad } = task.start {
        return Gate { position_m, heading_rad };
    }
    let runway = terrain.airfield();
    let position_m = runway.to_world(Vec2::ZERO).extend(runway.height_m + LAUNCH_HEIGHT_M);
    Gate { position_m, heading_rad: runway.heading_rad }
}

/// A seat's place in a line across a gate.
fn abreast(gate: Gate, seat: usize) -> Gate {
    let aside_m = attitude(gate.heading_rad, 0.0, 0.0).x_axis * (LANE_M * (seat as f32 - 1.5));
    Gate { position_m: gate.position_m + aside_m, ..gate }
}

/// In free flight, L changes the craft, and one who is down goes up again where they are.
fn roam(flier: &mut Flier, steps: u32, content: &Content) {
    let craft = flier.flight().craft();
    let mut kind = craft.kind();
    if flier.pressed.contains(Buttons::L) {
        let place = FREE_CRAFT.iter().position(|&it| it == kind).unwrap_or(0);
        kind = FREE_CRAFT[(place + 1) % FREE_CRAFT.len()];
    } else if !flier.downtime()[1] {
        return;
    }
    let is_flying = craft.state() == State::Airborne;
    let position_m = craft.position_m() + Vec3::Z * if is_flying { 0.0 } else { LAUNCH_HEIGHT_M };
    let gate = Gate { position_m, heading_rad: craft.rough_attitude().heading_rad };
    flier.launch(kind, gate, steps, content);
}
