//! Whole flights of the glider.

use updraft_math::vec2;
use updraft_sim::craft::{Air, Attitude, Controls};
use updraft_sim::glider::Glider;

use crate::table::{Row, rows};
use crate::{Abyss, FLIGHT_STEP_S};

fn launch(row: &Row) -> Glider {
    let (forward, right) = (row.vector("forward_*"), row.vector("right_*"));
    let attitude = Attitude {
        heading_rad: f32::atan2(-forward.x, forward.y),
        pitch_rad: forward.z.asin(),
        roll_rad: f32::atan2(-right.z, right.cross(forward).z),
    };
    Glider::flying(row.weight(), row.vector("pos_*_m"), row.vector("vel_*_mps"), attitude)
}

#[test]
fn flights() {
    for flight in rows("glider_flight.csv").chunk_by(|_, next| next.number("step") > 0.0) {
        let start = &flight[0];
        start.expect("step", 0.0, 0.0);
        let air = Air::moving(start.vector("wind_*_mps"));
        let controls = Controls {
            stick: vec2(start.number("stick_x"), start.number("stick_y")),
            throttle_up: start.flag("flare_button"),
            throttle_down: false,
        };
        let (mut glider, mut step, mut worst_m) = (launch(start), 0.0, 0.0f32);
        for row in flight {
            while step < row.number("step") {
                glider.step(controls, air, &Abyss, FLIGHT_STEP_S);
                step += 1.0;
            }
            let error_m = glider.position_m().distance(row.vector("pos_*_m"));
            assert!(error_m <= 0.5, "{row}: {error_m} m from the reference");
            worst_m = worst_m.max(error_m);
        }
        println!("{}: at most {worst_m:.4} m from the reference", start.text("scenario"));
    }
}
