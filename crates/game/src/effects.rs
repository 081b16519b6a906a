//! What moves only for show: the rotor, the pilot's lean, dust, spray and smoke.

use core::f32::consts::TAU;

use updraft_math::{Magnitude, Vec2, Vec3, clamp, lerp, vec3, wrap_angle};
use updraft_sim::ground::{Ground, Surface};
use updraft_sim::gyro::geometry::{LEFT_WHEEL_M, RIGHT_WHEEL_M};
use updraft_sim::gyro::{self, Crash, Gyro, State};

use crate::flight::{Event, STEP_S};
use crate::puffs::{Puffs, Stuff};
use crate::terrain::Terrain;

/// Slower than life, or the blades would seem to stand still between frames.
const TOP_ROTOR_RADPS: f32 = 3.1 * TAU;
const TOP_PROPELLER_RADPS: f32 = 7.3 * TAU;
/// The rotor's wash raises spray below this height.
const SPRAY_HEIGHT_M: f32 = 7.0;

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
    puffs: Puffs,
}

impl Effects {
    pub(crate) fn step(&mut self, craft: &Gyro, stick: Vec2, events: &[Event], terrain: &Terrain) {
        self.steps = self.steps.wrapping_add(1);
        // Straight lines, since an easing would end in denormals.
        self.lean += (stick - self.lean).map(|gap| clamp(gap, -0.3, 0.3));
        self.spin(craft);
        self.puffs.step();
        for &event in events {
            self.react(event, craft, terrain);
        }
        if self.steps.is_multiple_of(5) {
            self.trail(craft, terrain);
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
        self.passed.map(|(ring, step)| (ring, self.steps.wrapping_sub(step) as f32 * STEP_S))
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

    fn react(&mut self, event: Event, craft: &Gyro, terrain: &Terrain) {
        let at_m = craft.position_m();
        match event {
            Event::RingPassed(ring) => self.passed = Some((ring, self.steps)),
            Event::Craft(gyro::Event::Touchdown(_) | gyro::Event::Knock(_)) => {
                let is_paved = terrain.at(at_m.truncate()).surface == Surface::Runway;
                for _ in 0..2 {
                    self.wheels(craft, if is_paved { Stuff::Rubber } else { Stuff::Dust });
                }
            }
            Event::Craft(gyro::Event::Wreck(Crash::Water)) => {
                self.puffs.burst(Stuff::Spray, at_m.with_z(0.3), Vec3::Z * 6.0, 14);
            }
            Event::Craft(gyro::Event::Tumble(_) | gyro::Event::Wreck(_)) => {
                self.puffs.burst(Stuff::Fire, at_m, craft.velocity_mps() * 0.9, 7);
            }
            _ => {}
        }
    }

    fn trail(&mut self, craft: &Gyro, terrain: &Terrain) {
        let (at_m, velocity_mps) = (craft.position_m(), craft.velocity_mps());
        let is_moving = velocity_mps.magnitude() > 4.0;
        let surface = || terrain.at(at_m.truncate()).surface;
        match craft.state() {
            State::Wrecked(Crash::Water) => {}
            State::Tumbling(_) | State::Wrecked(_) if self.steps.is_multiple_of(10) => {
                self.puffs.emit(Stuff::Soot, at_m + Vec3::Z * 0.4, Vec3::Z * 1.5, 1.5);
            }
            State::OnWheels if is_moving && surface() == Surface::Rough => {
                self.wheels(craft, Stuff::Dust);
            }
            State::Airborne if at_m.z < SPRAY_HEIGHT_M && surface() == Surface::Water => {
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

    fn wheels(&mut self, craft: &Gyro, stuff: Stuff) {
        for wheel_m in [LEFT_WHEEL_M, RIGHT_WHEEL_M] {
            let at_m = craft.position_m() + craft.rotation() * wheel_m + Vec3::Z * 0.2;
            self.puffs.emit(stuff, at_m, (craft.velocity_mps() * 0.8).with_z(0.8), 0.8);
        }
    }
}
