//! The gunnery range: the player chooses, and the computer aims.
//!
//! A puzzle has a [`Stock`] of shells and of bags of powder. Any other range has shells without
//! end, and a speed that is set freely.

mod blast;
mod score;
mod shell;
mod siege;
mod stock;
mod trial;

use updraft_formats::cannon::Level;
use updraft_input::Click;
use updraft_math::{Magnitude, Vec2, max, round_to_integer, sqrt, to_integer};
use updraft_rumble::Buttons;
use updraft_sim::ballistics::{Aim, energy_j};
use updraft_wording::{Tone, Whole};
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

pub use self::blast::sure_victims;
pub use self::shell::{SHELLS, Shell};
pub use self::siege::{Guard, Siege};
pub use self::stock::Stock;
pub use self::trial::{Charge, least_charge};
use super::Hand;
use super::camera::Watch;
use super::computer::{Answer, Height, Question};
use super::event::{Event, Struck};
use super::field::{Field, Phase};
use super::shot::{Landing, Round};

pub(super) const LEAST_SPEED_MPS: u16 = 40;
pub(super) const SPEED_STEP_MPS: u16 = 5;
/// A moving target is solved for a shot this long from now: time to solve, and to lay the gun.
const LEAD_TICKS: u32 = 130;
/// The camera is at the gun for at least this long before it fires.
const LAYING_STEPS: u32 = 30;
/// A newly chosen target is shown from nearby for this long.
const CLOSE_UP_STEPS: u8 = 70;
/// The whole giant is in view from this far.
const GIANT_VIEW_M: f32 = 190.0;
const REVIEW_STEPS: u32 = 130;
/// B gives a puzzle up once it has been held for this long. It says so after a third of that.
const CEASE_FIRE_STEPS: u8 = 120;

/// A setting on the panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Row {
    /// What to fire at.
    #[default]
    Target,
    /// What to fire.
    Shell,
    /// How fast, or in a puzzle with how much powder.
    Speed,
    /// By which arc.
    Arc,
}

impl Row {
    /// From the top.
    pub const ALL: [Self; 4] = [Self::Target, Self::Shell, Self::Speed, Self::Arc];
}

/// What the computer makes of the panel's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assessment {
    /// It is still working.
    Solving,
    /// The shot will destroy the target.
    Ready,
    /// It will hit, and bounce off.
    TooWeak,
    /// The land is in the way, but not of the other arc.
    Blocked,
    /// The land is in the way of both.
    Hidden,
    /// It would hit the giant, and not count.
    Guarded(Guard),
    /// It would take this speed; `None` if that is more than the shell can have.
    OutOfRange(Option<u16>),
}

/// The gunnery range.
#[derive(Clone, Debug, Default)]
pub struct Range {
    /// The setting that left and right change.
    pub row: Row,
    /// An index into [`SHELLS`].
    pub shell: usize,
    /// The muzzle speed.
    pub speed_mps: u16,
    /// The chosen arc.
    pub height: Height,
    /// The muzzle energy of all shots so far.
    pub powder_j: f32,
    /// In a puzzle, what is left to fire.
    pub stock: Option<Stock>,
    /// In a level that has a giant, the fight with it.
    pub siege: Siege,
    /// A has been pressed, and the computer has yet to answer.
    is_triggered: bool,
    /// The tick at which the computer's solution holds, for a moving target.
    fire_tick: u32,
    close_up_steps: u8,
    /// R has chosen the second view: of the gun, or in a puzzle of the arcs.
    is_other_view: bool,
    /// How long B has been held at the panel.
    ceasing_steps: u8,
    /// How long until the next target that a blast has doomed goes up.
    fuse_steps: u8,
}

impl Range {
    pub(super) fn new(field: &mut Field, level: &Level) -> Self {
        let stock = level.puzzle.as_ref().map(Stock::of);
        let mut range = Self { speed_mps: 120, stock, ..Self::default() };
        range.load(1);
        range.choose(field, 0, level);
        range.direct(field, level);
        range
    }

