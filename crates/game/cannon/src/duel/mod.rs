//! The duel: two to four guns take turns until one is left.

mod machine;
mod seats;

use core::f32::consts::TAU;

use updraft_craft::Pilot;
use updraft_flight::Medal;
use updraft_formats::cannon::{Level, MOST_GUNS};
use updraft_input::Click;
use updraft_math::{Magnitude, clamp, max, round_to_integer, sin_cos, vec3};
use updraft_rumble::{Buttons, Port, Rumble, Strength};
use updraft_sim::ballistics::{Aim, Projectile};
use updraft_wording::Tone;
use updraft_world::terrain::Terrain;

pub use self::seats::{Seat, Skill};
use super::Hand;
use super::camera::Watch;
use super::event::Event;
use super::field::{Field, Phase};
use super::outcome::{Outcome, Standing};
use super::shot::{Landing, Miss, Round, miss_m};

/// The colour of each gun, and of each seat in the games that are played together.
pub const COLOURS: [[u8; 3]; MOST_GUNS] =
    [[255, 80, 64], [72, 160, 255], [88, 224, 96], [255, 208, 48]];
const WINS: [&str; Pilot::ALL.len()] =
    ["Pip wins", "Suki wins", "Marlo wins", "Juno wins", "Bruno wins", "Oda wins"];
/// What a gun starts with.
pub const FULL_HEALTH: u8 = 100;

pub(super) const SHELL: Projectile = Projectile::shell(25.0, 0.000_2);
pub(super) const ELEVATIONS_RAD: (f32, f32) = (0.0, 85.0_f32.to_radians());
/// The least and the greatest muzzle speed.
pub const SPEEDS_MPS: (f32, f32) = (40.0, 220.0);
/// A shell does full damage within the first distance, and none beyond the second.
const BLAST_M: (f32, f32) = (10.0, 90.0);
const DAMAGE_PER_J: f32 = 0.000_4;
/// The last gunner's taps must not fire the next one's gun.
const HAND_OVER_STEPS: u32 = 20;
const REVIEW_STEPS: u32 = 170;
/// Even a turn that is skipped shows what it has done.
const SKIPPED_REVIEW_STEPS: u32 = 50;

/// One side in a duel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gunner {
    /// Who aims.
    pub seat: Seat,
    /// Who they are. No two gunners are the same pilot.
    pub pilot: Pilot,
    /// What is left, of [`FULL_HEALTH`].
    pub health: u8,
    /// Its last shot.
    pub last: Option<Aim>,
    /// The gun that it is turned on.
    rival: usize,
    /// How many shots it has fired at that one.
    ranging: u8,
    shots: u8,
    hits: u8,
    /// How many shots had been fired when it was knocked out.
    lasted: u16,
}

/// The duel.
#[derive(Clone, Debug)]
pub struct Duel {
    /// One for each site.
    pub gunners: [Gunner; MOST_GUNS],
    /// The gunner being chosen, before the duel.
    pub row: usize,
    random: fastrand::Rng,
    /// Where a computer gunner has decided to aim, or the gun is swinging to.
    plan: Option<Aim>,
    /// Whether the present turn is a computer's, and someone has asked to skip it.
    pub(super) is_skipping: bool,
}

impl Duel {
    pub(super) fn new(field: &mut Field, level: &Level, pilot: Pilot, seed: u32) -> Self {
        let mut gunners = [Gunner { health: FULL_HEALTH, ..Gunner::default() }; MOST_GUNS];
        (gunners[0].seat, gunners[1].seat) = (Seat::Shared, Seat::Computer(Skill::Steady));
        for (gunner, place) in gunners.iter_mut().zip(pilot as usize..) {
            gunner.pilot = Pilot::ALL[place % Pilot::ALL.len()];
        }
        let random = fastrand::Rng::with_seed(seed.into());
        let duel = Self { gunners, row: 0, random, plan: None, is_skipping: false };
        for (gun, &other_m) in field.guns.iter_mut().zip(level.guns_m.iter().cycle().skip(1)) {
            gun.aim.bearing_rad = gun.sight(other_m).1;
        }
        field.enter(Phase::Setup);
        duel.show_seats(field);
        duel
    }

    /// Whether A would hurry through the present turn.
    fn may_skip(&self, field: &Field) -> bool {
        !self.gunners[field.active].seat.is_human()
            && matches!(field.phase, Phase::Laying | Phase::Flying)
    }

    /// Begins at once with these gunners, who have been chosen elsewhere.
    pub(super) fn begin_with(
        &mut self,
        chosen: [(Seat, Pilot); MOST_GUNS],
        field: &mut Field,
        level: &Level,
    ) {
        for (gunner, chosen) in self.gunners.iter_mut().zip(chosen) {
            (gunner.seat, gunner.pilot) = chosen;
        }
        self.show_seats(field);
        self.begin(field, level);
    }

