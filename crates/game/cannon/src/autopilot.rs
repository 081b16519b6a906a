//! Plays every cannon game through the controller alone, for tests and demonstrations.
//!
//! It pushes the stick right over or not at all, as a keyboard does. Where a person would guess,
//! it asks a computer of its own.

use updraft_formats::cannon::{Level, Puzzle};
use updraft_math::{Magnitude, Vec3, max, min, wrap_angle};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::ballistics::{Aim, Projectile, energy_j, vacuum};
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use super::cannonball::{self, Cannonball, METER_RISE_STEPS, power_after};
use super::computer::{Computer, Height, Question};
use super::field::{Field, Phase};
use super::gun::{CHARGE_STEP_MPS, FINE, HAND_RADPS};
use super::range::{Assessment, Guard, LEAST_SPEED_MPS, Range, Row, SHELLS, SPEED_STEP_MPS};
use super::skyshot::{FIRE_SHELL, Skyshot};
use super::{Cannon, Rules, duel};

const FULL_COUNTS: i8 = 100;
/// It leaves a shot's result on show for this long.
const REVIEW_STEPS: u32 = 60;

/// A player of cannon games. Make a new one for each game.
#[derive(Clone, Debug, Default)]
pub struct Autopilot {
    computer: Computer,
    /// The number of shots fired and the target, when the computer was asked.
    asked: Option<(u16, usize)>,
    plan: Option<Aim>,
    /// In Cannonball, how many steps up the meter is when it fires.
    meter_steps: u32,
    /// On the range, the target that it is working on, and the shell and speed to try next.
    trial: Option<(usize, usize, u16)>,
    last: Buttons,
}

impl Autopilot {
    /// What to hold for the next step.
    pub fn pad(&mut self, cannon: &Cannon, level: &Level, terrain: &Terrain) -> Pad {
        let field = cannon.field();
        let mut pad = match (field.phase, cannon.rules()) {
            (_, Rules::Range(range)) if range.siege.is_threatened(field) => press(Buttons::C_LEFT),
            (Phase::Setup, _) => press(Buttons::A),
            (Phase::Aiming, Rules::Range(range)) => press(match &level.puzzle {
                Some(puzzle) => follow_solution(puzzle, range, field, level),
                None => self.work_panel(range, field, level),
            }),
            (Phase::Aiming, Rules::Cannonball(rules)) => self.time(rules, field, level, terrain),
            (Phase::Aiming, Rules::Duel(_)) => self.duel(field, terrain),
            (Phase::Aiming, Rules::Skyshot(rules)) => self.light(rules, field, level, terrain),
            (Phase::Flying, Rules::Skyshot(rules)) if rules.is_pilot_loaded => {
                let is_top = cannon.shot().is_some_and(|shot| shot.velocity_mps().z < 2.0);
                press(if is_top { Buttons::A } else { Buttons::empty() })
            }
            (Phase::Flying, _) => press(Buttons::Z),
            (Phase::Review, _) if field.phase_steps > REVIEW_STEPS => press(Buttons::A),
            _ => Pad::default(),
        };
        // Only these are meant to be held; anything else must be let go between presses.
        let mut held = Buttons::Z | Buttons::C_UP | Buttons::C_DOWN;
        held.set(Buttons::B, level.puzzle.is_some());
        pad.buttons -= self.last - held;
        self.last = pad.buttons;
        pad
    }

