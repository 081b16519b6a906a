//! The glider's frame, its sail and its pilot, and how they move.

use core::f32::consts::TAU;

use updraft_formats::scenery::Model;
use updraft_math::{Magnitude, Vec3, clamp, cosmetic_direction, lerp, max, min, vec3, wrap_angle};
use updraft_sim::craft::State;
use updraft_sim::glider::geometry::{FEET_M, ORIGIN_HEIGHT_M};
use updraft_sim::glider::{Glider, LANDING_FLARE, TOP_SPEED_MPS};
use updraft_world::step::{STEP_S, ease};

use crate::look::{Look, show};
use crate::{Appearance, Cockpit, Dial, Figure, Part, Posture, Shadow, Situation, Viewing};

/// This much acceleration along the wing's up, beyond a steady glide's, fills the sail.
const FULL_FLEX_MPS2: f32 = 6.0;
/// An updraft this strong sets the sail fluttering as hard as it can.
const FULL_FLUTTER_MPS: f32 = 20.0;
const STRIDES_PER_S: f32 = 2.6;

/// Where the sail lies on the keel, and how far its nose is raised.
const KEEL_M: Vec3 = vec3(0.0, 0.0, 1.18);
const KEEL_RAD: f32 = 0.185;
/// The pilot holds the bar when prone, and the uprights when standing.
const BAR_M: Vec3 = vec3(0.0, 0.62, -0.38);
const UPRIGHTS_M: Vec3 = vec3(0.0, 0.55, 0.15);
/// How far forward the pilot lies from upright.
const PRONE_RAD: f32 = 1.36;
/// How far the chest moves right and forward at full stick.
const SHIFT_M: [f32; 2] = [0.36, 0.2];
const STRIDE_RAD: f32 = 0.8;

pub(super) const APPEARANCE: Appearance = Appearance {
    radius_m: 5.0,
    hard_edges_within_m: 0.0,
    // The wing would spoil a photograph.
    cockpit: Some(&Cockpit {
        model: Model::GliderCockpit,
        is_closed: false,
        shows_in_sight: false,
        dials: &[(Dial::Speed, vec3(-0.15, 2.4, -1.24)), (Dial::Climb, vec3(0.15, 2.4, -1.24))],
        dial_radius_m: 0.145,
    }),
    shadow: Shadow::Outline(Model::GliderShadow),
    ghost: Model::GhostGlider,
    ghost_radius_m: 4.0,
    upright_ghost: None,
    treads_m: &[FEET_M],
    wash_m: &[],
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sail {
    /// The last step's.
    velocity_mps: Vec3,
    was_flying: bool,
    /// The load, from −1 when slack, through 0 in a steady glide, to 1.
    flex: f32,
    /// How hard the edge flutters with speed, lift or a stall, from 0 to 1.
    flutter: f32,
    /// How far the bar is pushed out, from 0 to 1.
    flare: f32,
    /// The pilot's legs, from 0 when prone to 1 when down.
    standing: f32,
    /// The phase of their stride, which is 0 unless they are running.
    stride_rad: f32,
}

impl Look for Glider {
    type Rigging = Sail;

    fn animate(&self, sail: &mut Sail, situation: &Situation) {
        let (state, velocity_mps) = (self.state(), self.velocity_mps());
        let gain_mps = if sail.was_flying { velocity_mps - sail.velocity_mps } else { Vec3::ZERO };
        (sail.velocity_mps, sail.was_flying) = (velocity_mps, state == State::Airborne);
        let (flex, flutter) = if state == State::Airborne {
            let load = gain_mps.dot(self.rotation().z_axis) / (STEP_S * FULL_FLEX_MPS2);
            let air = situation.air;
            let lift = (air.thermal_mps + air.ridge_mps).abs() / FULL_FLUTTER_MPS;
            let rush = velocity_mps.magnitude() / TOP_SPEED_MPS - 0.25;
            (clamp(load, -1.0, 1.0), max(rush + lift, f32::from(situation.is_stalling)))
        } else {
            (-0.6, 0.0)
        };
        ease(&mut sail.flex, flex, 8.0);
        ease(&mut sail.flutter, min(flutter, 1.0), 4.0);
        let is_on_foot = matches!(state, State::OnWheels | State::AtRest);
        let flare = if is_on_foot { 0.0 } else { max(self.flare(), 0.0) };
        ease(&mut sail.flare, flare, 10.0);
        let standing = if is_on_foot { 1.0 } else { min(flare / LANDING_FLARE, 1.0) };
        ease(&mut sail.standing, standing, 10.0);
        if state == State::OnWheels {
            sail.stride_rad = wrap_angle(sail.stride_rad + TAU * STRIDES_PER_S * STEP_S);
        } else {
            ease(&mut sail.stride_rad, 0.0, 10.0);
        }
    }

    fn pose(&self, sail: &Sail, viewing: &Viewing, figure: &mut Figure) {
        let (craft, lean, standing) = (&viewing.pose, viewing.lean, sail.standing);
        show(figure, Part::Frame(Model::Glider, *craft));

        // Load fills both halves, and the pilot's weight the one on the inside of a turn.
        let keel = craft.moved(KEEL_M).turned(0, KEEL_RAD);
        let ripple = cosmetic_direction(23.0 * viewing.time_s) * (0.04 + 0.25 * sail.flutter);
        for (side, ripple) in [(-1.0, ripple.x), (1.0, ripple.y)] {
            let billow = 1.0 + 0.5 * sail.flex + 0.35 * side * lean.x + ripple;
            show(figure, Part::Cloth(Model::Sail, keel.scaled(vec3(side, 1.0, billow))));
        }

        let shift = lean * (1.0 - 0.7 * standing);
        let stoop_m = standing * ORIGIN_HEIGHT_M * (viewing.stature - 1.0);
        let forward_m = SHIFT_M[1] * shift.y - 0.15 * sail.flare;
        let hanging = craft.moved(vec3(SHIFT_M[0] * shift.x, forward_m, stoop_m));
        let posture = Posture {
            // The feet swing further than the chest.
            chest: hanging.turned(2, 0.4 * shift.x).turned(0, lerp(-PRONE_RAD, -0.08, standing)),
            gaze: hanging.turned(2, -0.6 * lean.x).rotation,
            grip_m: craft.moved(BAR_M.lerp(UPRIGHTS_M, standing)).position_m,
            swing_rad: 0.0,
            stride_rad: standing * STRIDE_RAD * cosmetic_direction(sail.stride_rad).y,
        };
        show(figure, Part::Pilot(posture));
    }
}
