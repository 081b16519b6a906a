//! Drawings as pixels, and pixels as texels.

use std::ops::Range;
use std::path::Path;

use miette::{Result, miette};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};
use updraft_math::{Vec3, vec3};
use updraft_rdp::Format;

use crate::texture;

/// Drawings are painted this many times larger and then averaged, for even edges.
pub const SAMPLES: u8 = 4;
/// Sizes and offsets are stored in a byte each.
const LARGEST_DRAWING: u32 = 248;

/// Red, green, blue and alpha; the colour is not multiplied by the alpha.
pub type Pixel = [u8; 4];

/// Pixels around an origin: the pen of a glyph, or the middle of a drawing.
pub struct Image {
    origin: [i32; 2],
    width: i32,
    pixels: Vec<Pixel>,
}

/// Columns and rows, counted from an image's origin.
#[derive(Clone, Default)]
pub struct Area {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Image {
    /// Paints an SVG file at its own size.
    pub fn from_svg(path: &Path) -> Result<Self> {
        let name = path.display();
        let bytes = std::fs::read(path).map_err(|cause| miette!("cannot read {name}: {cause}"))?;
        let tree = Tree::from_data(&bytes, &Options::default(), &Resolvers::default())
            .map_err(|cause| miette!("{name} is not valid SVG: {cause}"))?;
        let size = tree.size().to_int_size();
        let size = [size.width(), size.height()];
        if size.iter().any(|&pixels| pixels > LARGEST_DRAWING) {
            return Err(miette!("{name} is too large: keep it to {LARGEST_DRAWING} pixels a side"));
        }
        let image = Self::paint(size, size.map(|pixels| pixels.cast_signed() / 2), |pixmap| {
            let enlarge = Transform::from_scale(SAMPLES.into(), SAMPLES.into());
            resvg::render(&tree, enlarge, &mut pixmap.as_mut());
        });
        if image.inked(image.area().rows).rows.is_empty() {
            return Err(miette!("{name} shows nothing: draw inside its viewBox"));
        }
        Ok(image)
    }

    /// What `painter` paints on a pixmap [`SAMPLES`] times the size.
    pub fn paint(size: [u32; 2], origin: [i32; 2], painter: impl FnOnce(&mut Pixmap)) -> Self {
        let samples = u32::from(SAMPLES);
        let [width, height] = size;
        let mut pixmap = Pixmap::new(width * samples, height * samples).expect("it has a size");
        painter(&mut pixmap);
        let average = |index: u32| {
            let (left, top) = (index % width * samples, index / width * samples);
            let mut sums = [0; 4];
            for sample in 0..samples * samples {
                let it = pixmap.pixel(left + sample % samples, top + sample / samples);
                let parts = it.map_or([0; 4], |it| [it.red(), it.green(), it.blue(), it.alpha()]);
                sums = std::array::from_fn(|part| sums[part] + u32::from(parts[part]));
            }
            let [red, green, blue, alpha] = sums;
            let straight = |sum: u32| (sum * 255).checked_div(alpha).unwrap_or(0);
            [straight(red), straight(green), straight(blue), alpha / (samples * samples)]
                .map(|part| u8::try_from(part).unwrap_or(u8::MAX))
        };
        Self {
            origin,
            width: width.cast_signed(),
            pixels: (0..width * height).map(average).collect(),
        }
    }

    /// The whole image.
    pub fn area(&self) -> Area {
        let [left, top] = self.origin;
        let height = i32::try_from(self.pixels.len()).expect("an image is small") / self.width;
        Area { columns: -left..self.width - left, rows: -top..height - top }
    }

    /// A pixel; clear outside the image.
    pub fn at(&self, column: i32, row: i32) -> Pixel {
        let [x, y] = [column + self.origin[0], row + self.origin[1]];
        let index = usize::try_from(y * self.width + x).ok();
        let within = index.filter(|_| (0..self.width).contains(&x));
        within.and_then(|index| self.pixels.get(index)).copied().unwrap_or_default()
    }

    /// The least area that holds all that shows in these rows.
    pub fn inked(&self, rows: Range<i32>) -> Area {
        let shows = |column: i32, row: i32| shows(self.at(column, row));
        let all = self.area().columns;
        Area {
            columns: extent(all.clone().filter(|&x| rows.clone().any(|y| shows(x, y)))),
            rows: extent(rows.filter(|&y| all.clone().any(|x| shows(x, y)))),
        }
    }

    /// An area's pixels, row by row.
    pub fn rows(&self, area: &Area) -> Vec<Vec<Pixel>> {
        let row = |y| area.columns.clone().map(|x| self.at(x, y)).collect();
        area.rows.clone().map(row).collect()
    }
}

impl Area {
    /// Pixels across and down.
    pub fn size(&self) -> [usize; 2] {
        [self.columns.len(), self.rows.len()]
    }

    /// The top left corner.
    pub fn offset(&self) -> [i8; 2] {
        [self.columns.start, self.rows.start].map(|it| i8::try_from(it).expect("an image is small"))
    }
}

fn extent(mut rising: impl Iterator<Item = i32>) -> Range<i32> {
    rising.next().map_or(0..0, |first| first..rising.last().unwrap_or(first) + 1)
}

/// Whether a pixel shows at four bits of alpha.
pub fn shows(pixel: Pixel) -> bool {
    pixel[3] > 255 / 30
}

/// Rows of pixels as texels. `clear` is the colour that filtering finds beside the drawing.
pub fn encode(format: Format, rows: &[Vec<Pixel>], clear: Vec3) -> Vec<u8> {
    let size = [rows[0].len(), rows.len()].map(|it| u16::try_from(it).expect("an image is small"));
    texture::encode::encode(format, size, |column, row| {
        let pixel = rows[usize::from(row)][usize::from(column)];
        let [red, green, blue, alpha] = pixel.map(|part| f32::from(part) / 255.0);
        match format {
            Format::Intensity4 => (Vec3::ONE, alpha),
            _ => (if shows(pixel) { vec3(red, green, blue) } else { clear }, alpha),
        }
    })
}