    /// Works up from the lightest shell and the least speed to the first shot that will do.
    fn work_panel(&mut self, range: &Range, field: &Field, level: &Level) -> Buttons {
        let trial = self.trial.filter(|trial| trial.0 == field.target);
        let (_, mut shell, mut speed_mps) = trial.unwrap_or((0, 0, LEAST_SPEED_MPS));
        let adjust = |row, is_more| adjust(range, row, is_more);
        let mut buttons = Buttons::empty();
        if range.shell != shell {
            buttons = adjust(Row::Shell, shell > range.shell);
        } else if range.speed_mps != speed_mps {
            buttons = adjust(Row::Speed, speed_mps > range.speed_mps);
            buttons.set(Buttons::Z, range.speed_mps.abs_diff(speed_mps) < SPEED_STEP_MPS);
        } else {
            let armour_j = level.targets[field.target].armour_j;
            let other = field.computer.course(range.height.other());
            let must_lob = !level.giants.is_empty() && field.standing_count() == 1;
            let is_other_enough =
                !must_lob && other.block.is_none() && other.arc.energy_j >= armour_j;
            match range.assessment(field, level) {
                Assessment::Solving | Assessment::Guarded(Guard::Facing | Guard::NotYet) => {}
                Assessment::Guarded(Guard::TooFlat) if range.height == Height::Low => {
                    buttons = adjust(Row::Arc, true);
                }
                Assessment::Ready => buttons = Buttons::A,
                Assessment::Blocked | Assessment::TooWeak if is_other_enough => {
                    buttons = adjust(Row::Arc, true);
                }
                Assessment::OutOfRange(least_mps) => {
                    let next_mps = |it: u16| (it + 2).max(speed_mps + 2);
                    speed_mps = least_mps.map_or(u16::MAX, next_mps);
                }
                _ => speed_mps += SPEED_STEP_MPS,
            }
            let most_mps = SHELLS[shell].most_speed_mps;
            let most_j = energy_j(SHELLS[shell].projectile.mass_kg, most_mps.into());
            if speed_mps > most_mps || 0.6 * most_j < armour_j && shell + 1 < SHELLS.len() {
                (shell, speed_mps) = ((shell + 1) % SHELLS.len(), LEAST_SPEED_MPS);
            }
        }
        self.trial = Some((field.target, shell, speed_mps));
        buttons
    }

    /// Aims for a reading that the meter will show, and fires on it.
    fn time(&mut self, rules: &Cannonball, field: &Field, level: &Level, terrain: &Terrain) -> Pad {
        let speed_mps = |steps| rules.speed_mps(power_after(steps));
        let target_m = level.targets[field.target].track.centre_m;
        if self.ask(field, rules.projectile(), speed_mps(METER_RISE_STEPS - 7), target_m) {
            self.meter_steps = METER_RISE_STEPS - 7;
        }
        if self.think(field, terrain, Height::Low, cannonball::ELEVATIONS_RAD.1) {
            self.meter_steps = self.meter_steps.saturating_sub(5);
            self.computer.ask_at(speed_mps(self.meter_steps));
        }
        // The game steps the meter before it reads the button.
        let next_steps = Cannonball::meter_steps(field).map(|it| (it + 1) % (2 * METER_RISE_STEPS));
        self.steer(field, next_steps == Some(self.meter_steps), false)
    }

    fn duel(&mut self, field: &Field, terrain: &Terrain) -> Pad {
        let rival_m = field.guns[field.target].pivot_m;
        let least_mps = vacuum::least_speed_mps(rival_m - field.gun().pivot_m);
        self.ask(field, duel::SHELL, min(1.3 * least_mps, duel::SPEEDS_MPS.1), rival_m);
        if self.think(field, terrain, Height::Low, duel::ELEVATIONS_RAD.1) {
            self.computer.ask_at(min(1.1 * self.computer.speed_mps(), duel::SPEEDS_MPS.1));
        }
        self.steer(field, true, true)
    }

    /// Lights the beacons that lie nearest the way to the goal, keeping one shell spare.
    fn light(&mut self, rules: &Skyshot, field: &Field, level: &Level, terrain: &Terrain) -> Pad {
        let beacon_m = |index: usize| level.targets[index].track.centre_m;
        let leg_m = |from_m: Vec3, to_m: Vec3| (to_m - from_m).truncate().magnitude();
        let detour_m =
            |it| leg_m(field.gun().pivot_m, beacon_m(it)) + leg_m(beacon_m(it), level.goal_m);
        let mut unlit = (0..level.targets.len()).filter(|&index| field.is_standing(index));
        if rules.is_pilot_loaded {
            press(Buttons::A)
        } else if field.hits + 1 >= level.shells.max(2).into() {
            press(Buttons::B)
        } else if unlit.any(|index| detour_m(index) < detour_m(field.target)) {
            press(Buttons::C_RIGHT)
        } else {
            self.ask(field, FIRE_SHELL, field.gun().aim.speed_mps, beacon_m(field.target));
            if self.think(field, terrain, rules.height, duel::ELEVATIONS_RAD.1) {
                // Into the wind the charge may not quite reach, and the best is to fire as laid.
                self.plan = Some(field.gun().aim);
            }
            self.steer(field, true, false)
        }
    }