    /// What the computer makes of the present settings.
    pub fn assessment(&self, field: &Field, level: &Level) -> Assessment {
        let computer = &field.computer;
        match computer.answer() {
            None => Assessment::Solving,
            Some(Answer::OutOfRange(least_mps)) => {
                let whole_mps = least_mps.map(|it| to_integer::<u16>(it).saturating_add(1));
                Assessment::OutOfRange(
                    whole_mps.filter(|&it| it <= SHELLS[self.shell].most_speed_mps),
                )
            }
            Some(Answer::Solved) => match computer.clear_arc(self.height) {
                None => Assessment::Hidden,
                Some(clear) if clear != self.height => Assessment::Blocked,
                _ if let Some(guard) = self.guard(field, level) => Assessment::Guarded(guard),
                _ if computer.course(self.height).arc.energy_j
                    < level.targets[field.target].armour_j =>
                {
                    Assessment::TooWeak
                }
                _ => Assessment::Ready,
            },
        }
    }

    /// What would keep the solved shot out of a giant. It has to be sure a little before and after.
    fn guard(&self, field: &Field, level: &Level) -> Option<Guard> {
        let arc = &field.computer.course(self.height).arc;
        let level_mps =
            sqrt(max(arc.impact_mps * arc.impact_mps - arc.fall_mps * arc.fall_mps, 0.0));
        let way = arc.aim.direction().truncate().direction_or(Vec2::Y);
        let shot_mps = (way * (1.1 * level_mps)).extend(-arc.fall_mps);
        let impact_s = self.fire_tick as f32 * STEP_S + arc.time_s;
        [-1.0, 1.0]
            .into_iter()
            .find_map(|by_s| Guard::of(field.target, field, level, impact_s + by_s, shot_mps))
    }

    /// A bit for each target that the present shot would destroy if it were fired now.
    pub fn victims(&self, field: &Field, level: &Level) -> u8 {
        if self.assessment(field, level) != Assessment::Ready {
            return 0;
        }
        let fire_s = (field.ticks + LEAD_TICKS) as f32 * STEP_S;
        let impact_s = fire_s + field.computer.course(self.height).arc.time_s;
        sure_victims(level, field.standing, field.target, impact_s)
    }

    pub(super) fn step(&mut self, field: &mut Field, hand: Hand, level: &Level, terrain: &Terrain) {
        let is_new = field.computer.answer().is_none();
        if field.computer.step(&field.air, terrain) == Some(Answer::Solved) && is_new {
            field.report(Event::Solved);
        }
        self.burn_fuse(field, level);
        if !level.giants.is_empty() && self.siege.step(field, hand, level, terrain) {
            self.ask(field, level, false);
        }
        if self.siege.is_rolling() && matches!(field.phase, Phase::Aiming | Phase::Laying) {
            // The solution is for where the gun was.
            self.is_triggered = false;
            field.enter(Phase::Aiming);
            return self.direct(field, level);
        }
        if let Some(headline) = self.ending(field, hand) {
            return self.finish(field, level, headline);
        }
        match field.phase {
            // The last blasts are still going off, or the last shell is still in the air.
            _ if field.standing == 0 => {}
            Phase::Aiming if self.stock.is_some_and(|stock| stock.is_spent()) => {}
            Phase::Aiming => {
                self.work_panel(field, hand, level);
                self.follow_target(field, level);
                self.direct(field, level);
                if self.is_triggered && self.assessment(field, level) != Assessment::Solving {
                    self.is_triggered = false;
                    if self.approves(field, level) {
                        self.ask(field, level, true);
                        let bearing_rad = field.computer.course(self.height).arc.aim.bearing_rad;
                        field.watch = Watch::Gun(bearing_rad);
                        field.enter(Phase::Laying);
                    }
                }
            }
            Phase::Laying => self.lay(field, level),
            Phase::Flying if hand.presses(Buttons::B) => self.resume(field, level),
            Phase::Review
                if field.phase_steps >= REVIEW_STEPS
                    || (field.is_review_read() && hand.presses(Buttons::A | Buttons::B)) =>
            {
                self.resume(field, level);
            }
            _ => {}
        }
    }

