//! One order for a chunk's triangles that is back to front from wherever they are seen.
//!
//! Land is drawn without testing depth. Back faces are culled, so one triangle can hide another
//! only where a ray meets the fronts of both, as over a crest; and two slopes that face the same
//! way hide each other in one order only. Where no order is right for every ray, the one chosen
//! is wrong for the fewest.

use updraft_math::Vec3;

/// A triangle that hides less than this of another may be drawn before it.
const NEGLIGIBLE: f32 = 1e-7;
/// The microcode works in batches, so triangles that share these last few vertices go together.
const RECENT_VERTICES: usize = 32;
/// Ground and cliffs are drawn in at most this many turns, of which the even ones are the ground's.
pub const TURNS: usize = 5;
/// Each turn costs a change of texture, so it must save this much hiding.
const TURN_WORTH: f32 = 0.02;

/// Anticlockwise from above.
pub type Face = [Vec3; 3];

/// The indices of `faces`, in the order to draw them.
pub fn back_to_front(faces: &[Face]) -> Vec<usize> {
    let hides: Vec<Vec<f32>> =
        faces.iter().map(|near| faces.iter().map(|far| hiding(near, far)).collect()).collect();
    let mut waiting: Vec<_> = (0..faces.len()).collect();
    let (mut order, mut vertices) = (Vec::new(), Vec::new());
    while !waiting.is_empty() {
        let recent = &vertices[vertices.len().saturating_sub(RECENT_VERTICES)..];
        let unshared = |face: usize| faces[face].into_iter().filter(|it| !recent.contains(it));
        let rank = |face: usize| {
            let harm: f32 = waiting.iter().map(|&other| hides[face][other]).sum();
            if harm < NEGLIGIBLE {
                return unshared(face).count() as f32 - 4.0;
            }
            harm / waiting.iter().map(|&other| hides[other][face]).fold(harm, |sum, it| sum + it)
        };
        let ranks = waiting.iter().map(|&face| rank(face)).enumerate();
        let best = ranks.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place);
        let face = waiting.remove(best);
        let added: Vec<_> = unshared(face).collect();
        vertices.extend(added);
        order.push(face);
    }
    order
}

/// The turn in which to draw each of `faces`, which are already back to front.
pub fn turns(faces: &[Face], is_cliff: &[bool]) -> Vec<usize> {
    let hides: Vec<Vec<f32>> =
        faces.iter().map(|near| faces.iter().map(|far| hiding(near, far)).collect()).collect();
    // What is wrongly hidden between one face in some turn and all the others.
    let harm = |turns: &[usize], face: usize, turn: usize| -> f32 {
        let others = turns.iter().enumerate();
        let wrong = |(other, &its): (usize, &usize)| match (turn, face) < (its, other) {
            true => hides[face][other],
            false => hides[other][face],
        };
        others.map(wrong).sum()
    };
    let plan = |(first, last): (usize, usize)| {
        let choices =
            |face: usize| (first..=last).filter(move |it| (it % 2 == 1) == is_cliff[face]);
        let spread = |face: usize| choices(face).nth(face * choices(face).count() / faces.len());
        let mut turns: Vec<_> = (0..faces.len()).filter_map(spread).collect();
        for face in (0..faces.len()).cycle().take(5 * faces.len()) {
            let harms = choices(face).map(|turn| (turn, harm(&turns, face, turn)));
            turns[face] = harms.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(first, |it| it.0);
        }
        let harms = turns.iter().enumerate().map(|(face, &turn)| harm(&turns, face, turn) / 2.0);
        let used = (0..TURNS).filter(|turn| turns.contains(turn)).count();
        (harms.sum::<f32>() + TURN_WORTH * used as f32, turns)
    };
    let spans = (0..2).flat_map(|first| (first + 1..TURNS).map(move |last| (first, last)));
    spans.map(plan).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
}

/// A measure of the rays that meet the front of `near` and then the front of `far`.
fn hiding(near: &Face, far: &Face) -> f32 {
    let [near_normal, far_normal] = [near, far].map(|&[a, b, c]| (b - a).cross(c - a));
    let is_behind = far.iter().any(|&it| (it - near[0]).dot(near_normal) < 0.0);
    if !is_behind || !near.iter().any(|&it| (it - far[0]).dot(far_normal) > 0.0) {
        return 0.0;
    }
    let samples = |&[a, b, c]: &Face| {
        let middle = (a + b + c) / 3.0;
        [middle, middle.lerp(a, 0.7), middle.lerp(b, 0.7), middle.lerp(c, 0.7)]
    };
    let rays = samples(near).into_iter().flat_map(|from| samples(far).map(|to| to - from));
    let measure = |ray: Vec3| {
        let [enters, meets] = [near_normal, far_normal].map(|it| (-ray.dot(it)).max(0.0));
        enters * meets / (ray.length_squared() + 1.0).powi(2)
    };
    // As a share of the nearer one's area, so that every level is judged alike.
    rays.map(measure).sum::<f32>() / (16.0 * near_normal.z)
}

#[cfg(test)]
mod tests {
    use updraft_math::vec3;

    use super::*;

    #[test]
    fn a_crest_follows_the_slopes_that_it_hides_from_either_side() {
        let heights_m = [0.0, 8.0, 0.0, 9.0, 0.0, 7.0, 0.0];
        let point = |at: usize, north_m| vec3(20.0 * at as f32, north_m, heights_m[at]);
        let faces: Vec<_> =
            (0..6).map(|at| [point(at, 0.0), point(at + 1, 0.0), point(at + 1, 20.0)]).collect();
        let order = back_to_front(&faces);
        let seen = |way: usize| order.iter().copied().filter(move |face| face % 2 == way);
        assert!(seen(0).eq([4, 2, 0]), "from the west: {order:?}");
        assert!(seen(1).eq([1, 3, 5]), "from the east: {order:?}");
    }

    #[test]
    fn ground_and_cliffs_take_as_many_turns_as_hide_each_other() {
        // Three ridges seen from the west, the farthest first. The middle one is a cliff.
        let slope = |east_m: f32| {
            [
                vec3(east_m, 0.0, 0.0),
                vec3(east_m + 20.0, 0.0, 40.0),
                vec3(east_m + 20.0, 60.0, 40.0),
            ]
        };
        let is_cliff = [false, true, false];
        assert_eq!(turns(&[80.0, 40.0, 0.0].map(slope), &is_cliff), [0, 1, 2]);
        // Side by side, they hide nothing.
        let row = [0.0, 60.0, 120.0].map(|north_m| slope(0.0).map(|it| it + Vec3::Y * north_m));
        assert_eq!(turns(&row, &is_cliff), [0, 1, 0]);
    }
}
