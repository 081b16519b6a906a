//! The path that the coach shows a beginner: a row of arrowheads in the air.

use updraft_geometry::{DrawList, Style, Vertex};
use updraft_landscape::material;
use updraft_landscape::sprites::Sprites;
use updraft_math::{Magnitude, Vec3, clamp, nearest, smoothstep};
use updraft_rdp::primitive_colour;

use crate::world::Stage;

const MOST_MARKS: usize = 9;
/// They lie this far under the path, so that they are not seen edge on.
const DROP_M: f32 = 3.0;
/// Half a mark's width, as a share of its distance, within these limits.
const HALF_WIDTH_SHARE: f32 = 0.05;
const HALF_WIDTHS_M: [f32; 2] = [1.6, 12.0];

#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, path_m: &[Vec3]) {
    list.rdp(&material::VEIL);
    list.rdp(&[primitive_colour([255; 4])]);
    let (view, sprites) = (stage.view, &mut Sprites::new(list, stage.view, 2048.0, Style::DEPTH));
    for leg in path_m.windows(2).take(MOST_MARKS) {
        let (at_m, ahead_m) = (leg[0] - Vec3::Z * DROP_M, view.to_camera(leg[0]).z);
        if (12.0..1500.0).contains(&ahead_m) && leg[0] != leg[1] {
            let half_m = clamp(HALF_WIDTH_SHARE * ahead_m, HALF_WIDTHS_M[0], HALF_WIDTHS_M[1]);
            let way = (leg[1] - leg[0]).direction_or(Vec3::Y);
            // The tip is raised, so that it points the way from behind too.
            let (side_m, tip_m) = (view.right() * half_m, (way * 1.5 + view.up() * 0.9) * half_m);
            let colour = [96, 232, 255, nearest(215.0 * smoothstep(12.0, 30.0, ahead_m))];
            let corners_m = [at_m + tip_m, at_m - side_m, at_m + tip_m * 0.35, at_m + side_m];
            let corners = corners_m.map(|it| Vertex {
                position: sprites.locate(it),
                colour,
                ..Vertex::default()
            });
            sprites.outline(&corners);
        }
    }
}