    /// Puts a question, unless it has been put for this shot. Says whether it did.
    fn ask(&mut self, field: &Field, projectile: Projectile, speed_mps: f32, at_m: Vec3) -> bool {
        let is_new =
            self.asked.replace((field.fired, field.target)) != Some((field.fired, field.target));
        if is_new {
            self.computer.ask(Question::at(projectile, field.gun().pivot_m, speed_mps, at_m));
            self.plan = None;
        }
        is_new
    }

    /// Works towards a plan, and says whether the answer has just turned out to be no use.
    fn think(&mut self, field: &Field, terrain: &Terrain, arc: Height, highest_rad: f32) -> bool {
        if self.computer.step(&field.air, terrain).is_none() {
            return false;
        }
        let aim = self.computer.clear_arc(arc).map(|height| self.computer.course(height).arc.aim);
        self.plan = aim.filter(|aim| aim.elevation_rad <= highest_rad);
        self.plan.is_none()
    }

    /// Brings the gun to the plan, coarsely and then finely, and fires if it may.
    fn steer(&self, field: &Field, may_fire: bool, has_charge: bool) -> Pad {
        let (Some(plan), aim) = (self.plan, field.gun().aim) else { return Pad::default() };
        // Each error is in steps of coarse movement.
        let errors = [
            wrap_angle(aim.bearing_rad - plan.bearing_rad) / (HAND_RADPS * STEP_S),
            (plan.elevation_rad - aim.elevation_rad) / (HAND_RADPS * STEP_S),
            if has_charge { (plan.speed_mps - aim.speed_mps) / CHARGE_STEP_MPS } else { 0.0 },
        ];
        let is_fine = errors.iter().fold(0.0, |most, error| max(most, error.abs())) < 2.5;
        let near = if is_fine { 0.55 * FINE } else { 2.0 };
        let [right, up, more] =
            errors.map(|error| i8::from(error > near) - i8::from(error < -near));
        let mut buttons = Buttons::empty();
        buttons.set(Buttons::A, may_fire && [right, up, more] == [0; 3]);
        buttons.set(Buttons::Z, is_fine);
        buttons.set(Buttons::C_UP, more > 0);
        buttons.set(Buttons::C_DOWN, more < 0);
        Pad { buttons, stick_x: right * FULL_COUNTS, stick_y: up * FULL_COUNTS }
    }
}

/// Sets up the next shot of a puzzle's solution, and fires when it will take all that it should.
/// If the game has strayed so far that it cannot, it ceases fire.
fn follow_solution(puzzle: &Puzzle, range: &Range, field: &Field, level: &Level) -> Buttons {
    let next = puzzle.solution.iter().find(|it| field.is_standing(it.target.into()));
    let affordable = next.zip(range.stock).filter(|(it, stock)| {
        stock.bags >= it.bags && stock.shells.get(usize::from(it.shell)) > Some(&0)
    });
    let Some((next, stock)) = affordable else { return Buttons::B };
    if field.target != next.target.into() {
        adjust(range, Row::Target, true)
    } else if range.shell != next.shell.into() {
        adjust(range, Row::Shell, true)
    } else if stock.charge != next.bags {
        adjust(range, Row::Speed, next.bags > stock.charge)
    } else if (range.height == Height::High) != next.is_lob {
        adjust(range, Row::Arc, true)
    } else if next.takes & field.standing & !range.victims(field, level) == 0 {
        Buttons::A
    } else {
        Buttons::empty()
    }
}

/// Goes to a row of the range's panel, and then changes it.
fn adjust(range: &Range, row: Row, is_more: bool) -> Buttons {
    match row == range.row {
        true if is_more => Buttons::RIGHT,
        true => Buttons::LEFT,
        false => Buttons::DOWN,
    }
}

fn press(buttons: Buttons) -> Pad {
    Pad { buttons, ..Pad::default() }
}
