//! Skyshot: shells light beacons, whose fires lift the glider that the pilot opens in mid-air.

use heapless::Vec;
use updraft_craft::{Pilot, Spec};
use updraft_flight::{FULL_SCORE, Line, Measure};
use updraft_formats::cannon::{Level, MOST_TARGETS};
use updraft_formats::task::{Action, Start, Task, Waypoint};
use updraft_input::Click;
use updraft_math::{Magnitude, Vec3, clamp, lerp, round_to_integer};
use updraft_rumble::Buttons;
use updraft_sim::air::Thermal;
use updraft_sim::ballistics::{Aim, Projectile, vacuum};
use updraft_wording::Tone;
use updraft_world::terrain::Terrain;

use super::Hand;
use super::camera::Watch;
use super::computer::{Answer, Height, Question};
use super::event::{BurstKind, Event, Struck};
use super::field::{Field, Phase};
use super::shot::{Landing, Miss, Round, miss_m};

/// It is light and trails flame, so the wind carries it.
pub(super) const FIRE_SHELL: Projectile =
    Projectile { sail_per_s: Some(0.1), ..Projectile::shell(12.0, 0.000_25) };
pub(super) const ELEVATIONS_RAD: (f32, f32) = (0.0, 85.0_f32.to_radians());
/// The computer gives a shell this much more than the least speed that would reach.
const SPARE_SPEED: f32 = 1.08;
const MOST_SPEED_MPS: f32 = 400.0;

/// A shell this near a beacon makes the best fire, and one at the limit the poorest.
const BLAZE_M: f32 = 12.0;
const CATCH_M: f32 = 60.0;
const POOREST_BLAZE: f32 = 0.65;
const FIRE_RADIUS_M: f32 = 150.0;
const FIRE_UPDRAFT_MPS: f32 = 12.0;

const LAUNCH_ELEVATION_RAD: f32 = 60.0_f32.to_radians();
/// The glider is called for once the pilot rises more slowly than this.
const NEAR_TOP_MPS: f32 = 12.0;
const REVIEW_STEPS: u32 = 200;

/// How the pilot's flight begins.
#[derive(Clone, Debug, PartialEq)]
pub struct Launch {
    /// Where the glider opened.
    pub position_m: Vec3,
    /// How it was moving.
    pub velocity_mps: Vec3,
    /// The thermals over the fires, the nearest to the gun first.
    pub fires: Vec<Thermal, MOST_TARGETS>,
}

impl Launch {
    /// Makes a fresh copy of the level's task into this flight.
    pub fn apply(&self, task: &mut Task) {
        task.start = Start::Thrown { position_m: self.position_m, velocity_mps: self.velocity_mps };
        // In a relay, the fires are for the glider that takes over.
        let soars = |craft| Spec::of(craft).drive.soars();
        let change = task.rings.iter().position(|ring| ring.becomes.is_some_and(soars));
        let after =
            change.filter(|_| !soars(task.craft)).map_or(0, |index| index + 1).to_le_bytes()[0];
        // The baker leaves room for both. The climbs come before any route of the task's own.
        for fire in self.fires.iter().rev() {
            let _ = task.weather.thermals.push(*fire);
            let position_m = fire.base_m + Vec3::Z * fire.fade_out_start_m;
            let _ = task.route.insert(0, Waypoint { position_m, action: Action::Climb, after });
        }
    }
}

/// Skyshot, until the glider opens.
#[derive(Clone, Debug)]
pub struct Skyshot {
    /// How many shells are left.
    pub shells_left: u8,
    /// Whether the pilot is in the gun.
    pub is_pilot_loaded: bool,
    /// How the computer laid the gun, which was for still air.
    pub laid: Option<Aim>,
    /// The arc that it chose.
    pub height: Height,
    pilot: Projectile,
    launch: Option<Launch>,
}

impl Skyshot {
    pub(super) fn new(field: &mut Field, level: &Level, pilot: Pilot) -> Self {
        let mut rules = Self {
            shells_left: level.shells,
            is_pilot_loaded: false,
            laid: None,
            height: Height::Low,
            pilot: Projectile::shell(50.0 + 25.0 * f32::from(pilot.weight() as u8), 0.001),
            launch: None,
        };
        field.gun_mut().aim.bearing_rad = field.gun().sight(level.goal_m).1;
        rules.choose(field, 0, level);
        rules
    }

