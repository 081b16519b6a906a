//! Where the flight is watched from.
//!
//! The camera is a handful of angles and distances round the craft. Each eases towards what the
//! framing asks for, so nothing ever snaps, not even a change of framing. Only a replay cuts.

mod cave;
mod director;
mod lookout;

use core::f32::consts::{FRAC_PI_2, PI};

use updraft_craft::{Chase, Standoff};
use updraft_math::{
    Magnitude, Mat3, Vec2, Vec3, atan2, attitude, clamp, max, min, sin_cos, smoothstep, vec2,
    wrap_angle,
};
use updraft_rumble::Buttons;
use updraft_sim::ground::Ground;
use updraft_world::floor::Floor;
use updraft_world::pose::Pose;
use updraft_world::space::{Layers, Sweep};
use updraft_world::step::{STEP_S, ease};
use updraft_world::terrain::Terrain;

use self::director::Director;
use self::lookout::Lookout;
use crate::rules::Flight;
use crate::skit::Skit;

/// The camera drops back this much at this speed, which makes speed felt.
const SPEED_STRETCH_M: f32 = 1.3;
const STRETCHING_MPS: f32 = updraft_sim::gyro::TOP_SPEED_MPS;
/// With no cockpit, it stands this much further off for each radian that it looks down.
const DOWNWARD_STRETCH_M: f32 = 3.5;
/// The orbit stands this much further back than the chase.
const ORBIT_STRETCH_M: f32 = 1.4;
const ORBIT_TILT_RAD: f32 = -0.22;
/// Among buildings, the orbit stands back and clears the roofs.
const CRAMPED_DISTANCE_M: f32 = 28.0;
const CRAMPED_TILT_RAD: f32 = -0.42;
/// On the title the craft keeps to the left of the menu.
const TITLE_SHIFT_M: Vec2 = vec2(2.9, 0.0);
/// In the ending it keeps above the licence.
const PARADE_SHIFT_M: Vec2 = vec2(0.0, -1.6);
/// It looks over the craft at the mark of a drop, and at the giant as it falls.
const OVERLOOK_SHIFT_M: Vec2 = vec2(0.0, 2.1);
/// A craft that moves this far in a step has been put somewhere else.
const JUMP_M: f32 = 15.0;
const BUFFET_RAD: f32 = 0.012;
/// Beyond the corners of the near plane.
const CLEARANCE_M: f32 = 1.4;

const AIM_PER_S: f32 = 6.0;
const LOOK_PER_S: f32 = 6.0;
const LOOKOUT_PER_S: f32 = 3.0;
const DRIFT_PER_S: f32 = 1.6;
const SWITCH_PER_S: f32 = 3.0;
const ORBIT_RADPS: f32 = 0.3;

/// What the camera is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// Flying: behind the craft or, after R, in it or above it. The C buttons look around, and aiming looks
    /// through the sight.
    Chase,
    /// The title's flight, from drifting angles.
    Attract,
    /// Like the title's, from above, with the island behind the craft and room below it.
    Parade,
    /// A slow orbit of the craft.
    Results,
    /// Cuts between the chase, fly-bys, the trackside, the wing and an orbit.
    Replay,
}

/// The camera.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pose: Pose,
    heading_rad: f32,
    tilt_rad: f32,
    roll_rad: f32,
    distance_m: f32,
    /// The share of that distance that solids leave free.
    boom_share: f32,
    /// Left and up from where the framing points.
    look_rad: Vec2,
    /// To the right of the craft, and above it.
    shift_m: Vec2,
    /// 0 behind the craft and 1 in it.
    cockpit_share: f32,
    /// 0 at ease and 1 at the sight.
    aim_share: f32,
    /// 0 with a pilot on foot in the middle of the picture, and 1 with them at its left.
    aside_share: f32,
    /// Where it was when the craft crashed.
    before_crash: Pose,
    linger_steps: u8,
    wants_second_view: bool,
    was_switching: bool,
    /// Runs from 0 to 2π, for the shots that drift.
    phase_rad: f32,
    craft_m: Vec3,
    has_cut: bool,
    director: Director,
    lookout: Lookout,
}

impl Camera {
    /// A camera behind the craft.
    pub fn new(flight: &Flight, terrain: &Terrain) -> Self {
        let Standoff { distance_m, tilt_rad } = flight.craft().standoff();
        let mut camera = Self {
            pose: Pose { position_m: Vec3::ZERO, rotation: Mat3::IDENTITY },
            heading_rad: flight.craft().attitude().heading_rad,
            tilt_rad,
            roll_rad: 0.0,
            distance_m,
            look_rad: Vec2::ZERO,
            boom_share: 1.0,
            shift_m: Vec2::ZERO,
            cockpit_share: 0.0,
            wants_second_view: false,
            was_switching: false,
            phase_rad: 0.0,
            aim_share: 0.0,
            aside_share: 0.0,
            before_crash: Pose { position_m: Vec3::ZERO, rotation: Mat3::IDENTITY },
            linger_steps: 0,
            craft_m: flight.craft().position_m(),
            has_cut: false,
            director: Director::default(),
            lookout: Lookout::default(),
        };
        camera.place(flight, terrain);
        camera
    }

