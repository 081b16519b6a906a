//! What moves only for show: the craft's rigging, the pilot, dust, spray and smoke.

use updraft_craft::{Craft, Rigging};
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max};
use updraft_sim::craft::{self, Crash, State};
use updraft_sim::ground::{Ground, Surface};
use updraft_world::content::Content;
use updraft_world::floor::Floor;
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use crate::giant::Throw;
use crate::puffs::{Puffs, Stuff};
use crate::rules::{Event, Flight};
use crate::skit::Skit;
use crate::{Feat, Feeling};

/// A craft's wash raises spray below this height.
const SPRAY_HEIGHT_M: f32 = 7.0;
/// Jets raise dust below this height.
const DUST_HEIGHT_M: f32 = 5.0;
const FLASH_S: f32 = 0.3;
/// A feeling shows for this long, and does not come again for this long.
const FEELING_STEPS: u32 = 60;
const FEELING_REST_STEPS: u32 = 150;

/// The state of everything that moves only for show. Nothing here affects the flight.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// Whether the craft trails smoke, for show.
    pub has_smoke: bool,
    steps: u32,
    /// The last feeling, and the step on which it came.
    feeling: Option<(Feeling, u32)>,
    /// It stands in for an option, whose junk the console could trap on.
    skit: heapless::Vec<Skit, 1>,
    lean: Vec2,
    /// The last ring passed, and the step on which it was.
    passed: Option<(usize, u32)>,
    /// Likewise the last target burst.
    burst: Option<(usize, u32)>,
    /// And the last splitter or piece.
    popped: Option<(usize, u32)>,
    /// The step on which a relay's craft last changed.
    changed: Option<u32>,
    flash: f32,
    rigging: Rigging,
    puffs: Puffs,
}

impl Effects {
    pub(crate) fn step(
        &mut self,
        flight: &Flight,
        stick: Vec2,
        events: &[Event],
        content: &Content,
    ) {
        self.steps = self.steps.wrapping_add(1);
        // Straight lines, since an easing would end in denormals.
        self.lean += (stick - self.lean).map(|gap| clamp(gap, -0.3, 0.3));
        flight.craft().animate(&mut self.rigging, &flight.situation());
        self.flash = max(self.flash - STEP_S / FLASH_S, 0.0);
        self.puffs.step();
        for &event in events {
            self.react(event, flight, content);
        }
        self.skit.iter_mut().for_each(|skit| skit.step(&content.terrain));
        if self.steps.is_multiple_of(5) {
            self.trail(flight, &flight.floor(&content.terrain));
        } else if self.steps % 10 == 2 && Feeling::is_alarming(flight, &content.terrain) {
            self.feel(Feeling::Fright);
        }
    }

    /// A feeling does not start again until it has worn off.
    fn feel(&mut self, feeling: Feeling) {
        let is_fresh = |(last, step): (Feeling, u32)| {
            last != feeling || self.steps.wrapping_sub(step) > FEELING_REST_STEPS
        };
        if self.feeling.is_none_or(is_fresh) && (self.skit.is_empty() || feeling != Feeling::Fright)
        {
            self.feeling = Some((feeling, self.steps));
        }
    }

    /// What the pilot's face shows, and for how many steps it has.
    pub fn feeling(&self) -> Option<(Feeling, u32)> {
        let (feeling, step) = self.feeling?;
        let steps = self.steps.wrapping_sub(step);
        (steps < FEELING_STEPS || feeling == Feeling::Daze).then_some((feeling, steps))
    }

    /// What the pilot is doing, once out of the craft.
    pub fn skit(&self) -> Option<&Skit> {
        self.skit.first()
    }

    /// Seconds that the scene has run for, starting again after an hour to stay precise.
    pub fn time_s(&self) -> f32 {
        (self.steps % (3600 * 60)) as f32 * STEP_S
    }

    /// The craft's moving parts.
    pub fn rigging(&self) -> &Rigging {
        &self.rigging
    }

    /// How far the pilot leans right and forward, from −1 to 1. It follows the stick at once.
    pub fn lean(&self) -> Vec2 {
        self.lean
    }

    /// The last ring passed, and the seconds since.
    pub fn passed_ring(&self) -> Option<(usize, f32)> {
        self.aged(self.passed)
    }

