//! Cannonball: the pilot is fired at bullseyes, by hand and with a power meter.

use core::f32::consts::PI;

use updraft_craft::Pilot;
use updraft_flight::{Line, Measure};
use updraft_formats::cannon::Level;
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, round_to_integer, sin_cos, vec2};
use updraft_rumble::Buttons;
use updraft_sim::ballistics::{Aim, Projectile};
use updraft_wording::Tone;
use updraft_world::terrain::Terrain;

use super::Hand;
use super::camera::Watch;
use super::computer::{Answer, Height, Question};
use super::event::Event;
use super::field::{Field, Phase};
use super::shot::{Landing, Miss, Round, crossing_m, miss_m};

/// The best of this many shots counts.
pub const SHOTS_PER_TARGET: u8 = 3;
/// What a shot in the middle earns.
pub const TARGET_POINTS: u8 = 25;
/// What one on the rim earns.
const RIM_POINTS: f32 = 5.0;
/// The share of the radius that counts as the middle.
const MIDDLE: f32 = 0.15;
const LABELS: [&str; 4] = ["Target 1", "Target 2", "Target 3", "Target 4"];

pub(super) const ELEVATIONS_RAD: (f32, f32) = ((-10.0_f32).to_radians(), 60.0_f32.to_radians());
const METER_WAIT_STEPS: u32 = 60;
/// From empty to full, and as long again back.
pub(super) const METER_RISE_STEPS: u32 = 157;
/// The impact is on show for this long, and then the arcs.
const IMPACT_STEPS: u32 = 100;

/// Cannonball.
#[derive(Clone, Debug)]
pub struct Cannonball {
    /// The best points at each target.
    pub points: [u8; 4],
    /// How many shots are left at the present one.
    pub shots_left: u8,
    /// The last shot at it: its aim, and the meter.
    pub last: Option<(Aim, f32)>,
    /// After a shot, the arc that would have hit, and its power.
    pub advice: Option<(Height, f32)>,
    /// How far right of the middle and above it the last shot passed, if it got so far.
    pub passed_m: Option<Vec2>,
    projectile: Projectile,
    /// The muzzle speed that a full meter adds.
    full_mps: f32,
    before_m: Vec3,
}

impl Cannonball {
    pub(super) fn new(field: &mut Field, level: &Level, pilot: Pilot) -> Self {
        // A light pilot floats, and goes where the wind does; a heavy one gets a bigger charge.
        let heaviness = f32::from(pilot.weight() as u8) - 1.0;
        let projectile = Projectile {
            mass_kg: 75.0 + 25.0 * heaviness,
            drag_per_m: 0.001,
            gravity_mps2: 9.8 + 3.92 * heaviness,
            sail_per_s: Some(0.8 - 0.16 * heaviness),
        };
        let mut rules = Self {
            points: [0; 4],
            shots_left: 0,
            last: None,
            advice: None,
            passed_m: None,
            projectile,
            full_mps: 271.4 * (1.0 + 0.2 * heaviness),
            before_m: Vec3::ZERO,
        };
        rules.begin_target(field, 0, level);
        rules
    }

    /// The power meter, from 0 to 1, while it runs.
    pub fn meter(field: &Field) -> Option<f32> {
        Self::meter_steps(field).map(power_after)
    }

    /// How long the meter has run.
    pub(super) fn meter_steps(field: &Field) -> Option<u32> {
        field.phase_steps.checked_sub(METER_WAIT_STEPS).filter(|_| field.phase == Phase::Aiming)
    }

    /// The muzzle speed for a reading of the meter.
    pub fn speed_mps(&self, power: f32) -> f32 {
        2.5 + self.full_mps * power
    }

    /// What is fired.
    pub fn projectile(&self) -> Projectile {
        self.projectile
    }

    /// Whether the computer's figures may be shown: not while they could be copied.
    pub fn is_target_done(&self, field: &Field) -> bool {
        self.shots_left == 0 || self.points[field.target] == TARGET_POINTS
    }

    /// Whether the last shot that counts has landed.
    pub(super) fn is_decided(&self, field: &Field, level: &Level) -> bool {
        let is_last_target = field.target + 1 >= level.targets.len().min(LABELS.len());
        field.phase == Phase::Review && is_last_target && self.is_target_done(field)
    }

    pub(super) fn step(&mut self, field: &mut Field, hand: Hand, level: &Level, terrain: &Terrain) {
        let (gun_m, centre_m) = (field.gun().pivot_m, level.targets[field.target].track.centre_m);
        match field.phase {
            Phase::Aiming => {
                field.gun_mut().steer(hand, ELEVATIONS_RAD);
                if let Some(power) = Self::meter(field).filter(|_| hand.presses(Buttons::A)) {
                    field.gun_mut().aim.speed_mps = self.speed_mps(power);
                    (self.last, self.passed_m) = (Some((field.gun().aim, power)), None);
                    (self.before_m, self.shots_left) = (gun_m, self.shots_left - 1);
                    field.fire(Round { projectile: self.projectile, heft: 0.5, is_pilot: true });
                }
            }
            Phase::Flying => {
                let at_m = field.latest_shot().map_or(self.before_m, |shot| shot.position_m());
                self.watch_plane(at_m, gun_m, centre_m);
            }
            _ => self.review(field, hand, level, terrain),
        }
    }

