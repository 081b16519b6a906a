//! What to do next, and with which button.

use core::fmt::Arguments;

use updraft_autopilot::Coach;
use updraft_craft::{Drive, Gear, Tool};
use updraft_flight::{Objective, ObjectiveKind};
use updraft_sim::skydiver::{Skydiver, Stage};
use updraft_wording::Message;

use super::{FOR_EVER, LONG_HINT_STEPS, NO_STEERING, SHORT_HINT_STEPS, Speaker, hint};

/// A lift-off before this on the clock is the flight's first.
const FIRST_LIFT_OFF_S: f32 = 1.0;

impl Speaker<'_> {
    /// How to fly the craft as it is now.
    pub(super) fn handling(&self) -> Message {
        let Self { flight, buttons: [more, less, ..], .. } = *self;
        let long = |words: Arguments| hint(LONG_HINT_STEPS, words);
        match (flight.craft().spec().drive, flight.craft().diver().map(Skydiver::stage)) {
            (Drive::Engine, _) => long(format_args!("{more} for more power, {less} for less")),
            (Drive::Soaring(_), _) => long(format_args!("Push to dive, pull to slow down")),
            (Drive::Jets, _) => long(format_args!("Tap {less} to hover, and lean the stick")),
            (Drive::Flapping, _) => {
                long(format_args!("Tap or hold {more} to flap\nHold {less} to stop and perch"))
            }
            (Drive::Bounding, _) => long(format_args!(
                "Push forward and hold {more} to leap\nYou turn only on the ground"
            )),
            (Drive::Falling, Some(Stage::Canopy)) => long(format_args!("Weave to lose height")),
            (Drive::Falling, _) => {
                long(format_args!("Half forward glides furthest\nHold {more} to fall more slowly"))
            }
        }
    }

    pub(super) fn hint(&self, before: Option<Objective>, objective: Objective) -> Option<Message> {
        use Objective::*;
        let Self { flight, task, terrain, buttons: [more, less, aim, view] } = *self;
        let spec = flight.craft().spec();
        let long = |words: Arguments| hint(LONG_HINT_STEPS, words);
        let site = match (task.pads.is_empty(), task.lands_on_runway) {
            (true, _) => "the runway",
            (false, true) => "a pad or the runway",
            (false, false) => "the pad",
        };
        let is_for_goal =
            task.goal_ring().is_some_and(|it| objective == Do(ObjectiveKind::Ring, it));
        let rise = if spec.drive.hovers() { less } else { more };
        let is_new_way = matches!(spec.drive, Drive::Falling | Drive::Flapping | Drive::Bounding);
        Some(match (before, objective) {
            (_, Do(ObjectiveKind::Formation, 0)) => {
                long(format_args!("Take the place that blinks\nThe stick turns you and slides you"))
            }
            (_, Do(ObjectiveKind::Formation, _)) => return None,
            (Some(Do(ObjectiveKind::Formation, _)), _) => {
                long(format_args!("Push forward to dive for the cloud"))
            }
            (None, Do(..) | Land | Explore) if is_new_way => self.handling(),
            (_, TakeOff) if !spec.gear.takes_off() => {
                hint(FOR_EVER, format_args!("Press {more} to fly again"))
            }
            (_, TakeOff) if spec.gear.perches() => match flight.craft().has_flown() {
                false if spec.drive.hovers() => {
                    hint(FOR_EVER, format_args!("Hold {less} to lift off, or {more} to soar"))
                }
                true if task.is_scored() && flight.is_over_site(task, terrain) => hint(
                    FOR_EVER,
                    format_args!(
                        "There is more still to do\nHold {rise} to go on, or wait to finish"
                    ),
                ),
                _ => hint(FOR_EVER, format_args!("Hold {rise} to lift off")),
            },
            // It has been told once, and has only touched down on the way.
            (_, Explore) if spec.gear.perches() && flight.time_s() > FIRST_LIFT_OFF_S => {
                return None;
            }
            (_, Do(ObjectiveKind::WeakPoint, _)) => return self.fight_hint(),
            (Some(Do(was, _)), Do(kind, _))
                if was == kind && matches!(kind, ObjectiveKind::Fire | ObjectiveKind::Ribbon) =>
            {
                return None;
            }
            (_, Do(ObjectiveKind::Fire, _)) => long(format_args!("Skim the sea to fill the tank")),
            (_, Do(ObjectiveKind::Ribbon, _)) => {
                long(format_args!("Catch up, and stay close behind\n{more} for more power"))
            }
            (_, Do(ObjectiveKind::Delivery, index)) => long(format_args!(
                "Next: {}\nPress {aim} when the ring is green",
                task.deliveries[index].name
            )),
            (_, Do(kind, _))
                if (spec.gear.perches() || is_new_way)
                    && kind != ObjectiveKind::Photo
                    && flight
                        .progress_of(task, kind)
                        .is_some_and(|it| it.done > 0 && !it.is_in_order) =>
            {
                return None;
            }
            (_, TakeOff) if flight.craft().has_flown() && task.is_scored() => hint(
                FOR_EVER,
                format_args!(
                    "There is more still to do\nHold {more} to take off, or {less} to stop"
                ),
            ),
            (_, TakeOff) if flight.craft().has_flown() => {
                hint(FOR_EVER, format_args!("Hold {more} to take off"))
            }
            (_, TakeOff) => hint(FOR_EVER, format_args!("Hold {more} to take off\n{NO_STEERING}")),
            (Some(FindLift(_)), FindLift(_)) => return None,
            (_, FindLift(_)) => {
                long(format_args!("You need more height\nFollow the pointer to a thermal"))
            }
            (Some(FindLift(_)), _) if flight.is_in_thermal() => {
                long(format_args!("Circle in the thermal to climb"))
            }
            (Some(Do(ObjectiveKind::Ring, _)), Do(ObjectiveKind::Ring, _))
                if task.rings_in_any_order && !is_for_goal =>
            {
                return None;
            }
            _ if is_for_goal => hint(SHORT_HINT_STEPS, format_args!("On to the goal")),
            (_, Do(ObjectiveKind::Ring, index)) if task.rings[index].rivals != 0 => {
                hint(SHORT_HINT_STEPS, format_args!("Choose your way"))
            }
            (_, Do(ObjectiveKind::Ring, index))
                if flight.rings().count() > 0 && !task.rings_in_any_order =>
            {
                // Where the way forks, a ring's number is its place in the flight.
                let before = if task.ring_quota > 0 { flight.rings().count() } else { index };
                hint(SHORT_HINT_STEPS, format_args!("On to ring {}", before + 1))
            }
            (_, Do(ObjectiveKind::Ring, _)) => match spec.drive {
                Drive::Soaring(_) => long(format_args!(
                    "Follow the pointer to a ring\nPush to dive, pull to slow down"
                )),
                Drive::Jets => long(format_args!(
                    "Follow the pointer to a ring\nTap {less} to hover, and lean the stick"
                )),
                Drive::Engine => long(format_args!(
                    "Follow the pointer to the first ring\n{more} for more power, {less} for less"
                )),
                Drive::Falling | Drive::Flapping | Drive::Bounding => {
                    long(format_args!("Follow the pointer to a ring"))
                }
            },
            (Some(Do(ObjectiveKind::Target, _)), Do(ObjectiveKind::Target, _)) => return None,
            (_, Do(ObjectiveKind::Target, _)) => match spec.tool {
                Tool::Camera | Tool::Brake | Tool::None => {
                    long(format_args!("Fly into the balloons"))
                }
                Tool::Missiles => long(format_args!("Hold {aim} to aim, and let go to fire")),
            },
            (_, Do(ObjectiveKind::Photo, index)) => long(format_args!(
                "Photograph: {}\nHold {aim} to frame, let go to shoot",
                task.subjects[index].name
            )),
            (_, Do(ObjectiveKind::Perch, _)) if spec.gear.rebounds() => {
                long(format_args!("Come down on each perch"))
            }
            (_, Do(ObjectiveKind::Perch, _)) if is_new_way => {
                long(format_args!("Fly in above the perch\nHold {less} to stop and settle"))
            }
            (_, Do(ObjectiveKind::Perch, _)) => long(format_args!(
                "Come down gently on the perch\n{aim} stops you, {view} looks down"
            )),
            (_, Do(ObjectiveKind::Splitter, _)) => {
                long(format_args!("Fly into the balloon\nThen catch its five pieces"))
            }
            (_, Do(ObjectiveKind::Ball, _)) => {
                long(format_args!("Get behind the ball\nBump it towards the beams"))
            }
            (_, Do(ObjectiveKind::Climber, _)) => {
                long(format_args!("Hover just over the climber\n{aim} stops you"))
            }
            // The pointer never leads to a secret.
            (_, Do(ObjectiveKind::Secret, _)) => return None,
            (_, Climb | Do(ObjectiveKind::Height, _)) => {
                long(format_args!("Climb as high as you can"))
            }
            (_, Explore) => {
                long(format_args!("Fly where you like\n{view} changes view, C buttons look"))
            }
            (_, Land) if flight.has_given_up() => {
                long(format_args!("The rest is out of reach\nLand on {site}"))
            }
            (_, Land) => match spec.gear {
                Gear::Feet { .. } if is_new_way => long(format_args!("Land on {site}")),
                Gear::Springs => long(format_args!("Come down on {site} to finish")),
                Gear::Tiptoes => long(format_args!(
                    "Land on {site} when you like\nHold {less} to stop and settle"
                )),
                Gear::Feet { .. } => {
                    long(format_args!("Land on {site}\nHold {more} to flare near the ground"))
                }
                Gear::Legs => {
                    long(format_args!("Land on {site}\n{aim} stops you; tap {less} to sink gently"))
                }
                Gear::Wheels if Coach::attends(task) => {
                    long(format_args!("Follow the path down to {site}"))
                }
                Gear::Wheels => {
                    long(format_args!("Land on {site}\nHold {less} to slow down and sink"))
                }
            },
            (_, Stop) => match spec.gear {
                Gear::Feet { .. } | Gear::Legs | Gear::Tiptoes | Gear::Springs => return None,
                Gear::Wheels => hint(FOR_EVER, format_args!("Hold {less} to brake")),
            },
        })
    }
}
