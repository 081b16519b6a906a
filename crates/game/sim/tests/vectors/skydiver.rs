//! Whole dives, without buffet or partners.

use updraft_math::wrap_angle;
use updraft_sim::craft::Controls;
use updraft_sim::skydiver::{Skydiver, Stage};

use crate::table::fly_scenarios;
use crate::{Abyss, FLIGHT_STEP_S};

#[test]
fn flights() {
    fly_scenarios(
        "skydive_flight.csv",
        |row| Skydiver::dropped(row.weight(), row.vector("pos_*_m"), row.number("heading_rad")),
        |diver, row, _| {
            let (throttle_up, throttle_down) = (row.flag("a_button"), row.flag("b_button"));
            let controls = Controls { stick: row.stick(), throttle_up, throttle_down };
            diver.step(controls, row.air(), &Abyss, FLIGHT_STEP_S);
        },
        |diver, row| {
            let angles =
                [("heading_rad", diver.attitude().heading_rad), ("tilt_rad", diver.tilt_rad())];
            for (column, angle_rad) in angles {
                let error_rad = wrap_angle(angle_rad - row.number(column));
                assert!(error_rad.abs() <= 0.001, "{row}: {column} is {error_rad} out");
            }
            row.expect("chute", (diver.stage() == Stage::Canopy).into(), 0.0);
            row.expect_near("vel_*_mps", diver.velocity_mps(), 0.05);
            row.expect_near("pos_*_m", diver.position_m(), 0.05)
        },
    );
}
