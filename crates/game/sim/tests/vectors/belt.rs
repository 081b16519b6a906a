//! Whole flights of the rocket belt.

use updraft_sim::belt::{Belt, Controls, Footing};

use crate::table::fly_scenarios;
use crate::{Abyss, FLIGHT_STEP_S};

#[test]
fn flights() {
    fly_scenarios(
        "belt_flight.csv",
        |row| {
            let (position_m, velocity_mps) = (row.vector("pos_*_m"), row.vector("vel_*_mps"));
            Belt::flying(row.weight(), row.number("fuel"), position_m, velocity_mps, 0.0)
        },
        |belt, row, _| {
            let [full, half, brake] = ["a_button", "b_button", "z_button"].map(|it| row.flag(it));
            let controls = Controls { stick: row.stick(), full, half, brake };
            belt.step(controls, row.air(), &Abyss, Footing::Plain, FLIGHT_STEP_S);
        },
        |belt, row| {
            row.expect("fuel", belt.engine().fuel, 1e-4);
            row.expect_near("vel_*_mps", belt.velocity_mps(), 0.25);
            row.expect_axes(belt.rotation(), 0.02);
            row.expect_near("pos_*_m", belt.position_m(), 0.25)
        },
    );
}
