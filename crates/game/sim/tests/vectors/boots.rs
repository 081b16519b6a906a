//! Whole jumps of the spring boots.

use updraft_sim::boots::{Boots, PACE};
use updraft_sim::craft::Controls;

use crate::table::fly_scenarios;
use crate::{Abyss, FLIGHT_STEP_S};

#[test]
fn flights() {
    fly_scenarios(
        "hopper_flight.csv",
        |row| {
            let (position_m, normal) = (row.vector("pos_*_m"), row.vector("normal_*"));
            let heading_rad = row.number("heading_deg").to_radians();
            Boots::leaping(row.weight(), position_m, heading_rad, normal, row.number("stick_y"))
        },
        |boots, row, _| {
            let controls = Controls { throttle_up: row.flag("a_button"), ..Controls::default() };
            boots.step(controls, row.air(), &Abyss, FLIGHT_STEP_S);
        },
        |boots, row| {
            row.expect_near("vel_*_mps", boots.velocity_mps() / PACE, 0.01);
            row.expect_near("pos_*_m", boots.position_m(), 0.05)
        },
    );
}
