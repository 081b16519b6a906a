//! Whole flights of the wings.

use updraft_sim::wings::{Taps, Wings};

use crate::table::fly_scenarios;
use crate::{Abyss, FLIGHT_STEP_S};

#[test]
fn flights() {
    fly_scenarios(
        "birdman_flight.csv",
        |row| Wings::flying(row.weight(), row.vector("pos_*_m"), row.vector("vel_*_mps"), 0.0),
        |wings, row, step| {
            let is_tapped = |column| step.checked_rem(row.count(column)) == Some(0);
            let taps = Taps { flap: is_tapped("a_every_steps"), brake: is_tapped("b_every_steps") };
            wings.step_tapping(row.stick(), taps, row.air(), &Abyss, FLIGHT_STEP_S);
        },
        |wings, row| {
            row.expect("effort", wings.effort(), 0.01);
            row.expect("stroke_rad", wings.stroke_rad(), 0.01);
            row.expect_near("vel_*_mps", wings.velocity_mps(), 0.5);
            row.expect_axes(wings.rotation(), 0.02);
            row.expect_near("pos_*_m", wings.position_m(), 0.5)
        },
    );
}