    /// Whether now is a good time to open the glider.
    pub fn should_open(field: &Field) -> bool {
        field.latest_shot().is_some_and(|it| it.is_pilot() && it.velocity_mps().z < NEAR_TOP_MPS)
    }

    /// A fire's strength, as a share of the best.
    pub fn blaze(fire: &Thermal) -> f32 {
        fire.updraft_mps / FIRE_UPDRAFT_MPS
    }

    pub(super) fn launch(&self) -> Option<&Launch> {
        self.launch.as_ref()
    }

    pub(super) fn step(&mut self, field: &mut Field, hand: Hand, level: &Level, terrain: &Terrain) {
        match field.phase {
            Phase::Laying | Phase::Aiming => self.prepare(field, hand, level, terrain),
            Phase::Flying if self.is_pilot_loaded && hand.presses(Buttons::A) => self.open(field),
            Phase::Review
                if field.phase_steps >= REVIEW_STEPS
                    || (field.is_review_read() && hand.presses(Buttons::A)) =>
            {
                if self.shells_left == 0 || field.standing == 0 {
                    self.load_pilot(field, level);
                } else if field.is_standing(field.target) {
                    // The aim is kept, to be corrected.
                    field.enter(Phase::Aiming);
                } else {
                    self.choose(field, field.next_target(1, level), level);
                }
            }
            _ => {}
        }
    }

    pub(super) fn land(&mut self, field: &mut Field, landing: &Landing, level: &Level) {
        if self.is_pilot_loaded {
            let points = [0, FULL_SCORE.into()];
            let lines = [Line::new("Flight", Measure::None, points, "Open it in the air")];
            let reason =
                if level.is_relay() { "The relay never began" } else { "The glider never opened" };
            return field.finish_with(reason, lines.into());
        }
        let gap_m = |index: usize| (level.targets[index].track.centre_m - landing.at_m).magnitude();
        let mut unlit = (0..level.targets.len()).filter(|&index| field.is_standing(index));
        let caught = unlit.find(|&index| gap_m(index) <= CATCH_M && landing.on != Struck::Water);
        let index = caught.unwrap_or(field.target);
        let beacon = &level.targets[index];
        let base_m = beacon.track.centre_m;
        field.miss_m = Some(gap_m(index));
        let miss = Miss::on_ground(miss_m(landing.at_m, field.gun().pivot_m, base_m), field.units);
        if caught.is_none() {
            return field.say(Tone::Warning, format_args!("No fire\n{miss}"));
        }
        let poverty = clamp((gap_m(index) - BLAZE_M) / (CATCH_M - BLAZE_M), 0.0, 1.0);
        let blaze = lerp(1.0, POOREST_BLAZE, poverty);
        let height_m = beacon.lift_m * lerp(0.5, 1.0, blaze);
        let fire = Thermal::plain(base_m, FIRE_RADIUS_M, height_m, FIRE_UPDRAFT_MPS * blaze);
        let _ = field.air.fires.push(fire);
        field.standing &= !(1 << index);
        field.hits += 1;
        // The fire is the thing to see, so only sparks go with it.
        field.bursts.pop_back();
        field.burst(BurstKind::Sparks, landing.at_m, Vec3::Z, 14.0);
        field.report(Event::BeaconLit { at_m: base_m });
        let percent = round_to_integer::<u8>(100.0 * blaze);
        field.say(Tone::Good, format_args!("{} is alight!\n{percent}% lift: {miss}", beacon.name));
    }

