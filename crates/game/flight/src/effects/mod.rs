//! What moves only for show: the rotor, the sail, the pilot, dust, spray and smoke.

mod rigging;

use core::f32::consts::TAU;

use updraft_craft::{Craft, Drive, Gear};
use updraft_math::{Magnitude, Vec2, Vec3, clamp, lerp, max, vec3, wrap_angle};
use updraft_sim::craft::{self, Crash, State};
use updraft_sim::ground::{Ground, Surface};
use updraft_sim::gyro::Gyro;
use updraft_world::content::Content;
use updraft_world::floor::Floor;
use updraft_world::step::STEP_S;

use self::rigging::Rigging;
use crate::puffs::{Puffs, Stuff};
use crate::rules::{Event, Flight};

/// Slower than life, or the blades would seem to stand still between frames.
const TOP_ROTOR_RADPS: f32 = 3.1 * TAU;
const TOP_PROPELLER_RADPS: f32 = 7.3 * TAU;
/// The rotor's wash raises spray below this height.
const SPRAY_HEIGHT_M: f32 = 7.0;
const FLASH_S: f32 = 0.3;

/// The state of everything that moves only for show. Nothing here affects the flight.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    steps: u32,
    /// From 0 at rest to 1.
    rotor_speed: f32,
    rotor_rad: f32,
    propeller_rad: f32,
    lean: Vec2,
    /// The last ring passed, and the step on which it was.
    passed: Option<(usize, u32)>,
    /// Likewise the last target burst.
    burst: Option<(usize, u32)>,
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
        match flight.craft() {
            Craft::Gyro(gyro) => self.spin(gyro),
            Craft::Glider(glider) => self.rigging.step(glider, flight),
        }
        self.flash = max(self.flash - STEP_S / FLASH_S, 0.0);
        self.puffs.step();
        for &event in events {
            self.react(event, flight, content);
        }
        if self.steps.is_multiple_of(5) {
            self.trail(flight, &flight.floor(&content.terrain));
        }
    }

    /// Seconds that the scene has run for, starting again after an hour to stay precise.
    pub fn time_s(&self) -> f32 {
        (self.steps % (3600 * 60)) as f32 * STEP_S
    }

    /// The rotor's angle, and its speed from 0 to 1.
    pub fn rotor(&self) -> (f32, f32) {
        (self.rotor_rad, self.rotor_speed)
    }

    /// The propeller's angle.
    pub fn propeller_rad(&self) -> f32 {
        self.propeller_rad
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

    fn aged(&self, moment: Option<(usize, u32)>) -> Option<(usize, f32)> {
        moment.map(|(index, step)| (index, self.steps.wrapping_sub(step) as f32 * STEP_S))
    }

    /// The load on the sail, from −1 when slack, through 0 in a steady glide, to 1.
    pub fn sail_flex(&self) -> f32 {
        self.rigging.flex
    }

    /// How hard the sail's edge flutters with speed, lift or a stall, from 0 to 1.
    pub fn flutter(&self) -> f32 {
        self.rigging.flutter
    }

    /// How far the glider's bar is pushed out, from 0 to 1.
    pub fn flare(&self) -> f32 {
        self.rigging.flare
    }

    /// The glider pilot's legs, from 0 when prone to 1 when down.
    pub fn legs(&self) -> f32 {
        self.rigging.legs
    }

    /// The phase of their stride, which is 0 unless they are running.
    pub fn stride_rad(&self) -> f32 {
        self.rigging.stride_rad
    }

    /// How hard a stall is shaking the glider, from 0 to 1. The camera already shows it.
    pub fn shake(&self) -> f32 {
        self.rigging.shake
    }

    /// 1 as the shutter closes, and falling to 0.
    pub fn flash(&self) -> f32 {
        self.flash
    }

    /// Dust, spray and smoke.
    pub fn puffs(&self) -> &Puffs {
        &self.puffs
    }

    fn spin(&mut self, craft: &Gyro) {
        let engine = craft.engine();
        let drive = if engine.running { lerp(0.35, 1.0, engine.power) } else { 0.0 };
        let wanted = match craft.state() {
            State::Tumbling(_) | State::Wrecked(_) => 0.0,
            State::Airborne => 1.0,
            State::OnWheels | State::AtRest => drive,
        };
        self.rotor_speed += clamp(wanted - self.rotor_speed, -0.35 * STEP_S, 0.5 * STEP_S);
        self.rotor_rad = wrap_angle(self.rotor_rad + self.rotor_speed * TOP_ROTOR_RADPS * STEP_S);
        self.propeller_rad = wrap_angle(self.propeller_rad + drive * TOP_PROPELLER_RADPS * STEP_S);
    }

    #[inline(never)]
    fn react(&mut self, event: Event, flight: &Flight, content: &Content) {
        let (craft, floor) = (flight.craft(), flight.floor(&content.terrain));
        let at_m = craft.position_m();
        match event {
            Event::RingPassed(ring) => self.passed = Some((ring, self.steps)),
            Event::TargetBurst(index) => {
                self.burst = Some((index, self.steps));
                let target = &content.task.targets[index];
                let centre_m = target.centre_m(flight.time_s());
                self.puffs.blast(Stuff::Fire, centre_m, 0.7 * target.radius_m, 4);
            }
            Event::MissileBurst { at_m, surface: Surface::Water } => {
                self.puffs.blast(Stuff::Spray, at_m, 6.0, 5);
            }
            Event::MissileBurst { at_m, .. } => {
                self.puffs.blast(Stuff::Soot, at_m, 5.0, 2);
                self.puffs.blast(Stuff::Fire, at_m, 6.0, 3);
            }
            Event::Photographed(_) => self.flash = 1.0,
            Event::Craft(craft::Event::Touchdown(_) | craft::Event::Knock(_)) => {
                let is_paved = floor.at(at_m.truncate()).surface == Surface::Runway;
                for _ in 0..2 {
                    self.wheels(
                        craft,
                        if is_paved && craft.spec().gear == Gear::Wheels {
                            Stuff::Rubber
                        } else {
                            Stuff::Dust
                        },
                    );
                }
            }
            Event::Craft(craft::Event::Wreck(Crash::Water)) => {
                self.puffs.burst(Stuff::Spray, at_m.with_z(0.3), Vec3::Z * 6.0, 14);
            }
            Event::Craft(craft::Event::Tumble(_) | craft::Event::Wreck(_)) => {
                let stuff = if burns(craft) { Stuff::Fire } else { Stuff::Dust };
                self.puffs.burst(stuff, at_m, craft.velocity_mps() * 0.9, 7);
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn trail(&mut self, flight: &Flight, floor: &Floor) {
        // Right in front of the sight, smoke would hide the target.
        for missile in flight.missiles().filter(|missile| missile.age_s() > 0.25) {
            self.puffs.emit(Stuff::Rubber, missile.position_m(), missile.axis() * 60.0, 2.0);
        }
        let (craft, has_engine) = (flight.craft(), flight.engine().is_some());
        let (at_m, velocity_mps) = (craft.position_m(), craft.velocity_mps());
        let is_moving = velocity_mps.magnitude() > 4.0;
        let surface = || floor.at(at_m.truncate()).surface;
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
            State::Airborne
                if has_engine && at_m.z < SPRAY_HEIGHT_M && surface() == Surface::Water =>
            {
                for side in [-2.2, 2.2] {
                    let wash_m = at_m + craft.rotation() * vec3(side, 5.0, 0.0);
                    self.puffs.emit(
                        Stuff::Spray,
                        wash_m.with_z(0.2),
                        (velocity_mps * 0.8).with_z(4.0),
                        1.0,
                    );
                }
            }
            _ => {}
        }
    }

    fn wheels(&mut self, craft: &Craft, stuff: Stuff) {
        for &wheel_m in craft.spec().treads_m {
            let at_m = craft.position_m() + craft.rotation() * wheel_m + Vec3::Z * 0.2;
            self.puffs.emit(stuff, at_m, (craft.velocity_mps() * 0.8).with_z(0.8), 0.8);
        }
    }
}

/// Whether a crashed craft is on fire.
fn burns(craft: &Craft) -> bool {
    craft.spec().drive == Drive::Engine || craft.state() == State::Wrecked(Crash::Lava)
}