    pub(super) fn land(&mut self, field: &mut Field, landing: &Landing, level: &Level) {
        let index = landing.target.unwrap_or(field.target);
        let target = &level.targets[index];
        let centre_m = target.track.at(field.time_s());
        field.miss_m = Some(max((landing.at_m - centre_m).magnitude() - target.radius_m, 0.0));
        let [had_kj, needs_kj] = [landing.energy_j, target.armour_j].map(kilojoules);
        match landing.on {
            Struck::Target => {
                let victims = self.set_off(field, level, index);
                let name = &target.name;
                match victims.count_ones() - 1 {
                    0 if !level.giants.is_empty() => {
                        if landing.was_followed {
                            // Backing away from the knee would take the camera through the giant.
                            field.watch = Watch::Place(self.siege.giant_m(), GIANT_VIEW_M);
                        }
                        field.say(Tone::Good, format_args!("{name} broken!\nHit with {had_kj} kJ"));
                    }
                    0 => field
                        .say(Tone::Good, format_args!("{name} destroyed!\nHit with {had_kj} kJ")),
                    more => field.say(
                        Tone::Good,
                        format_args!("{name} blows up!\nIt takes {more} more with it"),
                    ),
                }
                let is_over = field.standing | field.doomed == 0;
                if is_over {
                    self.finish(field, level, score::CLEARED);
                } else if !field.is_standing(field.target) && !landing.was_followed {
                    self.resume(field, level);
                }
            }
            Struck::Armour if landing.energy_j >= target.armour_j => {
                field.say(Tone::Warning, format_args!("Bounced off"));
            }
            Struck::Armour => field.say(
                Tone::Warning,
                format_args!("Bounced off\nIt had {had_kj} kJ, and needs {needs_kj}"),
            ),
            // Only a shell whose target has already gone comes to this.
            Struck::Land | Struck::Water => {}
        }
    }

    fn work_panel(&mut self, field: &mut Field, hand: Hand, level: &Level) {
        self.is_triggered |= hand.presses(Buttons::A);
        self.is_other_view ^= hand.presses(Buttons::R);
        let down = hand.pressed_axis(Buttons::UP, Buttons::DOWN);
        let way = hand.pressed_axis(Buttons::LEFT, Buttons::RIGHT);
        if down != 0 {
            self.row = Row::ALL[cycle(self.row as usize, down, Row::ALL.len())];
            field.click(Click::Move);
        } else if way != 0 {
            (self.is_triggered, field.message) = (false, None);
            field.click(Click::Adjust);
            let before = (self.shell, self.speed_mps);
            match self.row {
                Row::Target => return self.choose(field, field.next_target(way, level), level),
                Row::Shell => {
                    self.shell = cycle(self.shell, way, SHELLS.len());
                    self.load(way);
                }
                Row::Speed if self.stock.is_some() => {
                    self.stock
                        .iter_mut()
                        .for_each(|it| it.charge = it.charge.saturating_add_signed(way));
                    self.load(way);
                }
                Row::Speed => {
                    let step_mps = if hand.holds(Buttons::Z) { 1 } else { SPEED_STEP_MPS };
                    let change_mps = i16::from(way) * step_mps.cast_signed();
                    self.speed_mps = self.speed_mps.saturating_add_signed(change_mps);
                }
                Row::Arc => return self.height = self.height.other(),
            }
            self.speed_mps =
                self.speed_mps.clamp(LEAST_SPEED_MPS, SHELLS[self.shell].most_speed_mps);
            if (self.shell, self.speed_mps) != before {
                self.ask(field, level, false);
            }
        }
    }

