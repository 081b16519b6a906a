//! Land changes level without a jump.

use core::f32::consts::TAU;

use updraft_landscape::{Viewport, material};
use updraft_rdp::depth_image;
use updraft_rdp_model::{SET_UP, validate};

use crate::decode::{Triangle, sections};
use crate::rig::Rig;

const COLUMNS: usize = 64;
const LAND: [material::Material; 6] = [
    material::SHALLOWS,
    material::FAR_LAND,
    material::PLAIN_LAND,
    material::SMOOTH_LAND,
    material::NEAR_LAND,
    material::CLIFF,
];

/// The highest row of opaque land, in every fifth column.
fn skyline(commands: &[u64]) -> [f64; COLUMNS] {
    let (mut rows, mut modes) = ([240.0_f64; COLUMNS], 0);
    for (word, triangles) in sections(commands) {
        modes = if word >> 56 == LAND[0][1] >> 56 { word } else { modes };
        let land = triangles.iter().filter(|_| LAND.iter().any(|it| it[1] == modes));
        let sides = |&Triangle { corners: [a, b, c], .. }| [(a, b), (b, c), (c, a)];
        for ([x, y], [to_x, to_y]) in land.flat_map(sides) {
            for (column, row) in rows.iter_mut().enumerate() {
                let share = (5.0 * column as f64 + 2.1 - x) / (to_x - x);
                if (0.0..=1.0).contains(&share) {
                    *row = row.min(y + share * (to_y - y)).max(0.0);
                }
            }
        }
    }
    rows
}

#[test]
fn hills_keep_their_outline_from_one_frame_to_the_next_while_the_reach_grows_and_shrinks() {
    let mut random = fastrand::Rng::with_seed(17);
    let (mut longest_step, mut longest_travel) = (0.0, 0.0_f64);
    for mut rig in Rig::all() {
        for _ in 0..3 {
            let place_m = *random.choice(&rig.solids_m()).unwrap();
            let view = rig.view(place_m, 40.0, TAU * random.f32(), Viewport::whole(false));
            rig.draw(&view, false);
            let mut frames = Vec::new();
            // A little over the budget, but not so far that frames would be late, and then well under.
            for load in [[1.02; 70], [0.6; 70], [0.6; 70]].concat() {
                rig.load = load;
                rig.draw(&view, true);
                let frame = [&SET_UP[..], &[depth_image(0x10_0000)], &rig.commands()].concat();
                assert_eq!(validate(&frame).first().map(ToString::to_string), None);
                frames.push(skyline(&frame));
            }
            // Only what stands above the horizon has the sky behind it.
            for column in (0..COLUMNS).filter(|&it| frames.iter().all(|rows| rows[it] < 80.0)) {
                let rows: Vec<_> = frames.iter().map(|rows| rows[column]).collect();
                let ends =
                    [f64::min, f64::max].map(|pick| rows.iter().copied().reduce(pick).unwrap());
                let steps = rows.windows(2).map(|pair| (pair[1] - pair[0]).abs());
                longest_step = steps.fold(longest_step, f64::max);
                longest_travel = longest_travel.max(ends[1] - ends[0]);
            }
        }
    }
    println!("an outline moves {longest_travel} pixels, and at most {longest_step} in a frame");
    // A merge has eight frames, and a slope can double what a corner moves.
    assert!(longest_travel > 10.0 && longest_step < longest_travel / 4.0);
}
