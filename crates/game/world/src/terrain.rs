//! A baked island as something to fly over. [`Terrain::space`] says what there is to fly into.

use updraft_island::life::Life;
use updraft_island::{Airfield, CELL_M, Crust, Island, MAP_CELLS, MAP_HALF_M, cut_rises_eastward};
use updraft_math::{Magnitude, Vec2, Vec3, to_integer, vec2, vec3};
use updraft_sim::ground::{Ground, GroundPoint, Surface};

use crate::structure::Structure;

const SEA: GroundPoint = GroundPoint { height_m: 0.0, normal: Vec3::Z, surface: Surface::Water };
const ICE: GroundPoint = GroundPoint { surface: Surface::Rough, ..SEA };

/// The surface of an island: the very triangles that are drawn near the camera.
#[derive(Clone, Copy, Debug)]
pub struct Terrain<'a> {
    island: Island<'a>,
    airfield: Airfield,
    structures: &'a [Structure],
}

impl<'a> Terrain<'a> {
    /// The terrain of a baked island.
    pub fn new(island: Island<'a>) -> Self {
        Self { island, airfield: island.airfield(), structures: &[] }
    }

    /// The same, with these structures in place of any others.
    pub fn among(self, structures: &'a [Structure]) -> Self {
        Self { structures, ..self }
    }

    /// The structures that it has been lent.
    pub fn structures(&self) -> &'a [Structure] {
        self.structures
    }

    /// The baked island.
    pub fn island(&self) -> &Island<'a> {
        &self.island
    }

    /// Its actors.
    pub fn life(&self) -> &Life<'a> {
        &self.island.life
    }

    /// The runway.
    pub fn airfield(&self) -> Airfield {
        self.airfield
    }

    /// The height of the land or the sea; cheaper than [`Ground::at`].
    pub fn height_m(&self, place_m: Vec2) -> f32 {
        self.land(place_m).map_or(0.0, |(height_m, _)| height_m)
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
