//! What one ring does by itself: its role, its time, its speeds and its turning.

use miette::Result;
use toml::Spanned;
use updraft_craft::Spec;
use updraft_formats::task::{ANY_SPEED_MPS, Axis, Ring, Role, Task, Turn};

use crate::source::Source;
use crate::task::fields::{named, or, plain};
use crate::task::file::{self, Words};
use crate::value::Within;

// The first of each is the default.
const ROLES: [(&str, Role); 3] =
    [("plain", Role::Plain), ("hidden", Role::Hidden), ("goal", Role::Goal)];
const AXES: [(&str, Axis); 3] =
    [("up", Axis::Up), ("across", Axis::Across), ("along", Axis::Along)];

const SLOWEST_TURN_DEGPS: f32 = 1.0;
/// The least room between the two speeds that a ring asks for.
const NARROWEST_MPS: f32 = 4.0;

pub fn role(source: &Source, written: &file::Ring, is_last: bool, task: &Task) -> Result<Role> {
    let role = named(source, "kind", &written.kind, &ROLES)?;
    let mistake = match role {
        Role::Hidden if !task.rings_in_any_order => "a hidden ring needs `ring_order = \"any\"`",
        Role::Goal if !task.is_scored() => "free flight has no end, and so no goal",
        Role::Goal if !is_last => "only the last [[ring]] can be the goal",
        Role::Plain | Role::Hidden | Role::Goal => return Ok(role),
    };
    Err(source.error(written.kind.as_ref().map_or(0..0, Spanned::span), mistake))
}

pub fn teach(source: &Source, written: &file::Ring, spec: &Spec, ring: &mut Ring) -> Result<()> {
    ring.time_s = or(written.time_s, 0.0);
    ring.least_mps = or(plain(&written.least_mps), 0.0);
    ring.most_mps = or(plain(&written.most_mps), ANY_SPEED_MPS);
    if let Some(least) = written.least_mps.as_ref().filter(|_| ring.least_mps > spec.fastest_mps) {
        let message = format!("a ring may ask {} for {} m/s at most", spec.noun, spec.fastest_mps);
        return Err(source.error(least.span(), message));
    }
    let least_mps = ring.least_mps + NARROWEST_MPS;
    if let Some(most) = written.most_mps.as_ref().filter(|_| ring.most_mps < least_mps) {
        let message = format!("`most_mps` must be at least {NARROWEST_MPS} more than `least_mps`");
        return Err(source.error(most.span(), message));
    }

    // A spin along the course would change nothing.
    ring.spin = turn(source, "spin", &written.spin_degps, &written.spin_axis, &AXES[..2])?;
    ring.orbit = turn(source, "orbit", &written.orbit_degps, &written.orbit_axis, &AXES)?;
    ring.orbit_m = or(plain(&written.orbit_m), 0.0);
    let lone = match (&written.orbit_m, &written.orbit_degps) {
        (Some(radius), None) => radius.span(),
        (None, Some(rate)) => rate.span(),
        _ => return Ok(()),
    };
    Err(source.error(lone, "an orbit needs both `orbit_m` and `orbit_degps`"))
}

/// The turn whose keys begin with `stem`.
fn turn<const LEAST: i32, const GREATEST: i32>(
    source: &Source,
    stem: &str,
    rate: &Option<Spanned<Within<LEAST, GREATEST>>>,
    axis: &Option<Words>,
    axes: &[(&str, Axis)],
) -> Result<Turn> {
    match (rate, axis) {
        (None, None) => Ok(Turn::NONE),
        (None, Some(axis)) => {
            Err(source.error(axis.span(), format!("`{stem}_axis` needs `{stem}_degps`")))
        }
        (Some(rate), _) if rate.get_ref().0.abs() < SLOWEST_TURN_DEGPS => {
            let message =
                format!("`{stem}_degps` must be at least {SLOWEST_TURN_DEGPS} either way");
            Err(source.error(rate.span(), message))
        }
        (Some(rate), _) => Ok(Turn {
            axis: named(source, &format!("{stem}_axis"), axis, axes)?,
            rate_radps: rate.get_ref().0.to_radians(),
        }),
    }
}