    /// In a puzzle, goes on this way to a shell that is in stock, and gives it what powder it can take.
    fn load(&mut self, way: i8) {
        if let Some(stock) = &mut self.stock {
            self.shell = stock.load(self.shell, way);
            self.speed_mps = SHELLS[self.shell].speed_mps(stock.charge);
        }
    }

    fn choose(&mut self, field: &mut Field, target: usize, level: &Level) {
        (field.target, self.close_up_steps) = (target, CLOSE_UP_STEPS);
        self.ask(field, level, false);
    }

    /// Puts the settings to the computer. A refresh matters only if the target moves.
    fn ask(&mut self, field: &mut Field, level: &Level, is_refresh: bool) {
        let target = &level.targets[field.target];
        // A gun that has missed its moment allows longer for the next, so it fires in the end.
        let waited_steps = if field.phase == Phase::Laying { field.phase_steps } else { 0 };
        self.fire_tick = field.ticks + LEAD_TICKS + waited_steps / 2;
        let (projectile, fire_s) = (SHELLS[self.shell].projectile, self.fire_tick as f32 * STEP_S);
        let question =
            Question::about(target, projectile, field.gun().pivot_m, self.speed_mps.into(), fire_s);
        if !is_refresh {
            field.computer.ask(question);
        } else if target.track.is_moving() {
            field.computer.refresh(question);
        }
    }

    /// Solves again when the moment that the last solution was for has gone.
    fn follow_target(&mut self, field: &mut Field, level: &Level) {
        if field.ticks > self.fire_tick && !field.computer.is_busy() {
            self.ask(field, level, true);
        }
    }

    fn direct(&mut self, field: &mut Field, level: &Level) {
        let target = &level.targets[field.target];
        let to_m = target.track.at(field.time_s());
        self.close_up_steps = self.close_up_steps.saturating_sub(1);
        let is_puzzle = self.stock.is_some();
        let has_giant = !level.giants.is_empty();
        if has_giant && field.phase == Phase::Aiming {
            let aim = Aim { bearing_rad: field.gun().sight(to_m).1, ..field.gun().aim };
            field.gun_mut().lay(aim);
        }
        field.watch = match field.watch {
            _ if has_giant && !self.is_other_view => Watch::Sights,
            _ if is_puzzle && !self.is_other_view => Watch::chart_of(level),
            _ if self.is_other_view && !is_puzzle && !has_giant => {
                Watch::Gun(field.gun().sight(target.track.centre_m).1 - 0.5)
            }
            _ if self.close_up_steps > 0 => Watch::Place(to_m, 6.0 * target.radius_m),
            // The camera holds still while the computer works.
            Watch::Survey { top_m, .. } if !field.computer.is_solved() => {
                Watch::Survey { to_m, top_m }
            }
            _ if !field.computer.is_solved() => Watch::Survey { to_m, top_m: 0.0 },
            _ => Watch::Survey { to_m, top_m: field.computer.course(Height::High).top_m.z },
        };
    }

    /// Whether the gun may fire. If not, it says why.
    fn approves(&self, field: &mut Field, level: &Level) -> bool {
        let (this, other) = (self.height.name(), self.height.other().name());
        let is_puzzle = self.stock.is_some();
        let words = match self.assessment(field, level) {
            Assessment::TooWeak if is_puzzle => {
                format_args!("Too weak for the armour\nIt needs more powder or mass")
            }
            Assessment::Hidden if is_puzzle => {
                format_args!("Both arcs are blocked\nMore powder lobs higher")
            }
            Assessment::OutOfRange(_) if is_puzzle => {
                format_args!("Out of range\nMore powder, or less mass")
            }
            Assessment::Solving | Assessment::Ready | Assessment::TooWeak => return true,
            Assessment::Guarded(guard) => format_args!("{}", guard.words()),
            Assessment::Blocked => format_args!("The {this} arc is blocked\nTake the {other} one"),
            Assessment::Hidden => format_args!("Both arcs are blocked\nMore speed lobs higher"),
            Assessment::OutOfRange(None) => format_args!("Out of range\nTry a lighter shell"),
            Assessment::OutOfRange(Some(least_mps)) => {
                format_args!("Out of range\nIt needs {}", Whole(field.units.rate(least_mps.into())))
            }
        };
        field.say(Tone::Warning, words);
        field.report(Event::Refused);
        false
    }