    /// Follows one step of the flight.
    pub fn step(&mut self, flight: &Flight, terrain: &Terrain, framing: Framing, buttons: Buttons) {
        let craft_m = flight.craft().position_m();
        self.has_cut = craft_m.distance_squared(self.craft_m) > JUMP_M * JUMP_M;
        if self.has_cut {
            self.jump(flight, terrain);
        }
        self.craft_m = craft_m;
        let is_whole = flight.craft().state().crash().is_none();
        let is_flying = framing == Framing::Chase && is_whole;
        let seat = chase_of(flight).seat;
        self.linger_steps = match seat {
            Some(seat) if flight.is_aiming() => seat.linger_steps,
            _ => self.linger_steps.saturating_sub(1),
        };
        let raise = if is_flying && self.linger_steps > 0 { AIM_PER_S } else { -SWITCH_PER_S };
        self.aim_share = snapped_share(self.aim_share + raise * STEP_S);
        let is_switching = is_flying && buttons.contains(Buttons::R);
        self.wants_second_view ^= is_switching && !self.was_switching;
        self.was_switching = is_switching;
        let is_seated = is_flying && self.wants_second_view && seat.is_some();
        let switch = if is_seated { SWITCH_PER_S } else { -SWITCH_PER_S };
        self.cockpit_share = snapped_share(self.cockpit_share + switch * STEP_S);
        self.phase_rad = wrap_angle(self.phase_rad + 0.17 * STEP_S);

        let drifts = matches!(framing, Framing::Attract | Framing::Parade);
        if is_flying || drifts || (framing == Framing::Replay && is_whole) {
            self.follow(flight);
        } else {
            self.orbit(flight, terrain);
        }
        let spectacle_m = flight.spectacle_m().filter(|_| is_whole && !drifts);
        let (look_rad, rate_per_s) = match framing {
            _ if let Some(at_m) = spectacle_m => (self.look_at_rad(at_m - craft_m), LOOK_PER_S),
            Framing::Chase if is_flying && seat.is_none() => {
                (self.lookout.look_rad(buttons, self.wants_second_view), LOOKOUT_PER_S)
            }
            Framing::Chase if is_flying => (look_rad(buttons), LOOK_PER_S),
            Framing::Attract => (vec2(-0.85 * sin_cos(self.phase_rad + 0.8).0, 0.02), DRIFT_PER_S),
            Framing::Parade => (vec2(-1.2 * sin_cos(self.phase_rad + 0.8).0, -0.2), DRIFT_PER_S),
            _ => (Vec2::ZERO, DRIFT_PER_S),
        };
        ease(&mut self.look_rad.x, look_rad.x, rate_per_s);
        ease(&mut self.look_rad.y, look_rad.y, rate_per_s);
        let shift_m = match framing {
            Framing::Attract => TITLE_SHIFT_M,
            Framing::Parade => PARADE_SHIFT_M,
            _ if spectacle_m.is_some() || is_flying && flight.has_cargo() => OVERLOOK_SHIFT_M,
            Framing::Chase | Framing::Results | Framing::Replay => Vec2::ZERO,
        };
        if self.shift_m != shift_m {
            ease(&mut self.shift_m.x, shift_m.x, LOOK_PER_S);
            ease(&mut self.shift_m.y, shift_m.y, LOOK_PER_S);
        }
        self.place(flight, terrain);
        if framing == Framing::Replay {
            let (pose, has_cut) = self.director.step(flight, terrain);
            (self.pose, self.has_cut) = (pose.unwrap_or(self.pose), self.has_cut || has_cut);
        }
    }