    /// The last target burst, and the seconds since.
    pub fn burst_target(&self) -> Option<(usize, f32)> {
        self.aged(self.burst)
    }

    /// The item of the last splitter or piece to burst, and the seconds since.
    pub fn popped(&self) -> Option<(usize, f32)> {
        self.aged(self.popped)
    }

    /// The seconds since a relay's craft last changed.
    pub fn changed_s(&self) -> Option<f32> {
        self.changed.map(|step| self.steps.wrapping_sub(step) as f32 * STEP_S)
    }

    fn aged(&self, moment: Option<(usize, u32)>) -> Option<(usize, f32)> {
        moment.map(|(index, step)| (index, self.steps.wrapping_sub(step) as f32 * STEP_S))
    }

    /// 1 as the shutter closes, and falling to 0.
    pub fn flash(&self) -> f32 {
        self.flash
    }

    /// Dust, spray and smoke.
    pub fn puffs(&self) -> &Puffs {
        &self.puffs
    }

    #[cold]
    fn react(&mut self, event: Event, flight: &Flight, content: &Content) {
        let (craft, floor) = (flight.craft(), flight.floor(&content.terrain));
        let at_m = craft.position_m();
        if event == Event::Relaunched {
            self.skit.clear();
        }
        Feeling::at(event, flight).into_iter().for_each(|feeling| self.feel(feeling));
        if self.skit.is_empty() {
            self.skit.extend(Skit::begin(flight, &content.terrain));
        }
        match event {
            Event::RingPassed(ring) => self.passed = Some((ring, self.steps)),
            Event::TargetBurst(index) => {
                self.burst = Some((index, self.steps));
                let target = &content.task.targets[index];
                let centre_m = target.centre_m(content.life(), flight.time_s());
                self.puffs.blast(Stuff::Fire, centre_m, 0.7 * target.radius_m, 4);
            }
            Event::MissileBurst { at_m, surface: Surface::Water } => {
                self.puffs.blast(Stuff::Spray, at_m, 6.0, 5);
            }
            Event::MissileBurst { at_m, .. } => {
                self.puffs.blast(Stuff::Soot, at_m, 5.0, 2);
                self.puffs.blast(Stuff::Fire, at_m, 6.0, 3);
            }
            Event::Feat(feat) => self.show(feat, at_m, &content.terrain),
            Event::Brushed => self.puffs.burst(Stuff::Leaves, at_m, craft.velocity_mps() * 0.7, 2),
            Event::Popped(index) => self.popped = Some((index, self.steps)),
            Event::PerchCleared(_) => self.wheels(craft, Stuff::Rubber),
            Event::Changed(_) => self.changed = Some(self.steps),
            Event::Craft(craft::Event::Touchdown(it)) if it.surface == Surface::Water => {
                self.puffs.splash(at_m.with_z(0.3));
            }
            Event::Photographed(_) => self.flash = 1.0,
            Event::Craft(craft::Event::Touchdown(_) | craft::Event::Knock(_)) => {
                let is_paved = floor.at(at_m.truncate()).surface == Surface::Runway;
                let smokes = is_paved && craft.spec().gear.has_tyres();
                for _ in 0..2 {
                    self.wheels(craft, if smokes { Stuff::Rubber } else { Stuff::Dust });
                }
            }
            Event::Craft(craft::Event::Wreck(Crash::Water)) => {
                self.puffs.splash(at_m.with_z(0.3));
                // A column rises out of the crown.
                for rise in (1..=8_u8).map(f32::from) {
                    self.puffs.emit(
                        Stuff::Spray,
                        at_m.with_z(0.5 * rise),
                        Vec3::Z * (4.0 + 1.3 * rise),
                        1.8,
                    );
                }
            }
            Event::Craft(craft::Event::Tumble(_) | craft::Event::Wreck(_)) => {
                let stuff = if burns(craft) { Stuff::Fire } else { Stuff::Dust };
                self.puffs.burst(stuff, at_m, craft.velocity_mps() * 0.9, 7);
            }
            _ => {}
        }
    }

