//! What a map shows, and the view from above that takes it all in.

use core::f32::consts::FRAC_PI_2;

use updraft_formats::task::{
    MOST_FUEL_ZONES, MOST_PADS, MOST_PERCHES, MOST_RINGS, MOST_SPLITTERS, MOST_SUBJECTS,
    MOST_TARGETS, PIECES, Task,
};
use updraft_math::{Vec2, Vec3, attitude, max, vec2};
use updraft_sim::air::MOST_THERMALS;
use updraft_world::content::Content;
use updraft_world::pose::Pose;

use crate::Symbol;
use crate::rules::Flight;

/// The most marks that a map has.
pub const MOST_MARKS: usize = MOST_THERMALS
    + MOST_FUEL_ZONES
    + 1
    + MOST_PADS
    + MOST_RINGS
    + MOST_TARGETS
    + MOST_SUBJECTS
    + MOST_PERCHES
    + MOST_SPLITTERS * (1 + PIECES)
    + 2;

/// North is up, unless a map on its side is this many times as large.
const WORTH_TURNING: f32 = 1.3;
/// The land leans away enough to show its shape.
const TILT_RAD: f32 = -1.05;
/// The pixels that a metre covers, a metre from the camera.
const FOCAL_PIXELS: f32 = 263.0;
/// The least that a map shows on each side of its middle.
const LEAST_REACH_M: f32 = 350.0;

/// What a mark stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// A thermal that can be seen.
    Thermal,
    /// A refuelling zone.
    Fuel,
    /// The runway.
    Runway,
    /// A landing pad.
    Pad,
    /// Something that the task asks for.
    Asked(Symbol),
}

/// A place on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// What is there.
    pub feature: Feature,
    /// Where.
    pub place_m: Vec3,
    /// Whether it has been flown, shot or photographed.
    pub is_done: bool,
}

/// Gives each of a flight's marks to `take`, those of a kind together and the least important first.
pub fn marks(flight: &Flight, content: &Content, take: &mut dyn FnMut(Mark)) {
    let Content { task, terrain } = content;
    let Task { weather, fuel_zones, pads, .. } = task;
    let mut mark = |feature, place_m, is_done| take(Mark { feature, place_m, is_done });
    for thermal in weather.thermals.iter().filter(|thermal| thermal.visible) {
        mark(Feature::Thermal, thermal.base_m, false);
    }
    fuel_zones.iter().for_each(|zone| mark(Feature::Fuel, zone.centre_m, false));
    if task.lands_on_runway {
        let place_m = terrain.airfield().to_world(Vec2::ZERO);
        mark(Feature::Runway, place_m.extend(terrain.height_m(place_m)), false);
    }
    pads.iter()
        .for_each(|pad| mark(Feature::Pad, pad.middle_m(content.life(), flight.time_s()), false));
    flight.markers(task, &mut |it| mark(Feature::Asked(it.symbol), it.place_m, it.is_done));
}

/// A part of the screen, in pixels right of and above its middle.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// Its middle.
    pub middle: Vec2,
    /// Half of its width and height.
    pub half_size: Vec2,
}

impl Window {
    /// Left of the briefing's menu, and above its text.
    pub const BRIEFING: Self = Self { middle: vec2(-54.0, 39.0), half_size: vec2(68.0, 27.0) };
    /// All but a margin.
    pub const WHOLE: Self = Self { middle: vec2(0.0, 0.0), half_size: vec2(120.0, 72.0) };

    /// The view that puts the craft and all its marks in the window.
    pub fn view(self, flight: &Flight, content: &Content) -> Pose {
        let [(upright, upright_m), (turned, turned_m)] =
            [0.0, FRAC_PI_2].map(|heading_rad| self.view_towards(heading_rad, flight, content));
        if upright_m > WORTH_TURNING * turned_m { turned } else { upright }
    }

    /// The view with a heading at its top, and the metres that a pixel then covers.
    #[inline(never)]
    fn view_towards(self, heading_rad: f32, flight: &Flight, content: &Content) -> (Pose, f32) {
        let rotation = attitude(heading_rad, TILT_RAD, 0.0);
        let craft_m = rotation.transpose() * flight.craft().position_m();
        let (mut least_m, mut most_m) = (craft_m, craft_m);
        marks(flight, content, &mut |mark| {
            let place_m = rotation.transpose() * mark.place_m;
            (least_m, most_m) = (least_m.min(place_m), most_m.max(place_m));
        });
        let (middle_m, reach_m) = ((least_m + most_m) * 0.5, (most_m - least_m) * 0.5);
        let metres_a_pixel = max(
            max(reach_m.x, LEAST_REACH_M) / self.half_size.x,
            max(reach_m.z, LEAST_REACH_M) / self.half_size.y,
        );
        // Half the depth is kept in hand, since the nearest marks spread the most.
        let distance_m = metres_a_pixel * FOCAL_PIXELS + 0.5 * reach_m.y;
        let aside_m = self.middle * (distance_m / FOCAL_PIXELS);
        let eye_m = middle_m - Vec3::new(aside_m.x, distance_m, aside_m.y);
        (Pose { position_m: rotation * eye_m, rotation }, metres_a_pixel)
    }
}