    fn prepare(&mut self, field: &mut Field, hand: Hand, level: &Level, terrain: &Terrain) {
        let way = hand.pressed_axis(Buttons::C_LEFT, Buttons::C_RIGHT);
        let has_shell = self.shells_left > 0 && field.standing != 0;
        if hand.presses(Buttons::B) && has_shell {
            field.click(Click::Choose);
            if self.is_pilot_loaded {
                let is_unlit = field.is_standing(field.target);
                let target = if is_unlit { field.target } else { field.next_target(1, level) };
                self.choose(field, target, level);
            } else {
                self.load_pilot(field, level);
            }
        } else if way != 0 && !self.is_pilot_loaded {
            field.click(Click::Move);
            self.choose(field, field.next_target(way, level), level);
        }
        field.watch = match hand.holds(Buttons::R) {
            true => Watch::Survey { to_m: level.goal_m, top_m: 0.0 },
            false => Watch::Sights,
        };

        if field.phase == Phase::Aiming {
            field.gun_mut().steer(hand, ELEVATIONS_RAD);
            if hand.presses(Buttons::A) {
                let is_pilot = self.is_pilot_loaded;
                self.shells_left -= u8::from(!is_pilot);
                let projectile = if is_pilot { self.pilot } else { FIRE_SHELL };
                field.fire(Round { projectile, heft: 0.3, is_pilot });
            }
        } else if let Some(aim) = self.laid {
            if field.gun_mut().lay(aim) {
                field.enter(Phase::Aiming);
            }
        } else if let Some(answer) = field.computer.step(&Vec3::ZERO, terrain) {
            self.consider(field, answer, level);
        }
    }

    /// Looks for the least charge that clears the land.
    fn consider(&mut self, field: &mut Field, answer: Answer, level: &Level) {
        let speed_mps = field.computer.speed_mps();
        let next_mps = match answer {
            Answer::OutOfRange(least_mps) => least_mps.map_or(f32::MAX, |it| it * SPARE_SPEED),
            Answer::Solved => speed_mps * SPARE_SPEED,
        };
        if let Some(height) = field.computer.clear_arc(Height::Low) {
            (self.height, self.laid) = (height, Some(field.computer.course(height).arc.aim));
            field.report(Event::Solved);
        } else if next_mps <= MOST_SPEED_MPS {
            field.computer.ask_at(next_mps);
        } else {
            let bearing_rad = field.gun().sight(level.targets[field.target].track.centre_m).1;
            self.laid = Some(Aim { bearing_rad, elevation_rad: 0.7, speed_mps: MOST_SPEED_MPS });
            field.say(Tone::Warning, format_args!("That beacon is out of range"));
            field.report(Event::Refused);
        }
    }

    fn choose(&mut self, field: &mut Field, index: usize, level: &Level) {
        (field.target, self.is_pilot_loaded, self.laid) = (index, false, None);
        let (gun_m, beacon_m) = (field.gun().pivot_m, level.targets[index].track.centre_m);
        // Too slow even for a vacuum, so that the answer is the least speed.
        let speed_mps = 0.9 * vacuum::least_speed_mps(beacon_m - gun_m);
        field.computer.ask(Question::at(FIRE_SHELL, gun_m, speed_mps, beacon_m));
        field.watch = Watch::Sights;
        field.enter(Phase::Laying);
    }

    fn load_pilot(&mut self, field: &mut Field, level: &Level) {
        let fire_m = by_distance(field).first().map(|fire| fire.base_m);
        let first_m = level.first_ring_m.or(fire_m).unwrap_or(level.goal_m);
        let (bearing_rad, speed_mps) = (field.gun().sight(first_m).1, level.launch_mps);
        self.laid = Some(Aim { bearing_rad, elevation_rad: LAUNCH_ELEVATION_RAD, speed_mps });
        (self.is_pilot_loaded, field.watch) = (true, Watch::Sights);
        field.computer.forget();
        field.trail_m.clear();
        let opening = Spec::of(level.craft).opening;
        field.say(Tone::Neutral, format_args!("Your turn! {opening}\nat the top of the arc"));
        field.enter(Phase::Laying);
    }

    fn open(&mut self, field: &mut Field) {
        if let Some(shot) = field.shots.pop() {
            let (position_m, velocity_mps) = (shot.position_m(), shot.velocity_mps());
            self.launch = Some(Launch { position_m, velocity_mps, fires: by_distance(field) });
            field.report(Event::GliderOpened);
            field.enter(Phase::Over);
        }
    }
}

/// The fires, the nearest to the gun first.
fn by_distance(field: &Field) -> Vec<Thermal, MOST_TARGETS> {
    let away = |fire: &Thermal| fire.base_m.distance_squared(field.gun().pivot_m);
    let mut sorted = Vec::<Thermal, MOST_TARGETS>::new();
    for fire in field.fires() {
        let _ = sorted.insert(sorted.iter().filter(|it| away(it) < away(fire)).count(), *fire);
    }
    sorted
}
