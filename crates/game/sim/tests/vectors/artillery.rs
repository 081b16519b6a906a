//! The firing solution with no air, and shots through it.

use updraft_math::{Vec3, vec2, vec3};
use updraft_sim::ballistics::{Aim, NoSolution, Projectile, Shot, vacuum};

use crate::table::rows;

const STEP_S: f32 = 1.0 / 60.0;

#[test]
fn aim() {
    for row in rows("artillery_aim.csv") {
        let expect = |column: &str, actual| {
            row.expect(column, actual, 0.01 + 0.001 * row.number(column).abs());
        };
        let offset_m = vec3(0.0, row.number("range_m"), row.number("rise_m"));
        expect("least_speed_mps", vacuum::least_speed_mps(offset_m));
        let answer = vacuum::solve(row.number("speed_mps"), row.number("mass_kg"), offset_m);
        assert_eq!(answer.is_ok(), row.flag("reachable"), "{row}: {answer:?}");
        match answer {
            Ok(solution) => {
                for (name, arc) in [("low", solution.low), ("high", solution.high)] {
                    row.expect(&format!("{name}_deg"), arc.aim.elevation_rad.to_degrees(), 0.01);
                    expect(&format!("{name}_time_s"), arc.time_s);
                    expect(&format!("{name}_peak_m"), arc.peak_m);
                    expect("impact_speed_mps", arc.impact_mps);
                    expect("impact_energy_j", arc.energy_j);
                }
            }
            Err(NoSolution::OutOfRange { least_speed_mps: Some(least_mps), .. }) => {
                expect("least_speed_mps", least_mps);
            }
            Err(error) => panic!("{row}: {error}"),
        }
    }
}

#[test]
fn shot() {
    for row in rows("artillery_shot.csv") {
        let aim = Aim {
            bearing_rad: row.number("bearing_deg").to_radians(),
            elevation_rad: row.number("elevation_deg").to_radians(),
            speed_mps: row.number("speed_mps"),
        };
        let wind_mps = vec3(row.number("wind_x_mps"), row.number("wind_y_mps"), 0.0);
        let shell = Projectile::shell(1.0, row.number("drag_per_m"));
        let mut shot = Shot::fire(shell, Vec3::ZERO, aim.velocity_mps());
        let (rise_m, mut steps, mut before) = (row.number("rise_m"), 0.0, shot.now());
        while shot.now().position_m.z >= rise_m || shot.now().velocity_mps.z > 0.0 {
            (steps, before) = (steps + 1.0, shot.now());
            shot.fly_to(steps * STEP_S, &wind_mps);
        }
        let after = shot.now();
        let share = (before.position_m.z - rise_m) / (before.position_m.z - after.position_m.z);
        let end_m = before.position_m.lerp(after.position_m, share).truncate();
        let miss_m = end_m.distance(vec2(row.number("end_x_m"), row.number("end_y_m")));
        assert!(miss_m <= 1.0, "{row}: {miss_m} m from the reference");
        row.expect("time_s", (steps - 1.0 + share) * STEP_S, 0.02);
        let impact_mps = before.velocity_mps.lerp(after.velocity_mps, share).length();
        row.expect("impact_speed_mps", impact_mps, 0.1);
    }
}
