//! A picture, and what it is worth.

use updraft_formats::task::{Subject, Task};
use updraft_math::{Magnitude, Vec2, atan2, clamp, max, round_to_integer, vec2, wrap_angle};
use updraft_sim::curve;
use updraft_world::pose::Pose;
use updraft_world::terrain::Terrain;

use crate::peak;

/// Half the frame's width and height at a metre ahead: the middle half of a 4:3 screen.
pub const VIEWFINDER: Vec2 = vec2(0.304, 0.228);

/// A subject this near the centre, as a share of the way to the frame's edge, is centred.
const CENTRED: f32 = 0.1;
/// A picture with at least this share of the points has no fault worth naming.
const FINE_SHARE: f32 = 0.9;

/// A picture, kept as what is needed to draw it again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Photo {
    /// Where the camera was.
    pub pose: Pose,
    /// The flight's clock.
    pub time_s: f32,
    /// The index of the subject in the frame; of several, the best shown.
    pub subject: Option<usize>,
    /// How good a picture of it this is, from 0 to 100.
    pub percent: u8,
    /// That share of the subject's points.
    pub points: u8,
    /// Why.
    pub critique: Critique,
}

/// What is most worth saying of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Critique {
    /// It could not be better.
    Perfect,
    /// It has at least nine tenths of the points.
    Fine,
    /// The subject is away from the middle.
    OffCentre,
    /// The subject is too far away.
    TooFar,
    /// The subject is too near.
    TooClose,
    /// The camera did not face the way that the subject needs.
    WrongSide,
    /// Land or a structure is in the way.
    Hidden,
    /// No subject is in the frame.
    NoSubject,
    /// The task has no subjects.
    Snapshot,
}

impl Critique {
    /// A few words for the HUD and the album.
    pub fn words(self) -> &'static str {
        match self {
            Self::Perfect => "Perfect shot!",
            Self::Fine => "Fine shot",
            Self::OffCentre => "Off centre",
            Self::TooFar => "Too far away",
            Self::TooClose => "Too close",
            Self::WrongSide => "From the wrong side",
            Self::Hidden => "Hidden by the land",
            Self::NoSubject => "No subject in the frame",
            Self::Snapshot => "Snapshot",
        }
    }
}

impl Photo {
    /// The picture that a camera takes from a pose.
    pub(super) fn taken(pose: Pose, time_s: f32, task: &Task, terrain: &Terrain) -> Self {
        let critique =
            if task.subjects.is_empty() { Critique::Snapshot } else { Critique::NoSubject };
        let mut best = Self { pose, time_s, subject: None, percent: 0, points: 0, critique };
        for (index, subject) in task.subjects.iter().enumerate() {
            let Some((share, critique)) = judge(&pose, time_s, subject, terrain) else { continue };
            let percent = round_to_integer(100.0 * share);
            if best.subject.is_none() || percent > best.percent {
                let points = round_to_integer(f32::from(subject.points) * share);
                best = Self { subject: Some(index), percent, points, critique, ..best };
            }
        }
        best
    }
}

/// The share of its points that a subject earns and why, if it is in the frame.
fn judge(
    pose: &Pose,
    time_s: f32,
    subject: &Subject,
    terrain: &Terrain,
) -> Option<(f32, Critique)> {
    let centre_m = subject.place_m(terrain.life(), time_s);
    let offset_m = centre_m - pose.position_m;
    let seen_m = pose.rotation.transpose() * offset_m;
    let across = vec2(seen_m.x, seen_m.z) / (VIEWFINDER * max(seen_m.y, 1.0));
    if seen_m.y < 1.0 || across.x.abs() > 1.0 || across.y.abs() > 1.0 {
        return None;
    }
    let distance_m = offset_m.magnitude();
    let nearness = curve::sample(&subject.distance, distance_m) / 100.0;
    let framing = clamp(1.0 + CENTRED - across.magnitude(), 0.0, 1.0);
    let is_from_wrong_side = subject.bearing.is_some_and(|bearing| {
        let turn_rad = wrap_angle(atan2(-offset_m.x, offset_m.y) - bearing.heading_rad);
        turn_rad.abs() > bearing.tolerance_rad
    });
    if nearness > 0.0 && terrain.space().hides(pose.position_m, centre_m) {
        return Some((0.0, Critique::Hidden));
    }
    if nearness > 0.0 && is_from_wrong_side {
        return Some((0.0, Critique::WrongSide));
    }
    let most = peak(&subject.distance);
    let best_m = subject.distance.iter().find(|knot| knot.1 == most).map_or(0.0, |knot| knot.0);
    let share = framing * nearness;
    let critique = match share {
        0.995.. => Critique::Perfect,
        FINE_SHARE.. => Critique::Fine,
        _ if framing < nearness => Critique::OffCentre,
        _ if distance_m < best_m => Critique::TooClose,
        _ => Critique::TooFar,
    };
    Some((share, critique))
}
