//! What every cannon game has: guns, shots, targets, the air and the computer.

use core::fmt;

use heapless::{Deque, Vec};
use updraft_formats::cannon::{Level, MOST_GUNS};
use updraft_input::Click;
use updraft_math::{Vec3, lerp, max};
use updraft_sim::air::Thermal;
use updraft_sim::ballistics;
use updraft_sim::ground::Surface;
use updraft_wording::{Message, READING_STEPS, Tone, Units};
use updraft_world::step::{STEP_S, STEPS_PER_S};
use updraft_world::stirs::Stirs;
use updraft_world::terrain::Terrain;

use super::camera::Watch;
use super::computer::Computer;
use super::event::{Burst, BurstKind, Event, Struck};
use super::gun::Gun;
use super::outcome::Outcome;
use super::range::Guard;
use super::shot::{Air, Flier, Landing, Round, hit_on, path, probe};

/// Firing one more takes the oldest out of the air.
const MOST_SHOTS: usize = 4;
const MOST_BURSTS: usize = 4;
const TRAIL_POINTS: usize = 32;
const FIRST_TRAIL_TICKS: u32 = 8;
/// The camera stays to see the recoil before it follows a shot.
const RECOIL_STEPS: u32 = 36;
const MESSAGE_STEPS: u32 = 4 * STEPS_PER_S;
/// How far the camera stands back from where a shot ended.
pub(super) const IMPACT_VIEW_M: f32 = 80.0;
const BULLSEYE_VIEW_M: f32 = 170.0;
const BLAST_M: f32 = 26.0;
const BARREL_M: f32 = 6.5;
const GUN_RADIUS_M: f32 = 5.0;

/// Where a game is in its round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// A duel's gunners are being chosen.
    Setup,
    /// A person is preparing a shot.
    Aiming,
    /// The gun is turning under power.
    Laying,
    /// A shot is being followed.
    Flying,
    /// What it did is on show.
    Review,
    /// The game has ended.
    Over,
}

/// What every cannon game has.
#[derive(Clone, Debug)]
pub struct Field {
    /// Where the game is in its round.
    pub phase: Phase,
    /// Steps since that began.
    pub phase_steps: u32,
    /// One for each of the level's sites.
    pub guns: Vec<Gun, MOST_GUNS>,
    /// Whose turn it is.
    pub active: usize,
    /// The target being fired at; in a duel, the gun.
    pub target: usize,
    /// Those in the air, oldest first.
    pub shots: Vec<Flier, MOST_SHOTS>,
    /// The latest, oldest first.
    pub bursts: Deque<Burst, MOST_BURSTS>,
    /// Where the latest shot has been, at even times, and then where it ended.
    pub trail_m: Vec<Vec3, TRAIL_POINTS>,
    /// The actors that shots have stirred.
    pub stirs: Stirs,
    /// The firing computer.
    pub computer: Computer,
    /// How many shots have been fired.
    pub fired: u16,
    /// How many of them did some good.
    pub hits: u16,
    /// How far the latest to land was from its target.
    pub miss_m: Option<f32>,
    /// A bit for each target that can be hit.
    pub(super) standing: u8,
    /// A bit for each that a blast is about to destroy.
    pub(super) doomed: u8,
    /// Sixtieths of a second of the world's time.
    pub(super) ticks: u32,
    pub(super) air: Air,
    pub(super) watch: Watch,
    pub(super) events: Vec<Event, 8>,
    pub(super) message: Option<Message>,
    pub(super) units: Units,
    pub(super) outcome: Option<Outcome>,
    trail_ticks: u32,
}

