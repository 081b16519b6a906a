//! Packs sprites into sheets that each fit texture memory.

use updraft_canvas::art::{MOST_SHEET_BYTES, Sprite};
use updraft_math::Vec3;
use updraft_rdp::Format;

use super::image::{Image, Pixel, encode};

/// A sheet's width is a whole number of words, and a texel's place must fit a byte.
const WIDTHS: std::ops::RangeInclusive<usize> = 16..=256;

/// A sheet's texels and size.
pub struct Packed {
    pub texels: Vec<u8>,
    pub size: [usize; 2],
}

/// The sheets so far.
#[derive(Default)]
pub struct Atlas {
    pub sheets: Vec<Packed>,
}

/// Where a run of sprites goes in one sheet.
struct Layout {
    size: [usize; 2],
    places: Vec<[usize; 2]>,
}

impl Atlas {
    /// Adds images in order, filling each new sheet with as many as fit.
    /// Each gets `clear_rows` above and below. Fails with the index of one that fits no sheet.
    pub fn add(&mut self, images: &[&Image], clear_rows: usize) -> Result<Vec<Sprite>, usize> {
        let areas: Vec<_> = images.iter().map(|image| image.inked(image.area().rows)).collect();
        let padded = |[across, down]: [usize; 2]| [across, down + 2 * clear_rows];
        let sizes: Vec<_> = areas.iter().map(|area| padded(area.size())).collect();
        let mut sprites = Vec::new();
        while sprites.len() < images.len() {
            let first = sprites.len();
            let layouts = (first..images.len()).map_while(|last| smallest(&sizes[first..=last]));
            let Layout { size, places } = layouts.last().ok_or(first)?;
            let mut rows = vec![vec![Pixel::default(); size[0]]; size[1]];
            for ((image, area), [left, top]) in images.iter().zip(&areas).skip(first).zip(places) {
                let top = top + clear_rows;
                for (row, pixels) in rows[top..].iter_mut().zip(image.rows(area)) {
                    row[left..][..pixels.len()].copy_from_slice(&pixels);
                }
                let byte = |number: usize| u8::try_from(number).expect("sheets are small and few");
                sprites.push(Sprite {
                    sheet: byte(self.sheets.len()),
                    texel: [left, top].map(byte),
                    size: area.size().map(byte),
                    offset: area.offset(),
                    advance: 0,
                });
            }
            self.sheets.push(Packed::grey(&rows));
        }
        Ok(sprites)
    }
}

impl Packed {
    /// Four bits of intensity and four of alpha. Clear texels are black, like an outline.
    pub fn grey(rows: &[Vec<Pixel>]) -> Self {
        let texels = encode(Format::IntensityAlpha8, rows, Vec3::ZERO);
        Self { texels, size: [rows[0].len(), rows.len()] }
    }
}

/// The layout with the fewest texels, if any fits.
fn smallest(sizes: &[[usize; 2]]) -> Option<Layout> {
    let texels = |layout: &Layout| layout.size[0] * layout.size[1];
    let layouts = WIDTHS.step_by(8).filter_map(|width| stack(sizes, width));
    layouts.min_by_key(texels).filter(|layout| texels(layout) <= MOST_SHEET_BYTES)
}

/// Drops each sprite, tallest first, where it comes to rest nearest the top.
fn stack(sizes: &[[usize; 2]], width: usize) -> Option<Layout> {
    let mut order: Vec<_> = sizes.iter().copied().enumerate().collect();
    order.sort_by_key(|&(_, [across, down])| std::cmp::Reverse((down, across)));
    // Each sprite brings the clear column on its left; the last column is kept for the right.
    let mut skyline = vec![0; width - 1];
    let mut places = vec![[0; 2]; sizes.len()];
    for (index, [across, down]) in order {
        let tops = skyline.windows(across + 1).map(|under| under.iter().copied().max());
        let (left, top) = tops.flatten().enumerate().min_by_key(|&(_, top)| top)?;
        skyline[left..=left + across].fill(top + down);
        places[index] = [left + 1, top];
    }
    let height = skyline.into_iter().max()?.max(1);
    (height < *WIDTHS.end()).then_some(Layout { size: [width, height], places })
}