    pub(super) fn wanted_pad(&self, field: &Field) -> Option<Port> {
        let is_playing = !matches!(field.phase, Phase::Setup | Phase::Over);
        (is_playing && self.gunners[field.active].seat == Seat::Own)
            .then_some(Port::ALL[field.active])
    }

    /// Only the two most shaken are felt: the bus has no time for more paks.
    pub(super) fn rumble(&self, field: &Field) -> Rumble {
        let mut strengths = [Strength::OFF; MOST_GUNS];
        for ((strength, gun), gunner) in strengths.iter_mut().zip(&field.guns).zip(&self.gunners) {
            *strength = if gunner.seat.is_human() { gun.feel.strength() } else { Strength::OFF };
        }
        let mut rumble = Rumble::OFF;
        for _ in 0..2 {
            let index = (0..MOST_GUNS).max_by_key(|&index| strengths[index]).unwrap_or(0);
            let is_own = self.gunners[index].seat == Seat::Own;
            let motor = if is_own { &mut rumble.ports[index] } else { &mut rumble.player };
            *motor = core::mem::take(&mut strengths[index]).max(*motor);
        }
        rumble
    }

    pub(super) fn step(&mut self, field: &mut Field, hand: Hand, level: &Level, terrain: &Terrain) {
        self.is_skipping |= self.may_skip(field) && hand.presses(Buttons::A);
        match field.phase {
            Phase::Setup => self.choose_seats(field, hand, level),
            Phase::Laying => self.work_machine(field, terrain),
            Phase::Aiming if field.phase_steps > HAND_OVER_STEPS => self.aim(field, hand),
            Phase::Review
                if field.phase_steps
                    >= if self.is_skipping { SKIPPED_REVIEW_STEPS } else { REVIEW_STEPS }
                    || (field.is_review_read() && hand.presses(Buttons::A)) =>
            {
                let next = next_gun(field, field.active, 1, field.active);
                self.begin_turn(field, next, level);
            }
            _ => {}
        }
    }

    pub(super) fn land(&mut self, field: &mut Field, landing: &Landing) {
        let (active, at_m) = (field.active, landing.at_m);
        let rival_m = field.guns[field.target].pivot_m;
        field.miss_m = Some((rival_m - at_m).magnitude());
        let miss = Miss::on_ground(miss_m(at_m, field.gun().pivot_m, rival_m), field.units);
        field.say(
            Tone::Neutral,
            format_args!("Missed {}\n{miss}", self.gunners[field.target].pilot.name()),
        );

        for index in 0..MOST_GUNS {
            let (gun, gunner) = (&mut field.guns[index], &mut self.gunners[index]);
            let (pivot_m, name) = (gun.pivot_m, gunner.pilot.name());
            let damage = damage(landing.energy_j, (pivot_m - at_m).magnitude());
            if damage == 0 || !gun.is_fighting() {
                continue;
            }
            gunner.health = gunner.health.saturating_sub(damage);
            gun.jolt(0.5 + f32::from(damage) / 80.0);
            if gunner.health == 0 {
                (gun.is_wrecked, gunner.lasted) = (true, field.fired);
                field.destroy(pivot_m);
                field.say(Tone::Good, format_args!("{name} is knocked out!"));
            } else {
                let energy_kj = round_to_integer::<u32>(landing.energy_j / 1000.0);
                field
                    .say(Tone::Good, format_args!("{name} loses {damage}\n{energy_kj} kJ, {miss}"));
            }
            if index != active {
                field.hits += 1;
                self.gunners[active].hits = self.gunners[active].hits.saturating_add(1);
            }
        }
        if field.guns.iter().filter(|gun| gun.is_fighting()).count() < 2 {
            self.finish(field);
        }
    }

    fn aim(&mut self, field: &mut Field, hand: Hand) {
        let way = hand.pressed_axis(Buttons::C_LEFT, Buttons::C_RIGHT);
        if way != 0 {
            field.click(Click::Move);
            field.target = next_gun(field, field.target, way, field.active);
            let bearing_rad = field.gun().sight(field.guns[field.target].pivot_m).1;
            self.plan = Some(Aim { bearing_rad, ..field.gun().aim });
        }
        field.watch = if hand.holds(Buttons::R) { Watch::Guns } else { Watch::Sights };
        let gun = field.gun_mut();
        if let Some(aim) = self.plan {
            self.plan = self.plan.filter(|_| !gun.lay(aim));
        } else if hand.presses(Buttons::A) {
            self.fire(field);
        } else {
            gun.steer(hand, ELEVATIONS_RAD);
            gun.charge(hand, SPEEDS_MPS);
        }
    }