    /// After a step, turns from the craft to a pilot who has left it. A score sheet needs them to one side.
    #[inline(never)]
    pub(crate) fn attend(&mut self, skit: &Skit, has_sheet: bool, floor: &Floor) {
        self.aside_share =
            min(self.aside_share + f32::from(has_sheet) * SWITCH_PER_S * STEP_S, 1.0);
        let mut pose = skit.viewpoint(smoothstep(0.0, 1.0, self.aside_share));
        pose.position_m = cave::clear_m(skit.place_m + Vec3::Z, pose.position_m, floor);
        if !skit.is_mishap() {
            return self.pose = self.pose.blend(&pose, smoothstep(0.1, 1.1, skit.age_s));
        }
        // The craft may tumble on for a long way, so the camera stops where it was and stays with the pilot.
        if skit.age_s <= STEP_S {
            self.before_crash = self.pose;
        }
        let place_m =
            self.before_crash.position_m.lerp(pose.position_m, smoothstep(0.2, 1.4, skit.age_s));
        let way_m = pose.moved(Vec3::Y * skit.away_m()).position_m - place_m;
        let rotation = self
            .before_crash
            .blend(&Pose::facing(place_m, way_m, Vec3::Z), smoothstep(0.0, 0.5, skit.age_s))
            .rotation;
        self.pose = Pose { position_m: place_m, rotation };
    }

    /// Tells it, before a step, the way from the craft to what that must come down on. Zero is nothing.
    pub(crate) fn regard(&mut self, offset_m: Vec3) {
        self.lookout.regard(offset_m);
    }

    /// The nearest look that faces along an offset.
    #[cold]
    fn look_at_rad(&mut self, offset_m: Vec3) -> Vec2 {
        self.linger_steps = 0;
        let left_rad =
            wrap_angle(atan2(-offset_m.x, offset_m.y) - self.heading_rad - self.look_rad.x);
        let tilt_rad = atan2(offset_m.z, offset_m.truncate().magnitude());
        vec2(self.look_rad.x + left_rad, tilt_rad - self.tilt_rad)
    }

    #[cold]
    fn jump(&mut self, flight: &Flight, terrain: &Terrain) {
        let Self { cockpit_share, wants_second_view, .. } = *self;
        *self =
            Self { cockpit_share, wants_second_view, has_cut: true, ..Self::new(flight, terrain) };
    }

    /// Where the camera is.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Whether the camera has left its place behind the craft, for the pilot's seat or the sight.
    pub fn has_moved_in(&self) -> bool {
        max(self.cockpit_share, self.aim_share) > 0.0
    }

    /// Whether the camera is on its way to the pilot's seat or the sight, or on its way back.
    pub fn is_between_views(&self) -> bool {
        self.has_moved_in() && max(self.cockpit_share, self.aim_share) < 1.0
    }

    /// Whether the camera is inside the craft.
    pub fn is_in_cockpit(&self) -> bool {
        max(self.cockpit_share, self.aim_share) > 0.7
    }

    /// How far the camera has come to [`Flight::sight`], from 0 to 1.
    pub fn aim_share(&self) -> f32 {
        self.aim_share
    }

    /// Whether the last step cut to another place, so that poses must not be blended across it.
    pub fn has_cut(&self) -> bool {
        self.has_cut
    }

    fn follow(&mut self, flight: &Flight) {
        let craft = flight.craft();
        let (angles, chase, standoff) =
            (craft.rough_attitude(), chase_of(flight), craft.standoff());
        let [pitch_share, roll_share] = chase.shares;
        let heading_rad = self.heading_rad + wrap_angle(angles.heading_rad - self.heading_rad);
        ease(&mut self.heading_rad, heading_rad, chase.follow_per_s);
        self.heading_rad = wrap_angle(self.heading_rad);
        ease(
            &mut self.tilt_rad,
            standoff.tilt_rad + pitch_share * angles.pitch_rad,
            chase.follow_per_s,
        );
        ease(&mut self.roll_rad, roll_share * angles.roll_rad, chase.follow_per_s);
        let stretch_m = SPEED_STRETCH_M * craft.velocity_mps().magnitude() / STRETCHING_MPS;
        let downward_rad = if chase.seat.is_none() { max(-self.look_rad.y, 0.0) } else { 0.0 };
        let distance_m = standoff.distance_m + stretch_m + DOWNWARD_STRETCH_M * downward_rad;
        ease(&mut self.distance_m, distance_m, DRIFT_PER_S);
    }

    fn orbit(&mut self, flight: &Flight, terrain: &Terrain) {
        self.heading_rad = wrap_angle(self.heading_rad + ORBIT_RADPS * STEP_S);
        let open_m = chase_of(flight).distance_m + ORBIT_STRETCH_M;
        let is_cramped =
            flight.space(terrain).is_among_buildings(flight.craft().position_m(), open_m);
        let (tilt_rad, distance_m) = if is_cramped {
            (CRAMPED_TILT_RAD, CRAMPED_DISTANCE_M)
        } else {
            (ORBIT_TILT_RAD, open_m)
        };
        ease(&mut self.tilt_rad, tilt_rad, DRIFT_PER_S);
        ease(&mut self.roll_rad, 0.0, DRIFT_PER_S);
        ease(&mut self.distance_m, distance_m, DRIFT_PER_S);
    }

