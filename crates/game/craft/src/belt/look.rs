//! The belt's tanks, its swinging nozzles and their jets, and the pilot who wears them.

use updraft_formats::scenery::Model;
use updraft_math::{Vec3, clamp, cosmetic_direction, max, vec3};
use updraft_sim::belt::Belt;
use updraft_sim::belt::geometry::origin_height_m;
use updraft_sim::craft::State;
use updraft_world::step::ease;

use crate::look::{Look, show};
use crate::{Appearance, Figure, Part, Posture, Shadow, Situation, Viewing};

/// From the soles to the chest, for the medium pilot.
const CHEST_HEIGHT_M: f32 = 1.3;
/// The nozzles' axle and the point between the handles, about the chest.
const AXLE_M: Vec3 = vec3(0.0, -0.3, 0.1);
const HANDLES_M: Vec3 = vec3(0.0, 0.5, -0.22);
/// The legs trail this far for each m/s ahead, and no further than this.
const TRAIL_RAD_S_PER_M: f32 = 0.025;
const GREATEST_TRAIL_RAD: f32 = 0.7;
/// How far the body leans into a turn and into the thrust, at full stick.
const LEAN_RAD: [f32; 2] = [0.3, 0.2];
/// A jet that is shorter than this share of its model is out.
const LEAST_JET: f32 = 0.05;

pub(super) const APPEARANCE: Appearance = Appearance {
    radius_m: 2.0,
    hard_edges_within_m: 0.0,
    cockpit: None,
    shadow: Shadow::Outline(Model::Blot),
    ghost: Model::GhostBelt,
    ghost_radius_m: 1.4,
    upright_ghost: None,
    treads_m: &[vec3(0.0, 0.0, -1.0)],
    wash_m: &[Vec3::ZERO],
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Harness {
    /// The nozzles, which follow the thrust without its jumps.
    nozzle_rad: f32,
    /// The jets' length: about a half with half thrust, and 1 with full.
    jet: f32,
    /// How far the legs swing forward.
    swing_rad: f32,
    /// How far they kick: a little in the air, and wildly in a tumble.
    kick_rad: f32,
    /// 0 on foot and 1 in the air.
    aloft: f32,
}

impl Look for Belt {
    type Rigging = Harness;

    fn animate(&self, harness: &mut Harness, situation: &Situation) {
        let is_burning = self.engine().running && !situation.is_over;
        let jet = if is_burning { max(self.engine().power, 0.7 * self.hold()) } else { 0.0 };
        ease(&mut harness.jet, jet, 30.0);
        ease(&mut harness.nozzle_rad, self.nozzle_rad(), 25.0);
        let ahead_mps = self.velocity_mps().dot(self.rotation().y_axis);
        let trail_rad = clamp(TRAIL_RAD_S_PER_M * ahead_mps, -0.3, GREATEST_TRAIL_RAD);
        let (swing_rad, kick_rad, aloft) = match self.state() {
            // The brake throws the legs forward.
            State::Airborne => (0.5 * self.hold() - trail_rad, 0.14, 1.0),
            State::Tumbling(_) => (0.3, 0.9, 1.0),
            State::OnWheels | State::AtRest | State::Wrecked(_) => (0.0, 0.0, 0.0),
        };
        ease(&mut harness.swing_rad, swing_rad, 7.0);
        ease(&mut harness.kick_rad, kick_rad, 10.0);
        ease(&mut harness.aloft, aloft, 10.0);
    }

    fn pose(&self, harness: &Harness, viewing: &Viewing, figure: &mut Figure) {
        let (craft, lean) = (&viewing.pose, viewing.lean * harness.aloft);
        let rise_m = CHEST_HEIGHT_M * viewing.stature - origin_height_m(self.weight());
        let pitch_rad = -LEAN_RAD[1] * lean.y;
        let chest =
            craft.moved(Vec3::Z * rise_m).turned(1, LEAN_RAD[0] * lean.x).turned(0, pitch_rad);
        show(figure, Part::Frame(Model::Belt, chest));
        let nozzles = chest.moved(AXLE_M).turned(0, harness.nozzle_rad - pitch_rad);
        show(figure, Part::Frame(Model::Nozzles, nozzles));

        let pace_radps = if self.state() == State::Airborne { 3.0 } else { 17.0 };
        let posture = Posture {
            chest,
            gaze: chest.turned(2, -0.7 * viewing.lean.x).rotation,
            grip_m: chest.moved(HANDLES_M).position_m,
            swing_rad: harness.swing_rad,
            stride_rad: harness.kick_rad * cosmetic_direction(pace_radps * viewing.time_s).x,
        };
        show(figure, Part::Pilot(posture));
        if harness.jet > LEAST_JET {
            let flicker = 1.0 + 0.12 * cosmetic_direction(140.0 * viewing.time_s).x;
            let jets = nozzles.scaled(vec3(1.0, 1.0, 0.2 + 0.8 * harness.jet * flicker));
            show(figure, Part::Glow(Model::Jets, jets));
        }
    }
}
