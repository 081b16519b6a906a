//! How far two sets of triangles differ, in terms that can be seen on the screen.

use super::decode::{Place, Triangle};

/// Differences that do not count: two of 255 shades, an eighth of a texel, and two steps of the
/// RDP's 18-bit depth. Beyond that, an error counts as the distance over which the reference's
/// attribute changes by as much.
const SHADE_SLACK: f64 = 2.0;
const TEXEL_SLACK: f64 = 0.125;
const DEPTH_SLACK: f64 = 2.0 / 262_144.0;

/// The greatest errors found, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    /// Triangles that the microcode drew.
    pub drawn: usize,
    /// Those whose corners the reference put on the same quarter pixels.
    pub twins: usize,
    /// Between the ends of edges that should meet.
    pub gap: f64,
    /// From a point that one covers to the nearest that the other does.
    pub edge: f64,
    /// Of an attribute in a twin.
    pub twin_attribute: f64,
    /// Of an attribute in any triangle, against the best match near the point.
    pub attribute: f64,
}

impl Errors {
    /// Adds one case.
    pub fn add(&mut self, microcode: &[Triangle], reference: &[Triangle]) {
        let mut later = reference;
        for triangle in microcode {
            self.drawn += 1;
            self.gap = self.gap.max(triangle.gap);
            let area = triangle.doubled_area();
            assert!(area.abs() < 1.0 || triangle.long_edge_is_left == (area > 0.0), "{triangle:?}");
            // Twins are sought only among the later triangles, which checks the order.
            if let Some(index) = later.iter().position(|other| are_within(triangle, other, 0.125)) {
                self.twins += 1;
                for place in triangle.covered() {
                    let error = attribute_error(triangle, &later[index], place);
                    self.twin_attribute = self.twin_attribute.max(error);
                }
                later = &later[index + 1..];
            }
        }
        for (these, those) in [(microcode, reference), (reference, microcode)] {
            for triangle in these.iter().filter(|triangle| !may_be_culled(triangle)) {
                for place in triangle.covered() {
                    let distances = those.iter().map(|other| other.distance_to(place));
                    self.edge = self.edge.max(least(distances.clone()));
                    let errors =
                        those.iter().zip(distances).filter(|(_, distance)| *distance < 2.0);
                    let error = least(errors.map(|(other, distance)| {
                        distance.max(attribute_error(triangle, other, place))
                    }));
                    self.attribute = self.attribute.max(error);
                }
            }
        }
    }
}

fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, f64::min)
}

/// Whether the corners of the two are that close, in any order.
fn are_within(a: &Triangle, b: &Triangle, pixels: f64) -> bool {
    let is_close = |a: &Place, b: &Place| (a[0] - b[0]).hypot(a[1] - b[1]) < pixels;
    let holds = |a: &Triangle, b: &Triangle| {
        a.corners.iter().all(|a| b.corners.iter().any(|b| is_close(a, b)))
    };
    holds(a, b) && holds(b, a)
}

/// Whether moving its corners by a quarter pixel could leave it no area or no pixel.
fn may_be_culled(triangle: &Triangle) -> bool {
    let [width, height] = [0, 1].map(|axis| {
        let [from, to] = triangle.scissor.map(|corner| corner[axis]);
        let values = triangle.corners.map(|corner| corner[axis]);
        let (low, high) =
            (least(values.into_iter()), -least(values.into_iter().map(|value| -value)));
        (high - low, high.min(to) - low.max(from))
    });
    triangle.doubled_area().abs() < 0.75 * width.0.hypot(height.0) || width.1.min(height.1) < 1.5
}

/// Each attribute at a place, and its slack. The colours come first, if they are wanted.
fn attributes(triangle: &Triangle, place: Place, with_colours: bool) -> Vec<(f64, f64)> {
    let sample = triangle.sample(place);
    let colours = [sample.shade, triangle.colour.map(|rgba| rgba.map(f64::from))];
    let shade = colours.into_iter().flatten().flatten().filter(|_| with_colours);
    let shade = shade.map(|value| (value, SHADE_SLACK));
    let texel = sample.texel.into_iter().flatten().map(|value| (value, TEXEL_SLACK));
    shade.chain(texel).chain(sample.depth.map(|value| (value, DEPTH_SLACK))).collect()
}

fn attribute_error(triangle: &Triangle, other: &Triangle, [x, y]: Place) -> f64 {
    const STEP: f64 = 1.0 / 64.0;
    // Shade is linear on the screen, so it depends on how a clipped polygon is cut into triangles,
    // and a corner exactly on a plane allows two ways. Texture and depth do not depend on it.
    let with_colours = are_within(triangle, other, 1.0);
    let found = attributes(triangle, [x, y], with_colours);
    let [expected, right, below] =
        [[x, y], [x + STEP, y], [x, y + STEP]].map(|place| attributes(other, place, with_colours));
    assert_eq!(found.len(), expected.len(), "the styles differ");
    let errors = (0..found.len()).map(|index| {
        let (value, slack) = expected[index];
        let per_pixel = (right[index].0 - value).hypot(below[index].0 - value) / STEP;
        let excess = (found[index].0 - value).abs() - slack;
        if excess <= 0.0 { 0.0 } else { excess / per_pixel }
    });
    errors.fold(0.0, |worst, error| if error <= worst { worst } else { error })
}