    fn place(&mut self, flight: &Flight, terrain: &Terrain) {
        let (craft, chase, floor) = (flight.craft(), chase_of(flight), &flight.floor(terrain));
        let shake_rad = BUFFET_RAD * flight.buffet();
        let tilt_rad = clamp(self.tilt_rad + self.look_rad.y, -0.49 * PI, 0.3 * PI);
        let axes =
            attitude(self.heading_rad + self.look_rad.x, tilt_rad, self.roll_rad + shake_rad);
        // From above, the aim point would push the craft off centre for nothing.
        let aim_m = craft.position_m()
            + Vec3::Z * (chase.aim_height_m * max(axes.z_axis.z, 0.0) + self.shift_m.y)
            + axes.x_axis * self.shift_m.x;
        let wanted_m = aim_m - axes.y_axis * self.distance_m;
        let (eye_m, aim_m) = cave::settle(craft.position_m(), wanted_m, aim_m, floor);
        // A wall pushes the camera in at once, and lets it out slowly.
        ease(&mut self.boom_share, 1.0, DRIFT_PER_S);
        self.boom_share = clear_share(flight, eye_m, self.boom_share, terrain);
        let clear_m = if self.boom_share < 1.0 {
            cave::clear_m(self.craft_m, self.craft_m.lerp(eye_m, self.boom_share), floor)
        } else {
            eye_m
        };
        self.pose = Pose::facing(clear_m, aim_m - eye_m, axes.z_axis);
        if let Some(seat) = chase.seat.filter(|_| self.cockpit_share > 0.0) {
            let look_up_rad = self.look_rad.y + seat.eye_tilt_rad;
            let inside = Pose {
                position_m: craft.position_m() + craft.rotation() * seat.eye_m,
                rotation: craft.rotation() * attitude(self.look_rad.x, look_up_rad, shake_rad),
            };
            self.enter(&inside, self.cockpit_share, floor);
        }
        if self.aim_share > 0.0 {
            self.enter(&flight.sight(), self.aim_share, floor);
        }
    }

    #[inline(never)]
    fn enter(&mut self, inside: &Pose, share: f32, floor: &Floor) {
        self.pose = self.pose.blend(inside, share * share * (3.0 - 2.0 * share));
        self.pose.position_m = cave::clear_m(self.craft_m, self.pose.position_m, floor);
    }
}

fn chase_of(flight: &Flight) -> &'static Chase {
    &flight.craft().spec().chase
}

fn look_rad(buttons: Buttons) -> Vec2 {
    let held = |button| if buttons.contains(button) { 1.0 } else { 0.0 };
    vec2(
        FRAC_PI_2 * (held(Buttons::C_LEFT) - held(Buttons::C_RIGHT)),
        0.5 * held(Buttons::C_UP) - 1.4 * held(Buttons::C_DOWN),
    )
}

/// The greatest share of the way from the craft to the eye, up to `most`, that is outside walls.
///
/// A structure keeps the eye on the craft's side of it, as a cave must. A building may pass between
/// the two, or every mast would jerk the camera.
fn clear_share(flight: &Flight, eye_m: Vec3, most: f32, terrain: &Terrain) -> f32 {
    const STAGES: u8 = 12;
    let (craft_m, space) = (flight.craft().position_m(), flight.space(terrain));
    let boom = Sweep::point(craft_m, eye_m).with_margin(CLEARANCE_M);
    let most = space.sweep(&boom, Layers::STRUCTURES).map_or(most, |hit| min(hit.share, most));
    let is_clear =
        |share: &f32| !space.is_among_buildings(craft_m.lerp(eye_m, *share), CLEARANCE_M);
    if is_clear(&most) {
        return most;
    }
    let mut nearer = (1..STAGES).rev().map(|stage| most * f32::from(stage) / f32::from(STAGES));
    nearer.find(is_clear).unwrap_or(0.0)
}

#[inline(never)]
fn above_ground(position_m: Vec3, floor: &Floor) -> Vec3 {
    const LEAST_LEVELNESS: f32 = 0.3;
    if position_m.z > floor.height_m(position_m.truncate()) + CLEARANCE_M / LEAST_LEVELNESS {
        return position_m;
    }
    let ground = floor.at(position_m.truncate());
    // On a slope the nearest ground is beside the camera, not below it.
    position_m.with_z(max(
        position_m.z,
        ground.height_m + CLEARANCE_M / max(ground.normal.z, LEAST_LEVELNESS),
    ))
}

/// Equal steps up and down do not always add up to nothing.
fn snapped_share(share: f32) -> f32 {
    if share < 1e-4 { 0.0 } else { clamp(share, 0.0, 1.0) }
}