    fn fire(&mut self, field: &mut Field) {
        let gunner = &mut self.gunners[field.active];
        let ranging = if gunner.rival == field.target { gunner.ranging } else { 0 };
        (gunner.rival, gunner.ranging) = (field.target, ranging.saturating_add(1));
        (gunner.last, gunner.shots) = (Some(field.gun().aim), gunner.shots.saturating_add(1));
        field.fire(Round { projectile: SHELL, heft: 0.6, is_pilot: false });
    }

    fn begin(&mut self, field: &mut Field, level: &Level) {
        for index in 0..MOST_GUNS {
            let rival = next_gun(field, index, 1, index);
            let bearing_rad = field.guns[index].sight(field.guns[rival].pivot_m).1;
            field.guns[index].aim = Aim { bearing_rad, elevation_rad: TAU / 8.0, speed_mps: 120.0 };
            self.gunners[index].rival = rival;
        }
        self.begin_turn(field, next_gun(field, MOST_GUNS - 1, 1, MOST_GUNS), level);
    }

    fn begin_turn(&mut self, field: &mut Field, active: usize, level: &Level) {
        // The wind keeps something of what it was, so the last shot is still worth learning from.
        let (east, north) = sin_cos(self.random.f32() * TAU);
        let most_mps = level.wind_mps.magnitude();
        let gust_mps = vec3(east, north, 0.0) * (most_mps * 0.4 * (0.5 + 0.5 * self.random.f32()));
        let wind_mps = field.air.wind_mps * 0.8 + gust_mps;
        field.air.wind_mps = wind_mps * (most_mps / max(wind_mps.magnitude(), max(most_mps, 1e-3)));

        let Gunner { seat, rival, .. } = self.gunners[active];
        let has_rival = field.guns[rival].is_fighting();
        field.target = if has_rival { rival } else { next_gun(field, rival, 1, active) };
        (field.active, field.watch, self.plan) = (active, Watch::Sights, None);
        field.trail_m.clear();
        field.report(Event::Turn);
        self.is_skipping = false;
        let skip = if seat.is_human() { "" } else { "\nPress A to skip" };
        field.say(
            Tone::Neutral,
            format_args!("{} to fire{skip}", self.gunners[active].pilot.name()),
        );
        if let Seat::Computer(skill) = seat {
            self.begin_machine(field, skill);
        } else {
            let bearing_rad = field.gun().sight(field.guns[field.target].pivot_m).1;
            self.plan = (!has_rival).then_some(Aim { bearing_rad, ..field.gun().aim });
            field.enter(Phase::Aiming);
        }
    }

    fn finish(&self, field: &mut Field) {
        let mut outcome = Outcome { headline: "Nobody is left", ..Outcome::default() };
        let mut ranks = self.gunners.map(|gunner| match gunner.seat {
            Seat::Empty => None,
            _ => Some((gunner.health, gunner.lasted)),
        });
        while let Some(index) = (0..MOST_GUNS).max_by_key(|&index| ranks[index])
            && ranks[index].take().is_some()
        {
            let Gunner { seat, pilot, health, hits, shots, .. } = self.gunners[index];
            let _ = outcome.standings.push(Standing { gun: index, pilot, health, hits, shots });
            if health > 0 {
                outcome.headline = WINS[pilot as usize];
                outcome.medal = seat.is_human().then_some(Medal::Gold);
            }
        }
        field.finish(outcome);
    }
}

/// What a shell with this energy takes from a gun this far away.
fn damage(energy_j: f32, distance_m: f32) -> u8 {
    let nearness = clamp((BLAST_M.1 - distance_m) / (BLAST_M.1 - BLAST_M.0), 0.0, 1.0);
    round_to_integer(energy_j * DAMAGE_PER_J * nearness)
}

/// The next fighting gun in one direction from `from`, other than `except`.
fn next_gun(field: &Field, from: usize, way: i8, except: usize) -> usize {
    let stride = if way < 0 { MOST_GUNS - 1 } else { 1 };
    let mut guns = (1..=MOST_GUNS).map(|turn| (from + turn * stride) % MOST_GUNS);
    guns.find(|&index| index != except && field.guns[index].is_fighting()).unwrap_or(from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_grows_with_energy_and_fades_with_distance() {
        assert_eq!([1e5, 2e5].map(|energy_j| damage(energy_j, 0.0)), [40, 80]);
        assert_eq!([10.0, 50.0, 90.0].map(|distance_m| damage(2e5, distance_m)), [80, 40, 0]);
    }
}
