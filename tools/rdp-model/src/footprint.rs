//! Walks a primitive's edges against the scissor, as the RDP does: four times a row.

use crate::command::{Command, Operation, signed_bits};
use crate::state::Scissor;

/// Positions across have 16 bits of fraction.
const PIXEL: i64 = 1 << 16;
const QUARTER: i64 = PIXEL / 4;

/// The work that one primitive makes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint {
    /// Rows in which it touches a pixel.
    pub spans: u32,
    /// Those that it touches, however little: each takes a turn in the pipeline.
    pub pixels: u32,
    /// Rows above the scissor, which are stepped over.
    pub skipped_rows: u32,
    /// Whether it holds the top-left sample of any pixel, and so shows in every mode.
    pub covers_a_pixel: bool,
}

impl Footprint {
    /// `is_inclusive` is for fill and copy modes, which draw a rectangle's far edges too.
    pub fn of(command: &Command, scissor: Scissor, is_inclusive: bool) -> Self {
        if command.operation == Operation::Triangle {
            return triangle(command, scissor);
        }
        let [right, bottom, left, top] = command.corners().map(i64::from);
        let far = |edge: i64| if is_inclusive { (edge | 3) + 1 } else { edge };
        walk(top, far(bottom), scissor, |_| [left * QUARTER, far(right) * QUARTER])
    }
}

fn triangle(command: &Command, scissor: Scissor) -> Footprint {
    let [bottom, middle, top] = [32, 16, 0].map(|lowest| signed_bits(command.words[0], lowest, 14));
    let is_major_left = command.field(55, 1) == 1;
    let edge = |word: usize, quarters: i64| {
        let word = command.words[word];
        signed_bits(word, 32, 28) + quarters * (signed_bits(word, 0, 30) >> 2)
    };
    // The two edges from the top corner are given at the start of its row.
    let origin = top & !3;
    walk(top, bottom, scissor, |y| {
        let major = edge(2, y - origin);
        let minor = if y < middle { edge(3, y - origin) } else { edge(1, y - middle) };
        if is_major_left { [major, minor] } else { [minor, major] }
    })
}

/// `edges` gives the left and the right at each quarter row from `top` to before `bottom`.
fn walk(top: i64, bottom: i64, scissor: Scissor, edges: impl Fn(i64) -> [i64; 2]) -> Footprint {
    let (first, end) = (top.max(scissor.top.into()), bottom.min(scissor.bottom.into()));
    let [least, most] = [scissor.left, scissor.right].map(|edge| i64::from(edge) * QUARTER);
    let count = |number: i64| u32::try_from(number).unwrap_or(0);
    let ceiling = |x: i64| (x + PIXEL - 1) / PIXEL;
    let skipped_rows = count((first.min(bottom) >> 2) - (top >> 2));
    let mut footprint = Footprint { skipped_rows, ..Footprint::default() };
    for row in first >> 2..(end + 3) >> 2 {
        let mut span: Option<[i64; 2]> = None;
        for y in (row * 4).max(first)..(row * 4 + 4).min(end) {
            let [left, right] = edges(y);
            let (left, right) = (left.max(least), right.min(most));
            if left <= right && left < most && right > least {
                footprint.covers_a_pixel |= y % 4 == 0 && ceiling(left) < ceiling(right);
                span = Some(span.map_or([left, right], |[a, b]| [a.min(left), b.max(right)]));
            }
        }
        if let Some([left, right]) = span {
            footprint.spans += 1;
            footprint.pixels += count(ceiling(right) - left / PIXEL).max(1);
        }
    }
    footprint
}
