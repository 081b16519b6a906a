//! The air in one thermal.

use updraft_sim::air::Thermal;

use crate::table::rows;

#[test]
fn air() {
    for row in rows("thermal.csv") {
        let thermal = Thermal {
            base_m: row.vector("base_*_m"),
            radius_m: row.number("radius_m"),
            height_m: row.number("height_m"),
            fade_in_top_m: row.number("fade_in_top_m"),
            fade_out_start_m: row.number("fade_out_start_m"),
            swirl_per_s: row.number("swirl_rate_per_s"),
            updraft_mps: row.number("updraft_mps"),
            visible: true,
        };
        row.expect_vector("air_*_mps", thermal.velocity_at(row.vector("point_*_m")));
    }
}