impl Field {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            phase: Phase::Aiming,
            phase_steps: 0,
            guns: level.guns_m.iter().map(|&pivot_m| Gun::new(pivot_m)).collect(),
            active: 0,
            target: 0,
            shots: Vec::new(),
            bursts: Deque::new(),
            trail_m: Vec::new(),
            stirs: Stirs::default(),
            computer: Computer::default(),
            fired: 0,
            hits: 0,
            miss_m: None,
            standing: level.targets.iter().fold(0, |bits, _| bits << 1 | 1),
            doomed: 0,
            ticks: 0,
            air: Air { wind_mps: level.wind_mps.extend(0.0), fires: Vec::new() },
            watch: Watch::Sights,
            events: Vec::new(),
            message: None,
            units: Units::default(),
            outcome: None,
            trail_ticks: FIRST_TRAIL_TICKS,
        }
    }

    /// The gun whose turn it is.
    pub fn gun(&self) -> &Gun {
        &self.guns[self.active]
    }

    /// The world's clock.
    pub fn time_s(&self) -> f32 {
        self.ticks as f32 * STEP_S
    }

    /// Whether a target is there to be hit.
    pub fn is_standing(&self, target: usize) -> bool {
        self.standing >> target & 1 != 0
    }

    /// Whether a target is there to be seen, though a blast may be about to destroy it.
    pub fn is_whole(&self, target: usize) -> bool {
        (self.standing | self.doomed) >> target & 1 != 0
    }

    /// How many targets are there to be hit.
    pub fn standing_count(&self) -> u8 {
        self.standing.count_ones().to_le_bytes()[0]
    }

    /// The thermals over the lit beacons.
    pub fn fires(&self) -> &[Thermal] {
        &self.air.fires
    }

    /// The latest shot, while it flies.
    pub fn latest_shot(&self) -> Option<&Flier> {
        self.shots.last().filter(|shot| shot.number.wrapping_add(1) == self.fired)
    }

    /// Whether the camera is with a shot.
    pub fn is_following(&self) -> bool {
        self.watch == Watch::Shot
    }

    /// Whether the camera stands back to show whole arcs, or a map.
    pub fn is_surveying(&self) -> bool {
        matches!(self.watch, Watch::Survey { .. } | Watch::Guns | Watch::Chart(..))
    }

    /// Whether the camera shows all of a puzzle's targets.
    pub fn is_charting(&self) -> bool {
        matches!(self.watch, Watch::Chart(..))
    }

    /// Whether what the last shot did has been on show for long enough to be read.
    pub fn is_review_read(&self) -> bool {
        self.phase == Phase::Review && self.phase_steps >= READING_STEPS
    }

    pub(super) fn gun_mut(&mut self) -> &mut Gun {
        &mut self.guns[self.active]
    }

    pub(super) fn begin_step(&mut self) {
        self.events.clear();
        Message::age(&mut self.message);
        self.phase_steps = self.phase_steps.saturating_add(1);
        for gun in &mut self.guns {
            gun.traverse = 0.0;
            gun.feel.advance(1_000_000 / STEPS_PER_S);
        }
        if self.phase == Phase::Flying && self.phase_steps == RECOIL_STEPS {
            self.watch = Watch::Shot;
        }
    }

    pub(super) fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_steps) = (phase, 0);
    }

    /// Only sounds are lost if more happens in a step than there is room for.
    #[inline(never)]
    pub(super) fn report(&mut self, event: Event) {
        let _ = self.events.push(event);
    }

    pub(super) fn click(&mut self, click: Click) {
        self.report(Event::Click(click));
    }

    #[inline(never)]
    pub(super) fn say(&mut self, tone: Tone, words: fmt::Arguments) {
        self.message = Some(Message::new(tone, words).lasting(MESSAGE_STEPS));
    }

    /// The nearest standing target in one direction round the list, or else the present one.
    pub(super) fn next_target(&self, way: i8, level: &Level) -> usize {
        let count = level.targets.len();
        let stride = if way < 0 { count - 1 } else { 1 };
        let mut others = (1..count).map(|turn| (self.target + turn * stride) % count);
        others.find(|&target| self.is_standing(target)).unwrap_or(self.target)
    }

    #[inline(never)]
    pub(super) fn burst(&mut self, kind: BurstKind, at_m: Vec3, way: Vec3, size_m: f32) {
        if self.bursts.is_full() {
            self.bursts.pop_front();
        }
        let _ = self.bursts.push_back(Burst { kind, at_m, way, size_m, time_s: self.time_s() });
    }

    /// Blows up a target or a gun.
    pub(super) fn destroy(&mut self, at_m: Vec3) {
        // In place of the shell's own burst, which it would hide.
        self.bursts.pop_back();
        self.blow_up(at_m, BLAST_M);
    }

    /// Blows up what no shell has hit.
    pub(super) fn blow_up(&mut self, at_m: Vec3, size_m: f32) {
        self.burst(BurstKind::Blast, at_m, Vec3::Z, size_m);
        self.report(Event::Destroyed { at_m });
    }

    /// Fires the active gun as it is aimed.
    pub(super) fn fire(&mut self, round: Round) {
        let (time_s, Round { heft, .. }) = (self.time_s(), round);
        let gun = self.gun_mut();
        gun.fired_s = Some(time_s);
        gun.jolt(lerp(0.45, 0.85, heft));
        let (pivot_m, way, speed_mps) = (gun.pivot_m, gun.aim.direction(), gun.aim.speed_mps);
        let flight = ballistics::Shot::fire(round.projectile, pivot_m, way * speed_mps);
        if self.shots.is_full() {
            self.shots.remove(0);
        }
        let (number, fired_tick) = (self.fired, self.ticks);
        let _ = self.shots.push(Flier {
            flight,
            round,
            number,
            fired_tick,
            age_ticks: 0,
            promised_j: 0.0,
            target: self.target,
        });
        self.fired = self.fired.wrapping_add(1);

        let at_m = pivot_m + way * BARREL_M;
        self.burst(BurstKind::Muzzle, at_m, way, lerp(7.0, 9.0, heft));
        self.report(match round.is_pilot {
            true => Event::PilotFired { at_m },
            false => Event::Fired { at_m, heft },
        });
        self.trail_m.clear();
        self.mark_trail(pivot_m);
        (self.trail_ticks, self.message) = (FIRST_TRAIL_TICKS, None);
        self.enter(Phase::Flying);
    }

    pub(super) fn finish(&mut self, outcome: Outcome) {
        self.report(Event::Finished { won: outcome.medal.is_some() });
        self.outcome = Some(outcome);
        self.enter(Phase::Over);
    }

    /// Brings shots up to the present tick, stopping at each one that lands.
    pub(super) fn next_landing(&mut self, level: &Level, terrain: &Terrain) -> Option<Landing> {
        (0..self.shots.len()).find_map(|index| self.advance(index, level, terrain))
    }

    fn advance(&mut self, index: usize, level: &Level, terrain: &Terrain) -> Option<Landing> {
        let shot = &mut self.shots[index];
        if shot.fired_tick + shot.age_ticks == self.ticks {
            return None;
        }
        let before_m = shot.position_m();
        shot.age_ticks += 1;
        shot.flight.fly_to(shot.age_s(), &self.air);
        let (at_m, is_latest) = (shot.position_m(), shot.number.wrapping_add(1) == self.fired);
        if is_latest && shot.age_ticks.is_multiple_of(self.trail_ticks) {
            self.mark_trail(at_m);
        }
        let (at_m, on, target) = self.obstacle(&self.shots[index], before_m, level, terrain)?;
        let shot = self.shots.remove(index);
        let was_followed = is_latest && self.phase == Phase::Flying;
        if is_latest {
            let _ = self.trail_m.push(at_m);
        }
        let landing = Landing { at_m, on, target, energy_j: shot.impact_j(), was_followed };
        self.show(&landing, shot.round);
        let (time_s, events) = (self.time_s(), &mut self.events);
        self.stirs.blast(at_m, terrain.life(), time_s, &mut |actor, was_calm| {
            if was_calm {
                let _ = events.push(Event::Stirred(actor));
            }
        });
        Some(landing)
    }

    /// What a shot has just run into, and where.
    fn obstacle(
        &self,
        shot: &Flier,
        before_m: Vec3,
        level: &Level,
        terrain: &Terrain,
    ) -> Option<(Vec3, Struck, Option<usize>)> {
        let (at_m, gun_m) = (shot.position_m(), self.gun().pivot_m);
        let path = path(before_m, at_m, STEP_S);
        let (clearance_m, stop) = probe(terrain, &path);
        let path = path.short_of(stop.as_ref());
        for (index, target) in level.targets.iter().enumerate() {
            // A giant's weak points are so close that a shot would meet another on its way.
            if self.is_standing(index)
                && (level.giants.is_empty() || index == shot.target)
                && let Some(hit_m) = hit_on(target, &path, gun_m, self.time_s())
            {
                let guard = Guard::of(index, self, level, self.time_s(), shot.velocity_mps());
                let is_stopped = shot.impact_j() < target.armour_j || guard.is_some();
                let on = if is_stopped { Struck::Armour } else { Struck::Target };
                return Some((hit_m, on, Some(index)));
            }
        }
        let is_rival_hit = |gun: &Gun| {
            let is_near = gun.pivot_m.distance_squared(path.nearest_m(gun.pivot_m))
                < GUN_RADIUS_M * GUN_RADIUS_M;
            is_near && gun.is_fighting() && gun.pivot_m != gun_m
        };
        if self.guns.iter().any(is_rival_hit) {
            return Some((path.to_m, Struck::Target, None));
        }
        let Some(stop) = stop else {
            return shot.has_expired().then_some((at_m, Struck::Land, None));
        };
        let on = if stop.surface == Surface::Water { Struck::Water } else { Struck::Land };
        if stop.obstacle.is_solid() || clearance_m > 0.0 {
            return Some((stop.place_m, on, None));
        }
        // Misses are measured as though the ground were flat for the length of a tick.
        let above_m = max(before_m.z - terrain.height_m(before_m.truncate()), 0.0);
        Some((before_m.lerp(at_m, above_m / max(above_m - clearance_m, 1e-6)), on, None))
    }

    fn show(&mut self, landing: &Landing, round: Round) {
        let &Landing { at_m, on, .. } = landing;
        let kind = match on {
            Struck::Land => BurstKind::Dust,
            Struck::Water => BurstKind::Splash,
            Struck::Target if round.is_pilot => BurstKind::Confetti,
            Struck::Target => BurstKind::Blast,
            Struck::Armour => BurstKind::Sparks,
        };
        self.burst(kind, at_m, Vec3::Z, lerp(14.0, 22.0, round.heft));
        self.report(Event::Impact { at_m, on, heft: round.heft });
        self.gun_mut().jolt(match on {
            _ if round.is_pilot => 1.0,
            Struck::Target => 0.7,
            _ => 0.3 * round.heft,
        });
        if landing.was_followed {
            self.watch = Watch::Impact(
                at_m,
                if kind == BurstKind::Confetti { BULLSEYE_VIEW_M } else { IMPACT_VIEW_M },
            );
            self.enter(Phase::Review);
        }
    }

    /// A full trail drops every other point, so that one of any length fits.
    fn mark_trail(&mut self, at_m: Vec3) {
        let _ = self.trail_m.push(at_m);
        if self.trail_m.len() == TRAIL_POINTS - 1 {
            let mut is_kept = false;
            self.trail_m.retain(|_| {
                is_kept = !is_kept;
                is_kept
            });
            self.trail_ticks *= 2;
        }
    }
}
