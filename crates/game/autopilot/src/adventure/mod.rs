//! How the gyrocopter flies the adventures: attack runs, drops and a chase.

mod bombing;
mod pursuit;
mod raid;

use updraft_flight::{Deed, Marker};
use updraft_math::Vec3;

use super::aim::Trigger;
use super::course::{Attempts, Gate};
use super::navigator::Sight;
use super::track::Wish;

pub(super) use self::raid::dodge;

/// What to do for a deed, with the gate to come round for if that is nothing.
pub(super) fn wish(
    deed: Deed,
    marker: &Marker,
    (trigger, attempts): (&mut Trigger, &mut Attempts),
    sight: Sight,
) -> (Gate, Option<Wish>) {
    let ball = Gate::ball(marker.place_m, marker.radius_m);
    let life = sight.terrain.life();
    let drop = |place_m: &dyn Fn(f32) -> Vec3, radius_m| bombing::run(place_m, radius_m, sight);
    match deed {
        Deed::Strike(point) => raid::run(point, marker.radius_m, trigger, attempts, sight),
        Deed::Douse => drop(&|_| bombing::among_fires_m(marker.place_m, sight), marker.radius_m),
        Deed::Deliver(net) => drop(&|time_s| net.place_m(life, time_s), net.radius_m),
        Deed::Pursue(rival) => (ball, Some(pursuit::wish(rival, sight))),
        Deed::Skim => {
            // Each trip for water is a fresh start.
            attempts.failed = 0;
            (ball, bombing::skim(marker.place_m, sight))
        }
        // These are the navigator's own, or are for a craft that hovers.
        Deed::Touch
        | Deed::Thread(_)
        | Deed::Burst(_)
        | Deed::Photograph(_)
        | Deed::Alight
        | Deed::Catch(_)
        | Deed::Push(..)
        | Deed::Join
        | Deed::Hover => (ball, None),
    }
}
