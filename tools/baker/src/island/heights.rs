//! Land whose heights are drawn as a greyscale picture.

use std::hash::{Hash, Hasher};

use image::imageops::{self, FilterType};
use image::{ImageBuffer, ImageFormat, ImageReader, Limits, Luma};
use miette::Result;
use updraft_island::MAP_CELLS;
use updraft_math::{Magnitude, Vec2, round_to_integer, vec2};

use super::recipe::Heights;
use crate::grid::Grid;
use crate::source::Source;

/// Twice as fine as the land, since the shore is painted from it too.
const CELLS: usize = 2 * MAP_CELLS;
const MOST_PIXELS_ACROSS: u32 = 8192;
/// A pixel whose channels differ by more than this, out of 65,535, is not grey.
const GREY_SPREAD: u16 = 6000;
/// Stands for the nearest shore until one has been found.
const NOWHERE_M: Vec2 = vec2(1e5, 1e5);

type Greys = ImageBuffer<Luma<f32>, Vec<f32>>;

/// A picture, laid over the map.
pub struct Drawing {
    /// Negative at sea.
    pub heights_m: Grid<f32>,
    /// The distance from the shore, which is also negative at sea.
    pub inland_m: Grid<f32>,
}

impl Drawing {
    /// Reads the picture, whose path counts from the recipe's folder.
    pub fn read(source: &Source, table: &Heights) -> Result<Self> {
        let path = source.path().with_file_name(table.picture.get_ref().replace('\\', "/"));
        let complain =
            |why| source.error(table.picture.span(), format!("{}: {why}", path.display()));
        let greys = greys(&path).map_err(complain)?;

        // A cell for each pixel, in the middle of the map, with the top to the north.
        let cell_m = Grid::<f32>::spacing_for_m(CELLS);
        let size = vec2(greys.width() as f32, greys.height() as f32);
        let size = (size * table.width_m.0 / cell_m / size.max_element()).round().max(Vec2::ONE);
        let [across, down] = size.to_array().map(round_to_integer);
        let greys = imageops::resize(&greys, across, down, FilterType::Triangle);
        let sea = table.sea_percent.0 / 100.0;
        let heights_m = Grid::sample(CELLS, |place_m| {
            let pixel = vec2(place_m.x, -place_m.y) / cell_m + (size - 1.0) / 2.0;
            let grey = imageops::interpolate_bilinear(&greys, pixel.x, pixel.y);
            (grey.map_or(0.0, |it| it.0[0]) - sea) / (1.0 - sea) * table.top_m.0
        });
        if !heights_m.samples().iter().any(|&height_m| height_m > 0.0) {
            return Err(complain(
                "it is all sea: draw the land brighter than `sea_percent`".into(),
            ));
        }
        Ok(Self { inland_m: inland_m(&heights_m), heights_m })
    }
}

impl Hash for Drawing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.heights_m.samples().iter().for_each(|height_m| height_m.to_bits().hash(state));
    }
}

/// From 0 for black to 1 for white. What is transparent counts as black.
fn greys(path: &std::path::Path) -> Result<Greys, String> {
    let reader = ImageReader::open(path).and_then(ImageReader::with_guessed_format);
    let mut reader = reader.map_err(|cause| format!("cannot read it: {cause}"))?;
    if reader.format() != Some(ImageFormat::Png) {
        return Err("it is not a PNG file: export it as one".into());
    }
    let mut limits = Limits::default();
    limits.max_image_width = Some(MOST_PIXELS_ACROSS);
    limits.max_image_height = Some(MOST_PIXELS_ACROSS);
    reader.limits(limits);
    let picture = reader.decode().map_err(|cause| match cause {
        image::ImageError::Limits(_) => {
            format!("it is over {MOST_PIXELS_ACROSS} pixels across, and {CELLS} are enough")
        }
        cause => format!("it is not a whole PNG file: {cause}"),
    })?;
    let picture = picture.into_rgba16();
    let is_coloured = |&&image::Rgba([red, green, blue, alpha]): &&image::Rgba<u16>| {
        alpha > 0 && red.abs_diff(green).max(green.abs_diff(blue)) > GREY_SPREAD
    };
    if picture.pixels().filter(is_coloured).count() > picture.pixels().len() / 100 {
        return Err("it is in colour: draw the sea black and the summits white".into());
    }
    Ok(Greys::from_fn(picture.width(), picture.height(), |column, row| {
        let [_, green, _, alpha] = picture[(column, row)].0.map(|it| f32::from(it) / 65_535.0);
        Luma([green * alpha])
    }))
}

/// Each point takes over its neighbours' nearest piece of shore, in a sweep from either corner.
fn inland_m(heights_m: &Grid<f32>) -> Grid<f32> {
    let cell_m = heights_m.spacing_m();
    let mut shores_m = Grid::sample(CELLS, |place_m| {
        let here_m = heights_m.at(place_m);
        let crossing = |way: Vec2| {
            let there_m = heights_m.at(place_m + way * cell_m);
            let is_shore = (here_m > 0.0) != (there_m > 0.0);
            is_shore.then(|| place_m + way * cell_m * here_m / (here_m - there_m))
        };
        [Vec2::X, Vec2::Y].into_iter().find_map(crossing).unwrap_or(NOWHERE_M)
    });
    let points = || (1..CELLS).flat_map(|row| (1..CELLS).map(move |column| [column, row]));
    for point @ [column, row] in points().chain(points().rev()).chain(points()) {
        let place_m = shores_m.place_m(point);
        let neighbours =
            (row - 1..=row + 1).flat_map(|row| (column - 1..=column + 1).map(move |it| [it, row]));
        shores_m[point] = neighbours.map(|it| shores_m[it]).fold(NOWHERE_M, |best_m, it| {
            if it.distance_squared(place_m) < best_m.distance_squared(place_m) {
                it
            } else {
                best_m
            }
        });
    }
    Grid::sample(CELLS, |place_m| {
        let inner = shores_m.nearest(place_m).map(|it| it.clamp(1, CELLS - 1));
        let distance_m = (shores_m[inner] - place_m).magnitude();
        if heights_m.at(place_m) > 0.0 { distance_m } else { -distance_m }
    })
}
