//! Culling, and the RDP's triangle command.

use core::ops::Range;

use updraft_math::{max, min, to_integer};

use super::vertex::Projected;
use crate::command::{halfwords, word};
use crate::layout::{SET_PRIMITIVE_COLOUR, SHADED_TRIANGLE};
use crate::{NEAR_M, Style};

/// Says that the edge from the top corner to the bottom one is on the left.
const LONG_EDGE_LEFT: u16 = 0x80;
/// Times the nearest corner's w, this brings the RDP's w up to 7/8 of its range. The rest is for
/// pixels on an edge, which it samples just outside the triangle.
const TEXTURE_SCALE_PER_M: f32 = 1.75;

/// The least and greatest x, and the same of y.
fn bounds([a, b, c]: [&Projected; 3]) -> [(i32, i32); 2] {
    let range = |a: i32, b: i32, c: i32| (a.min(b).min(c), a.max(b).max(c));
    [range(a.x, b.x, c.x), range(a.y, b.y, c.y)]
}

/// Twice the area in sixteenths of a pixel: positive if the viewer sees it anticlockwise.
fn area([a, b, c]: [&Projected; 3]) -> i32 {
    (c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x)
}

/// Whether all corners are behind the near plane, or beyond one side of the viewport.
pub fn is_out_of_view(corners: [&Projected; 3], viewport: &[Range<i32>; 2]) -> bool {
    corners.iter().all(|corner| corner.w_m < NEAR_M)
        || bounds(corners)
            .into_iter()
            .zip(viewport)
            .any(|((low, high), extent)| high <= extent.start || low >= extent.end)
}

/// Whether the triangle faces a way that is drawn, and its bounds hold a pixel's sample point.
pub fn is_visible(corners: [&Projected; 3], style: Style, viewport: &[Range<i32>; 2]) -> bool {
    let holds_sample = |((low, high), extent): ((i32, i32), &Range<i32>)| {
        (low.max(extent.start) + 3) & !3 < high.min(extent.end)
    };
    let area = area(corners);
    (area > 0 || area < 0 && !style.contains(Style::CULL_BACK))
        && bounds(corners).into_iter().zip(viewport).all(holds_sample)
}

/// The commands for a visible triangle.
pub fn set_up(mut corners: [&Projected; 3], style: Style) -> heapless::Vec<u64, 23> {
    for (upper, lower) in [(0, 1), (1, 2), (0, 1)] {
        if corners[lower].y < corners[upper].y {
            corners.swap(upper, lower);
        }
    }
    let [top, middle, bottom] = corners;
    let shape = Shape::new(corners);
    let mut command = heapless::Vec::new();

    if style.contains(Style::MEAN_COLOUR) {
        command.extend([mean_colour(corners)]);
    }
    let blocks = style & (Style::DEPTH | Style::TEXTURED | Style::UNSHADED);
    let kind = u16::from(SHADED_TRIANGLE ^ blocks.bits());
    let side = if area(corners) < 0 { LONG_EDGE_LEFT } else { 0 };
    let row = |corner: &Projected| halfwords(corner.y.cast_unsigned().into())[3] & 0x3FFF;
    command.extend([
        word([kind << 8 | side, row(bottom), row(middle), row(top)]),
        edge(middle, bottom, 0),
        edge(top, bottom, top.y & 3),
        edge(top, middle, top.y & 3),
    ]);

    if !style.contains(Style::UNSHADED) {
        let shade = |part: usize| shape.plane(corners.map(|corner| corner.shade[part]));
        command.extend(interleave([0, 1, 2, 3].map(shade)));
    }
    if style.contains(Style::TEXTURED) {
        let nearest_m = max(min(min(top.w_m, middle.w_m), bottom.w_m), NEAR_M);
        let scale = f32::from(to_integer::<i16>(nearest_m * TEXTURE_SCALE_PER_M));
        let plane = |part: usize| shape.plane(corners.map(|corner| corner.texture[part] * scale));
        command.extend(interleave([plane(0), plane(1), plane(2), [0; 4]]));
    }
    if style.contains(Style::DEPTH) {
        let [start, per_x, per_edge, per_y] = shape.plane(corners.map(|corner| corner.depth));
        command.extend([pair(start, per_x), pair(per_edge, per_y)]);
    }
    command
}

/// The command that sets the primitive colour. Three corners of one colour give exactly that.
fn mean_colour([a, b, c]: [&Projected; 3]) -> u64 {
    let mean = |part: usize| {
        let sum = to_integer::<u16>(a.shade[part] + b.shade[part] + c.shade[part]);
        (85 * sum + 255).to_be_bytes()[0]
    };
    u64::from_be_bytes([SET_PRIMITIVE_COLOUR, 0, 0, 0, mean(0), mean(1), mean(2), mean(3)])
}

/// An edge's x, `rise` quarter pixels above its upper end, and its slope.
fn edge(upper: &Projected, lower: &Projected, rise: i32) -> u64 {
    let slope = ((lower.x - upper.x) << 16).checked_div(lower.y - upper.y).unwrap_or(0);
    pair((upper.x << 14) - (slope >> 2) * rise, slope)
}

/// What all of a triangle's attributes share, in pixels.
struct Shape {
    /// The weights of the changes along the long and the upper edge in the change per x.
    per_x: [f32; 2],
    per_y: [f32; 2],
    per_height: f32,
    /// From the top of the first row of pixels to the top corner.
    rise: f32,
}

impl Shape {
    fn new(corners @ [top, middle, bottom]: [&Projected; 3]) -> Self {
        let per_area = 4.0 / area(corners) as f32;
        let weight = |quarters: i32| quarters as f32 * per_area;
        Self {
            per_x: [weight(middle.y - top.y), weight(top.y - bottom.y)],
            per_y: [weight(top.x - middle.x), weight(bottom.x - top.x)],
            per_height: 4.0 / (bottom.y - top.y) as f32,
            rise: (top.y & 3) as f32 / 4.0,
        }
    }

    /// An attribute where the long edge meets the top of the first row, and its change per x,
    /// per row along that edge, and per y; all 16.16.
    // Eight inlined copies would crowd the instruction cache.
    #[inline(never)]
    fn plane(&self, [top, middle, bottom]: [f32; 3]) -> [i32; 4] {
        let (long, upper) = (bottom - top, middle - top);
        let per_edge = long * self.per_height;
        let per_x = long * self.per_x[0] + upper * self.per_x[1];
        let per_y = long * self.per_y[0] + upper * self.per_y[1];
        [top - per_edge * self.rise, per_x, per_edge, per_y].map(|part| to_integer(part * 65_536.0))
    }
}

fn pair(high: i32, low: i32) -> u64 {
    u64::from(high.cast_unsigned()) << 32 | u64::from(low.cast_unsigned())
}

/// Four planes in the RDP's order, which parts whole numbers from fractions.
fn interleave(planes: [[i32; 4]; 4]) -> [u64; 8] {
    let gather = |term: usize, half: usize| {
        word(planes.map(|plane| halfwords(plane[term].cast_unsigned().into())[half]))
    };
    let (whole, fraction) = (|term| gather(term, 2), |term| gather(term, 3));
    [whole(0), whole(1), fraction(0), fraction(1), whole(2), whole(3), fraction(2), fraction(3)]
}
