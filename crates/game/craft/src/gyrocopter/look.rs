//! The gyrocopter's pod, its blades and its pilot, and how they move.

use core::f32::consts::{FRAC_PI_2, TAU};

use updraft_formats::scenery::Model;
use updraft_math::{Vec3, clamp, lerp, smoothstep, vec2, vec3, wrap_angle};
use updraft_sim::craft::State;
use updraft_sim::gyro::Gyro;
use updraft_sim::gyro::geometry::{LEFT_WHEEL_M, RIGHT_WHEEL_M, ROTOR_HUB_M, ROTOR_RADIUS_M};
use updraft_world::step::STEP_S;

use crate::look::{Look, show};
use crate::{Appearance, Cockpit, Dial, Figure, Part, Shadow, Situation, Viewing};

/// Slower than life, or the blades would seem to stand still between frames.
const TOP_ROTOR_RADPS: f32 = 3.1 * TAU;
const TOP_PROPELLER_RADPS: f32 = 7.3 * TAU;

/// Where the moving parts are, in the craft's axes.
const HIPS_M: Vec3 = vec3(0.0, 0.2, 0.0);
const RUDDER_HINGE_M: Vec3 = vec3(0.0, -2.0, -0.32);
const PROPELLER_M: Vec3 = vec3(0.0, -0.95, 0.16);
const PROPELLER_RADIUS_M: f32 = 0.56;
/// The rotor leans back, as a gyrocopter's does.
const ROTOR_TILT_RAD: f32 = 0.11;
const LEAN_RAD: f32 = 0.38;
const RUDDER_RAD: f32 = 0.45;

pub(super) const APPEARANCE: Appearance = Appearance {
    radius_m: 5.0,
    // The camera comes this near on its way to the cockpit.
    hard_edges_within_m: 4.5,
    cockpit: Some(&Cockpit {
        model: Model::Cockpit,
        is_closed: true,
        shows_in_sight: true,
        dials: &[
            (Dial::Speed, vec3(-0.225, 1.7, -0.75)),
            (Dial::Attitude, vec3(0.0, 1.7, -0.73)),
            (Dial::Height, vec3(0.225, 1.7, -0.75)),
        ],
        dial_radius_m: 0.108,
    }),
    // The rotor has none: it would cost the RDP a millisecond.
    shadow: Shadow::Oval(vec2(1.2, 2.4)),
    ghost: Model::GhostGyrocopter,
    ghost_radius_m: 3.2,
    upright_ghost: None,
    treads_m: &[LEFT_WHEEL_M, RIGHT_WHEEL_M],
    wash_m: &[vec3(-2.2, 5.0, 0.0), vec3(2.2, 5.0, 0.0)],
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spin {
    /// From 0 at rest to 1.
    rotor_speed: f32,
    rotor_rad: f32,
    propeller_rad: f32,
}

impl Look for Gyro {
    type Rigging = Spin;

    fn animate(&self, spin: &mut Spin, _: &Situation) {
        let engine = self.engine();
        let drive = if engine.running { lerp(0.35, 1.0, engine.power) } else { 0.0 };
        let wanted = match self.state() {
            State::Tumbling(_) | State::Wrecked(_) => 0.0,
            State::Airborne => 1.0,
            State::OnWheels | State::AtRest => drive,
        };
        spin.rotor_speed += clamp(wanted - spin.rotor_speed, -0.35 * STEP_S, 0.5 * STEP_S);
        spin.rotor_rad = wrap_angle(spin.rotor_rad + spin.rotor_speed * TOP_ROTOR_RADPS * STEP_S);
        spin.propeller_rad = wrap_angle(spin.propeller_rad + drive * TOP_PROPELLER_RADPS * STEP_S);
    }

    fn pose(&self, spin: &Spin, viewing: &Viewing, figure: &mut Figure) {
        let (craft, lean) = (&viewing.pose, viewing.lean);
        show(figure, Part::Frame(Model::Gyrocopter, *craft));
        let rudder = craft.moved(RUDDER_HINGE_M).turned(2, lean.x * RUDDER_RAD);
        show(figure, Part::Frame(Model::Rudder, rudder));
        let hips = craft.moved(HIPS_M).turned(1, lean.x * LEAN_RAD).turned(0, -lean.y * LEAN_RAD);
        show(figure, Part::SeatedPilot(hips));

        let hub = craft.moved(ROTOR_HUB_M).turned(0, ROTOR_TILT_RAD).turned(2, spin.rotor_rad);
        let blur = smoothstep(0.1, 0.7, spin.rotor_speed);
        show(figure, Part::Blades { model: Model::Rotor, hub, radius_m: ROTOR_RADIUS_M, blur });
        let hub = craft.moved(PROPELLER_M).turned(0, FRAC_PI_2).turned(2, spin.propeller_rad);
        let (radius_m, blur) = (PROPELLER_RADIUS_M, 0.6 * f32::from(self.engine().running));
        show(figure, Part::Blades { model: Model::Propeller, hub, radius_m, blur });
    }
}
