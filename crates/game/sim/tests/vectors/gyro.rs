//! The gyrocopter's terms, its fuel and whole flights.

use updraft_math::{Vec3, vec2, wrap_angle};
use updraft_sim::craft::{Air, Attitude, Controls, Engine};
use updraft_sim::gyro::forces::{self, Bank, Drive, Forces};
use updraft_sim::gyro::{Ceiling, Gyro, Setup, burn_rate_per_s};

use crate::table::{Row, rows};
use crate::{Abyss, FLIGHT_STEP_S};

fn drive(row: &Row, ceiling: Ceiling, thrust_cut: bool) -> Drive {
    let power = if row.flag("engine_on") { row.number("power") } else { 0.0 };
    Drive { power, altitude_m: row.number("altitude_m"), ceiling, thrust_cut }
}

#[test]
fn drag() {
    for row in rows("gyro_drag.csv") {
        row.expect_vector("accel_*_mps2", forces::drag(row.vector("rel_air_*_mps")));
    }
}

#[test]
fn air() {
    for row in rows("gyro_air.csv") {
        let wind = row.vector("wind_*_mps");
        let felt = forces::felt_wind(wind, row.number("speed_mps"), row.flag("airborne"));
        row.expect_vector("rel_air_*_mps", felt - row.vector("velocity_*_mps"));
        row.expect_vector("accel_*_mps2", forces::air(felt));
    }
}

#[test]
fn rotor() {
    for row in rows("gyro_rotor.csv") {
        // The sum of a craft that feels nothing else, since the sum is what a knock suspends.
        let alone = Forces {
            up: Vec3::ZERO,
            previous_relative_air_mps: Vec3::ZERO,
            relative_air_mps: row.vector("rel_air_*_mps"),
            felt_wind_mps: Vec3::ZERO,
            bank: Bank::new(row.number("roll_rad")),
            drive: Drive { power: 0.0, altitude_m: 0.0, ceiling: Ceiling::Hold, thrust_cut: false },
            lift_share: 1.0,
            suspended: row.flag("knocked"),
        };
        row.expect_vector("accel_*_mps2", alone.sum());
    }
}

#[test]
fn engine() {
    for row in rows("gyro_engine.csv") {
        let cut =
            forces::thrust_is_cut(row.number("pitch_rad"), row.number("forward_speed_mps"), false);
        let (air, bank) = (row.number("rel_air_y_mps"), Bank::new(row.number("roll_rad")));
        let term = |ceiling| forces::engine(&drive(&row, ceiling, cut), air, bank);
        row.expect_vector("hold_accel_*_mps2", term(Ceiling::Hold));
        row.expect_vector("push_down_accel_*_mps2", term(Ceiling::PushDown));
    }
}

#[test]
fn sum() {
    for row in rows("gyro_sum.csv") {
        let velocity = row.vector("velocity_*_mps");
        let felt_wind_mps = forces::felt_wind(row.vector("wind_*_mps"), velocity.length(), true);
        let forces = Forces {
            up: Vec3::Z,
            previous_relative_air_mps: row.vector("prev_rel_air_*_mps"),
            relative_air_mps: felt_wind_mps - velocity,
            felt_wind_mps,
            bank: Bank::new(0.0),
            drive: drive(&row, Ceiling::Hold, false),
            lift_share: 1.0,
            suspended: false,
        };
        row.expect_vector("rel_air_*_mps", forces.relative_air_mps);
        row.expect_vector("accel_*_mps2", forces.sum());
    }
}

#[test]
fn fuel() {
    for row in rows("gyro_fuel.csv") {
        let (power, fuel) = (row.number("power"), row.number("fuel_before"));
        let mut engine = Engine { running: row.flag("engine_on"), power, fuel };
        row.expect("burn_rate_per_s", burn_rate_per_s(power), 1e-6);
        engine.burn(burn_rate_per_s(power), row.number("dt_s"));
        row.expect("fuel_after", engine.fuel, 1e-6);
        row.expect("engine_on_after", engine.running.into(), 0.0);
    }
}

fn launch(row: &Row) -> Gyro {
    let [heading_rad, pitch_rad, roll_rad] =
        ["heading_rad", "pitch_rad", "roll_rad"].map(|column| row.number(column));
    Gyro::flying(
        Setup { weight: row.weight(), fuel: row.number("fuel"), ..Setup::default() },
        row.vector("pos_*_m"),
        row.vector("vel_*_mps"),
        Attitude { heading_rad, pitch_rad, roll_rad },
        row.number("power"),
    )
}

#[test]
fn flights() {
    let rows = rows("gyro_flight.csv");
    for flight in rows.chunk_by(|_, next| next.number("step") > 0.0) {
        let start = &flight[0];
        start.expect("step", 0.0, 0.0);
        let air = Air::moving(start.vector("wind_*_mps"));
        let controls = Controls {
            stick: vec2(start.number("stick_x"), start.number("stick_y")),
            throttle_up: start.flag("button_a"),
            throttle_down: start.flag("button_b"),
        };
        let mut gyro = launch(start);
        let (mut step, mut worst_m) = (0.0, 0.0f32);
        for row in flight {
            while step < row.number("step") {
                gyro.step(controls, air, &Abyss, FLIGHT_STEP_S);
                step += 1.0;
            }
            // The curve by which level hold eases the climb away is a fit.
            let tolerance_m = if row.flag("level_hold") { 0.15 } else { 0.05 };
            worst_m = worst_m.max(row.expect_near("pos_*_m", gyro.position_m(), tolerance_m));
            row.expect_near("vel_*_mps", gyro.velocity_mps(), 0.1);
            row.expect("power", gyro.engine().power, 1e-4);
            row.expect("fuel", gyro.engine().fuel, 1e-4);
            let attitude = gyro.attitude();
            let turned_rad = wrap_angle(attitude.heading_rad - row.number("heading_rad"));
            assert!(turned_rad.abs() < 0.005, "{row}: the heading is {turned_rad} rad out");
            row.expect("pitch_rad", attitude.pitch_rad, 0.005);
            row.expect("roll_rad", attitude.roll_rad, 0.005);
            row.expect("level_hold", gyro.holding_level().into(), 0.0);
            row.expect("vertical_descent", gyro.descending_vertically().into(), 0.0);
        }
        println!("{}: at most {worst_m:.4} m from the reference", start.text("scenario"));
    }
}
