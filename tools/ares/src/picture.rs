//! Pictures of the window or the framebuffer.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use png::{BitDepth, ColorType, Transformations};

const DIFFERENT: [u8; 3] = [255, 0, 255];

/// Rows of red, green and blue.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Takes pixels row by row, from the top left.
    pub fn new(width: usize, pixels: Vec<[u8; 3]>) -> Self {
        Self { width, pixels }
    }

    /// The colour in a column and a row.
    pub fn pixel(&self, column: usize, row: usize) -> [u8; 3] {
        self.pixels[row * self.width + column]
    }

    /// How many pixels it has.
    pub fn area(&self) -> usize {
        self.pixels.len()
    }

    /// Whether it shows nothing at all.
    pub fn is_black(&self) -> bool {
        self.pixels.iter().all(|&pixel| pixel == [0; 3])
    }

    /// Reads a colour PNG file.
    pub fn load(path: &Path) -> Result<Self> {
        let load = || {
            let mut decoder =
                png::Decoder::new(BufReader::new(File::open(path).into_diagnostic()?));
            // An optimiser may have given it a palette.
            decoder.set_transformations(Transformations::normalize_to_color8());
            let mut reader = decoder.read_info().into_diagnostic()?;
            let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
            let frame = reader.next_frame(&mut bytes).into_diagnostic()?;
            let samples = frame.color_type.samples();
            ensure!(samples >= 3, "it is not in colour");
            let pixels = bytes.chunks(samples).map(|pixel| [pixel[0], pixel[1], pixel[2]]);
            Ok(Self::new(frame.width as usize, pixels.collect()))
        };
        load().wrap_err_with(|| format!("cannot read {}", path.display()))
    }

    /// Writes a PNG file, making its folder if need be.
    pub fn save(&self, path: &Path) -> Result<()> {
        let save = || {
            path.parent().map_or(Ok(()), fs::create_dir_all).into_diagnostic()?;
            let width = self.width.try_into().into_diagnostic()?;
            let height = (self.pixels.len() / self.width).try_into().into_diagnostic()?;
            let mut encoder =
                png::Encoder::new(File::create(path).into_diagnostic()?, width, height);
            encoder.set_color(ColorType::Rgb);
            encoder.set_depth(BitDepth::Eight);
            let mut writer = encoder.write_header().into_diagnostic()?;
            writer.write_image_data(self.pixels.as_flattened()).into_diagnostic()?;
            writer.finish().into_diagnostic()
        };
        save().wrap_err_with(|| format!("cannot write {}", path.display()))
    }

    /// How far it is from `other`, as two rasterisers may draw one scene: the greatest difference,
    /// from 0 to 255, in the mean of a channel over any square of this many pixels a side.
    /// `other` may have more rows.
    pub fn distance(&self, other: &Self, side: usize) -> usize {
        if self.width != other.width || self.pixels.len() > other.pixels.len() {
            return u8::MAX.into();
        }
        let across = self.width.div_ceil(side);
        let mut sums = vec![[0; 3]; across * (self.pixels.len() / self.width).div_ceil(side)];
        for (index, (ours, theirs)) in self.pixels.iter().zip(&other.pixels).enumerate() {
            let (row, column) = (index / self.width, index % self.width);
            for (channel, sum) in sums[row / side * across + column / side].iter_mut().enumerate() {
                *sum += isize::from(ours[channel]) - isize::from(theirs[channel]);
            }
        }
        sums.as_flattened().iter().map(|sum| sum.unsigned_abs()).max().unwrap_or(0) / (side * side)
    }

    /// How many pixels differ from `other`'s by more than `slack` in some channel, and this
    /// picture dimmed, with those in magenta.
    pub fn difference(&self, other: &Self, slack: u8) -> (usize, Self) {
        let comparable = self.width == other.width && self.pixels.len() == other.pixels.len();
        let mut count = 0;
        let marked = self.pixels.iter().enumerate().map(|(index, pixel)| {
            let is_near = |(ours, theirs): (&u8, u8)| ours.abs_diff(theirs) <= slack;
            if comparable && pixel.iter().zip(other.pixels[index]).all(is_near) {
                return pixel.map(|channel| channel / 4);
            }
            count += 1;
            DIFFERENT
        });
        let marked = Self::new(self.width, marked.collect());
        (count, marked)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ramp() -> Picture {
        Picture::new(3, (0..6).map(|index| [index * 40, 8, 255 - index]).collect())
    }

    #[test]
    fn a_picture_survives_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/ramp.png");
        ramp().save(&path).unwrap();
        assert!(Picture::load(&path).unwrap() == ramp());
    }

    #[test]
    fn distance_forgives_a_moved_edge_but_not_a_black_patch() {
        let grey = |levels: [u8; 8]| Picture::new(4, levels.map(|level| [level; 3]).into());
        let scene = grey([200, 40, 90, 90, 200, 40, 90, 90]);
        assert_eq!(scene.distance(&grey([40, 200, 90, 90, 40, 200, 90, 90]), 2), 0);
        assert_eq!(scene.distance(&grey([200, 40, 0, 0, 200, 40, 0, 0]), 2), 90);
        assert_eq!(scene.distance(&ramp(), 2), 255);
    }

    #[test]
    fn the_smallest_change_is_counted_and_marked() {
        let mut changed = ramp();
        changed.pixels[4][1] += 1;
        let (count, marked) = changed.difference(&ramp(), 0);
        assert_eq!(changed.difference(&ramp(), 1).0, 0);
        assert_eq!((count, marked.pixels[4], marked.pixels[0]), (1, DIFFERENT, [0, 2, 63]));
        assert_eq!(ramp().difference(&Picture { width: 2, ..ramp() }, 0).0, 6);
    }
}
