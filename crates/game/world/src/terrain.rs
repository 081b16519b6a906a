//! A baked island as something to fly over and into.

use updraft_island::{
    Airfield, CELL_M, Crust, Island, MAP_CELLS, MAP_HALF_M, PROP_UNIT_M, SOLID_REACH_M, Solid,
    cut_rises_eastward,
};
use updraft_math::{Magnitude, Vec2, Vec3, to_integer, vec2, vec3};
use updraft_sim::ground::{Ground, GroundPoint, Surface};

const SEA: GroundPoint = GroundPoint { height_m: 0.0, normal: Vec3::Z, surface: Surface::Water };
const ICE: GroundPoint = GroundPoint { surface: Surface::Rough, ..SEA };

/// The surface of an island: the very triangles that are drawn near the camera.
#[derive(Clone, Copy, Debug)]
pub struct Terrain<'a> {
    island: Island<'a>,
    airfield: Airfield,
}

impl<'a> Terrain<'a> {
    /// The terrain of a baked island.
    pub fn new(island: Island<'a>) -> Self {
        Self { island, airfield: island.airfield() }
    }

    /// The baked island.
    pub fn island(&self) -> &Island<'a> {
        &self.island
    }

    /// The runway.
    pub fn airfield(&self) -> Airfield {
        self.airfield
    }

    /// The height of the land or the sea; cheaper than [`Ground::at`].
    pub fn height_m(&self, place_m: Vec2) -> f32 {
        self.land(place_m).map_or(0.0, |(height_m, _)| height_m)
    }

    /// Whether a ball overlaps a building or a landmark.
    pub fn is_obstructed(&self, centre_m: Vec3, radius_m: f32) -> bool {
        let east_m = |solid: &Solid| f32::from(solid.centre[0].get()) * PROP_UNIT_M;
        let reach_m = SOLID_REACH_M + radius_m;
        let solids = self.island.solids;
        let first = solids.partition_point(|solid| east_m(solid) < centre_m.x - reach_m);
        solids[first..]
            .iter()
            .take_while(|solid| east_m(solid) <= centre_m.x + reach_m)
            .any(|solid| overlaps(solid, centre_m, radius_m))
    }

    /// Whether land stands between an eye and a point. The point's own hillside does not count.
    pub fn hides(&self, eye_m: Vec3, point_m: Vec3) -> bool {
        const STAGES: u8 = 16;
        (1..STAGES - 1).any(|stage| {
            let at_m = eye_m.lerp(point_m, f32::from(stage) / f32::from(STAGES));
            at_m.z < self.height_m(at_m.truncate())
        })
    }

    /// The height and the slope of dry land.
    fn land(&self, place_m: Vec2) -> Option<(f32, Vec2)> {
        let cells = (place_m + MAP_HALF_M) * (1.0 / CELL_M);
        let on_map = |cells: f32| (0.0..MAP_CELLS as f32).contains(&cells);
        if !on_map(cells.x) || !on_map(cells.y) {
            return None;
        }
        let (column, row): (usize, usize) = (to_integer(cells.x), to_integer(cells.y));
        let within = cells - vec2(column as f32, row as f32);
        let corner = |east, north| self.island.height_m(column + east, row + north);
        // Each triangle has a right angle at one corner, and its legs give the two slopes.
        let (east, north) = if cut_rises_eastward(column, row) {
            if within.x > within.y { (1, 0) } else { (0, 1) }
        } else if within.x + within.y < 1.0 {
            (0, 0)
        } else {
            (1, 1)
        };
        let rise_m = vec2(corner(1, north) - corner(0, north), corner(east, 1) - corner(east, 0));
        let height_m = corner(east, north) + rise_m.dot(within - vec2(east as f32, north as f32));
        (height_m > 0.0).then_some((height_m, rise_m * (1.0 / CELL_M)))
    }
}

impl Ground for Terrain<'_> {
    fn at(&self, place_m: Vec2) -> GroundPoint {
        let is_under = |crusts: &[Crust]| !crusts.is_empty() && Crust::covers(crusts, place_m);
        let Some((height_m, slope)) = self.land(place_m) else {
            return if is_under(self.island.ice) { ICE } else { SEA };
        };
        let surface = match () {
            _ if self.airfield.contains(place_m) => Surface::Runway,
            _ if is_under(self.island.lava) => Surface::Lava,
            _ => Surface::Rough,
        };
        GroundPoint {
            height_m,
            normal: vec3(-slope.x, -slope.y, 1.0).direction_or(Vec3::Z),
            surface,
        }
    }

    fn height_m(&self, place_m: Vec2) -> f32 {
        Terrain::height_m(self, place_m)
    }
}

fn overlaps(solid: &Solid, centre_m: Vec3, radius_m: f32) -> bool {
    let offset_m = centre_m - Vec3::from(solid.centre.map(|at| f32::from(at.get()))) * PROP_UNIT_M;
    let half_m = Vec3::from(solid.half_size.map(|half| f32::from(half.get()))) * PROP_UNIT_M;
    if offset_m.z.abs() > half_m.z + radius_m {
        return false;
    }
    let forward = Vec2::from(solid.forward.map(|part| f32::from(part.get()))) * (1.0 / 16_384.0);
    let level_m = offset_m.truncate();
    let beyond_m = vec3(level_m.perp_dot(forward), level_m.dot(forward), offset_m.z).abs() - half_m;
    beyond_m.max(Vec3::ZERO).length_squared() < radius_m * radius_m
}
