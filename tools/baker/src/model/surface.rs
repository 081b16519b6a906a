//! Shapes with one face: cloth, discs and streaks of air.

use std::f32::consts::{PI, TAU};

use updraft_math::{Magnitude, Vec3, lerp, sin_cos, sqrt, vec3};

use super::mesh::{Corner, Face, fan};
use super::shape::{circle, skin};

/// Cloth over ribs that are all as long as the shortest. It faces up if the ribs follow each
/// other along x and run along y.
pub fn sheet(ribs: &[Vec<Vec3>], colours: &[Vec3]) -> Vec<Face> {
    let points = ribs.iter().map(Vec::len).min().unwrap_or(0);
    let at = |rib: usize, point: usize| ribs[rib.min(ribs.len() - 1)][point.min(points - 1)];
    let mut faces = Vec::new();
    for (band, &colour) in (1..ribs.len()).zip(colours.iter().cycle()) {
        let corner = |(rib, point): (usize, usize)| {
            let across = at(rib + 1, point) - at(rib.saturating_sub(1), point);
            let along = at(rib, point + 1) - at(rib, point.saturating_sub(1));
            Corner::new(at(rib, point), across.cross(along).direction_or(Vec3::Z), colour)
        };
        for far in 1..points {
            let outline = [(band - 1, far - 1), (band, far - 1), (band, far), (band - 1, far)];
            faces.extend(fan(&outline.map(corner)));
        }
    }
    faces
}

/// Bands between circles of `[radius, opacity]`, from the middle out, facing up.
pub fn disc(sides: usize, rings: &[[f32; 2]], colours: &[Vec3]) -> Vec<Face> {
    let ring = |&[radius_m, opacity]: &[f32; 2]| -> Vec<_> {
        let corner = |(sine, cosine): (f32, f32)| Corner {
            opacity,
            ..Corner::new(vec3(cosine, -sine, 0.0) * radius_m, Vec3::Z, Vec3::ONE)
        };
        circle(sides).map(corner).collect()
    };
    skin(&rings.iter().map(ring).collect::<Vec<_>>(), colours)
}

/// An upright ribbon that winds round z, and fades towards its ends and its lower edge.
pub fn streak(strand: [f32; 7], segments: usize, colour: Vec3) -> Vec<Face> {
    let [start_turns, turns, first_radius_m, last_radius_m, foot_m, top_m, width_m] = strand;
    let edges = |step: usize| {
        let share = step as f32 / segments as f32;
        let fullness = sqrt(sin_cos(PI * share).0.max(0.0));
        let (sine, cosine) = sin_cos(TAU * (start_turns + turns * share));
        let radius_m = lerp(first_radius_m, last_radius_m, share);
        let upper_m = vec3(cosine * radius_m, sine * radius_m, lerp(foot_m, top_m, share));
        [(upper_m, fullness), (upper_m - Vec3::Z * (width_m * fullness), 0.15 * fullness)]
            .map(|(at_m, opacity)| Corner { opacity, ..Corner::new(at_m, Vec3::Z, colour) })
    };
    let segment = |step: usize| {
        let ([upper, lower], [next_upper, next_lower]) = (edges(step), edges(step + 1));
        fan(&[upper, lower, next_lower, next_upper]).collect::<Vec<_>>()
    };
    (0..segments).flat_map(segment).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sheets_and_discs_face_up() {
        let rib = |x| vec![vec3(x, 0.0, 0.0), vec3(x, 1.0, 0.1), vec3(x, 2.0, 0.0)];
        let cloth = sheet(&[rib(0.0), rib(1.0)[..2].to_vec(), rib(2.0)], &[Vec3::ONE]);
        let deck = disc(6, &[[0.0, 1.0], [1.0, 1.0], [2.0, 0.0]], &[Vec3::ONE]);
        assert_eq!((cloth.len(), deck.len()), (4, 18));
        for [a, b, c] in cloth.into_iter().chain(deck) {
            assert!((b.position_m - a.position_m).cross(c.position_m - a.position_m).z > 0.0);
            assert!(a.normal.z > 0.9);
        }
    }
}