    fn show(&mut self, feat: Feat, craft_m: Vec3, terrain: &Terrain) {
        let ground = |at_m: Vec3| {
            if terrain.height_m(at_m.truncate()) > 0.0 { Stuff::Dust } else { Stuff::Spray }
        };
        let (stuff, at_m, radius_m, count) = match feat {
            Feat::Footfall(at_m) => (ground(at_m), at_m, 9.0, 2),
            Feat::Throw(Throw::Landed(at_m)) => (ground(at_m), at_m, 9.0, 4),
            Feat::Throw(Throw::Hit) => (Stuff::Dust, craft_m, 2.0, 6),
            Feat::Wounded(at_m) => (Stuff::Fire, at_m, 10.0, 6),
            Feat::Glanced(at_m) => (Stuff::Soot, at_m, 5.0, 3),
            Feat::Doused(at_m, _) => (Stuff::Spray, at_m, 20.0, 7),
            Feat::Astray(at_m) => (ground(at_m), at_m, 4.0, 3),
            Feat::Throw(Throw::WoundUp | Throw::Loosed)
            | Feat::Dropped
            | Feat::Dry
            | Feat::Scooped
            | Feat::Spread
            | Feat::Delivered(_)
            | Feat::Lifted
            | Feat::Rescued
            | Feat::Snatched => return,
        };
        self.puffs.blast(stuff, at_m, radius_m, count);
    }

    fn trail(&mut self, flight: &Flight, floor: &Floor) {
        // Right in front of the sight, smoke would hide the target.
        for missile in flight.missiles().filter(|missile| missile.age_s() > 0.25) {
            self.puffs.emit(Stuff::Rubber, missile.position_m(), missile.axis() * 60.0, 2.0);
        }
        let craft = flight.craft();
        let (at_m, velocity_mps) = (craft.position_m(), craft.velocity_mps());
        let is_moving = velocity_mps.magnitude() > 4.0;
        let surface = || floor.at(at_m.truncate()).surface;
        if self.has_smoke && is_moving && craft.state() == State::Airborne {
            let turn = (self.steps / 15).to_le_bytes()[0];
            self.puffs.emit(
                Stuff::Smoke(turn),
                at_m - craft.rotation().y_axis * 2.0 - Vec3::Z * 0.5,
                velocity_mps * 0.8,
                0.6,
            );
        }
        match craft.state() {
            State::Wrecked(Crash::Water) => {}
            State::Tumbling(_) | State::Wrecked(_)
                if burns(craft) && self.steps.is_multiple_of(10) =>
            {
                self.puffs.emit(Stuff::Soot, at_m + Vec3::Z * 0.4, Vec3::Z * 1.5, 1.5);
            }
            State::OnWheels if is_moving && surface() == Surface::Rough => {
                self.wheels(craft, Stuff::Dust);
            }
            State::Airborne if at_m.z < SPRAY_HEIGHT_M && surface() == Surface::Water => {
                for &offset_m in craft.spec().appearance.wash_m {
                    let wash_m = at_m + craft.rotation() * offset_m;
                    self.puffs.emit(
                        Stuff::Spray,
                        wash_m.with_z(0.2),
                        (velocity_mps * 0.8).with_z(4.0),
                        1.0,
                    );
                }
            }
            State::Airborne if craft.spec().drive.hovers() && self.steps.is_multiple_of(10) => {
                let below_m = at_m.with_z(floor.height_m(at_m.truncate()) + 0.2);
                let is_blowing = flight.engine().is_some_and(|engine| engine.output() > 0.2);
                if is_blowing && at_m.z - below_m.z < DUST_HEIGHT_M && surface() == Surface::Rough {
                    self.puffs.burst(Stuff::Dust, below_m, Vec3::Z, 1);
                }
            }
            _ => {}
        }
    }

    fn wheels(&mut self, craft: &Craft, stuff: Stuff) {
        for &wheel_m in craft.spec().appearance.treads_m {
            let at_m = craft.position_m() + craft.rotation() * wheel_m + Vec3::Z * 0.2;
            self.puffs.emit(stuff, at_m, (craft.velocity_mps() * 0.8).with_z(0.8), 0.8);
        }
    }
}

/// Whether a crashed craft is on fire.
fn burns(craft: &Craft) -> bool {
    craft.spec().drive.burns() || craft.state() == State::Wrecked(Crash::Lava)
}