    fn lay(&mut self, field: &mut Field, level: &Level) {
        if !self.approves(field, level) {
            return field.enter(Phase::Aiming);
        }
        let aim = field.computer.course(self.height).arc.aim;
        let is_laid = field.gun_mut().lay(aim) && !field.computer.is_busy();
        // Where a ship is when a blast goes off matters as much as where it is when it is hit.
        let target = &level.targets[field.target];
        let has_ship = level.targets.iter().any(|it| it.track.is_moving());
        let is_time = match target.track.is_moving() || (has_ship && target.blast_m > 0.0) {
            true => field.ticks == self.fire_tick,
            false => field.phase_steps >= LAYING_STEPS,
        };
        if is_laid && is_time {
            let projectile = SHELLS[self.shell].projectile;
            self.powder_j += energy_j(projectile.mass_kg, aim.speed_mps);
            field.fire(Round { projectile, heft: 0.5 * self.shell as f32, is_pilot: false });
            if let Some(shot) = field.shots.last_mut() {
                shot.promised_j = field.computer.course(self.height).arc.energy_j;
            }
            self.stock.iter_mut().for_each(|stock| stock.spend(self.shell));
        } else {
            self.follow_target(field, level);
        }
    }

    /// Back to the panel, with a target that is still there.
    fn resume(&mut self, field: &mut Field, level: &Level) {
        // News that has been read would only hide the top of a puzzle's chart.
        if self.stock.is_some() && field.phase == Phase::Review {
            field.message = None;
        }
        field.enter(Phase::Aiming);
        self.is_triggered = false;
        let loaded = (self.shell, self.speed_mps);
        self.load(1);
        if field.is_standing(field.target) {
            self.ask(field, level, loaded == (self.shell, self.speed_mps));
        } else {
            self.choose(field, field.next_target(1, level), level);
        }
        self.direct(field, level);
    }

    /// Why the game is over, if it is. It waits for every shell and every blast.
    fn ending(&mut self, field: &mut Field, hand: Hand) -> Option<&'static str> {
        let is_quiet = field.shots.is_empty() && field.doomed == 0;
        let stock = self.stock.filter(|_| is_quiet && field.phase == Phase::Aiming);
        let is_ceasing = stock.is_some() && hand.holds(Buttons::B);
        if !is_ceasing && self.ceasing_steps >= CEASE_FIRE_STEPS / 3 {
            field.message = None;
        }
        self.ceasing_steps = if is_ceasing { self.ceasing_steps + 1 } else { 0 };
        if self.ceasing_steps == CEASE_FIRE_STEPS / 3 {
            field.say(Tone::Warning, format_args!("Keep holding B to cease fire"));
        }
        match stock {
            _ if field.standing | field.doomed == 0 => Some(score::CLEARED),
            Some(stock) if stock.bags == 0 => Some("Out of powder"),
            Some(stock) if stock.is_spent() => Some("Out of shells"),
            _ => (self.ceasing_steps == CEASE_FIRE_STEPS).then_some("You ceased fire"),
        }
    }
}

fn kilojoules(energy_j: f32) -> u32 {
    round_to_integer(energy_j / 1000.0)
}

/// The next or the previous of `count` things, round and round.
pub(super) fn cycle(index: usize, way: i8, count: usize) -> usize {
    (index + count).wrapping_add_signed(way.into()) % count
}
