//! Cuts a full-colour drawing into strips that each fit texture memory.

use updraft_canvas::art::MOST_SHEET_BYTES;
use updraft_math::Vec3;
use updraft_rdp::Format;

use super::atlas::Packed;
use super::image::{Area, Image, Pixel, encode};

/// What filtering finds beside the drawing: a dark blue, like the outlines.
const CLEAR: Vec3 = Vec3::new(0.06, 0.13, 0.29);

/// Each strip, with its top left corner. A strip is only as wide as what shows in it.
pub fn strips(image: &Image) -> Vec<(Packed, [i8; 2])> {
    let mut rows = image.inked(image.area().rows).rows;
    let mut strips = Vec::new();
    while !rows.is_empty() {
        let cut = |last: i32| {
            let inked = image.inked(rows.start..last + 1).columns;
            let area = Area { columns: inked.start - 1..inked.end + 1, rows: rows.start..last + 1 };
            (Packed { texels: texels(&image.rows(&area)), size: area.size() }, area)
        };
        let fitting =
            rows.clone().map(cut).take_while(|(it, _)| it.texels.len() <= MOST_SHEET_BYTES);
        let (strip, area) = fitting.last().expect("one row always fits");
        rows.start = area.rows.end;
        strips.push((strip, area.offset()));
    }
    strips
}

/// All the colours, then all the alphas.
fn texels(rows: &[Vec<Pixel>]) -> Vec<u8> {
    [Format::Rgba16, Format::Intensity4].map(|format| encode(format, rows, CLEAR)).concat()
}