    pub(super) fn land(&mut self, field: &mut Field, landing: &Landing, level: &Level) {
        let (gun_m, target) = (field.gun().pivot_m, &level.targets[field.target]);
        let centre_m = target.track.centre_m;
        self.watch_plane(landing.at_m, gun_m, centre_m);
        let mut points = 0;
        if landing.target.is_some() {
            let off_m = vec2(miss_m(landing.at_m, gun_m, centre_m).x, landing.at_m.z - centre_m.z);
            let outward =
                clamp((off_m.magnitude() / target.radius_m - MIDDLE) / (1.0 - MIDDLE), 0.0, 1.0);
            let most = f32::from(TARGET_POINTS);
            points = round_to_integer(most - (most - RIM_POINTS) * outward);
            (self.passed_m, field.hits) = (Some(off_m), field.hits + 1);
        }
        self.points[field.target] = self.points[field.target].max(points);
        field.report(Event::Scored { points });

        let by_m = self.passed_m.unwrap_or_else(|| miss_m(landing.at_m, gun_m, centre_m));
        field.miss_m = Some(by_m.magnitude());
        let miss = match self.passed_m {
            Some(_) => Miss::in_air(by_m, field.units),
            None => Miss::on_ground(by_m, field.units),
        };
        match points {
            TARGET_POINTS => field.say(Tone::Good, format_args!("Bullseye! {points} points")),
            0 => field.say(Tone::Warning, format_args!("Missed\n{miss}")),
            _ => field.say(Tone::Good, format_args!("{points} points\n{miss}")),
        }
        let speed_mps = field.gun().aim.speed_mps;
        field.computer.ask(Question::at(self.projectile, gun_m, speed_mps, centre_m));
    }

    fn watch_plane(&mut self, at_m: Vec3, gun_m: Vec3, centre_m: Vec3) {
        if let Some(through_m) = crossing_m(self.before_m, at_m, gun_m, centre_m) {
            self.passed_m =
                Some(vec2(miss_m(through_m, gun_m, centre_m).x, through_m.z - centre_m.z));
        }
        self.before_m = at_m;
    }

    fn review(&mut self, field: &mut Field, hand: Hand, level: &Level, terrain: &Terrain) {
        if let Some(answer) = field.computer.step(&field.air, terrain) {
            self.advise(field, answer);
        }
        if field.phase_steps >= IMPACT_STEPS {
            let flown_m = field.trail_m.iter().fold(0.0, |top_m, at_m| max(top_m, at_m.z));
            let advised_m = self.advice.map_or(0.0, |(it, _)| field.computer.course(it).top_m.z);
            let to_m = level.targets[field.target].track.centre_m;
            field.watch = Watch::Survey { to_m, top_m: max(flown_m, advised_m) };
        }
        if !hand.presses(Buttons::A) || !field.is_review_read() {
            return;
        }
        if !self.is_target_done(field) {
            self.begin_shot(field);
        } else if !self.is_decided(field, level) {
            self.begin_target(field, field.target + 1, level);
        } else {
            let lines = LABELS.into_iter().zip(self.points).map(|(label, points)| {
                let why = if points == 0 { "Missed" } else { "Off centre" };
                Line::new(label, Measure::None, [points, TARGET_POINTS].map(i16::from), why)
            });
            let is_clean = !self.points.contains(&0);
            let headline = if is_clean { "Every target hit" } else { "Not every target hit" };
            field.finish_with(headline, lines.collect());
            // Nothing is left to see.
            field.phase_steps = super::AFTERMATH_STEPS;
        }
    }

    /// Takes an arc that the gun could have fired, or tries with more power.
    fn advise(&mut self, field: &mut Field, answer: Answer) {
        let (speed_mps, most_mps) = (field.computer.speed_mps(), self.speed_mps(1.0));
        let is_possible = |&height: &Height| {
            let course = field.computer.course(height);
            course.block.is_none() && course.arc.aim.elevation_rad <= ELEVATIONS_RAD.1
        };
        let mut heights = Height::ALL.into_iter().filter(|_| answer == Answer::Solved);
        if let Some(height) = heights.find(is_possible) {
            self.advice = Some((height, (speed_mps - self.speed_mps(0.0)) / self.full_mps));
            field.report(Event::Solved);
        } else if let Answer::OutOfRange(least_mps) = answer
            && speed_mps < most_mps
        {
            let least_mps = least_mps.map_or(most_mps, |it| 1.03 * it);
            field.computer.ask_at(clamp(least_mps, 1.03 * speed_mps, most_mps));
        } else if answer == Answer::Solved && speed_mps > 0.3 * most_mps {
            // The flat arc is blocked and the lob too steep: with less power they draw together.
            field.computer.ask_at(0.93 * speed_mps);
        }
    }

    fn begin_target(&mut self, field: &mut Field, index: usize, level: &Level) {
        let target = &level.targets[index];
        (field.target, field.standing) = (index, 1 << index);
        field.air.wind_mps = target.wind_mps.extend(0.0);
        field.trail_m.clear();
        let gun = field.gun_mut();
        let bearing_rad = gun.sight(target.track.centre_m).1;
        gun.aim = Aim { bearing_rad, elevation_rad: 30.0_f32.to_radians(), speed_mps: 0.0 };
        (self.shots_left, self.last) = (SHOTS_PER_TARGET, None);
        self.begin_shot(field);
    }

    fn begin_shot(&mut self, field: &mut Field) {
        (self.advice, field.watch, field.message) = (None, Watch::Sights, None);
        field.computer.forget();
        field.enter(Phase::Aiming);
    }
}

/// The meter, which moves fastest at its ends.
pub(super) fn power_after(steps: u32) -> f32 {
    let from_full = (steps % (2 * METER_RISE_STEPS)).abs_diff(METER_RISE_STEPS);
    let ramp = 1.0 - 2.0 * from_full as f32 / METER_RISE_STEPS as f32;
    clamp(0.5 + 0.75 * ramp - 0.25 * sin_cos(0.5 * PI * ramp).0, 0.0, 1.0)
}
