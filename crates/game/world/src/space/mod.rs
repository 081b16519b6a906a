//! The one query for all that collides: the land and the sea, pads, buildings, structures and caves.
//!
//! ```
//! # use updraft_math::vec3;
//! # use updraft_world::space::{Layers, Sweep};
//! # use updraft_world::step::STEP_S;
//! # use updraft_world::structure::Structure;
//! # fn example(terrain: updraft_world::terrain::Terrain) {
//! let wall = [Structure::still(vec3(0.0, 50.0, 900.0), vec3(20.0, 0.0, 20.0))];
//! let terrain = terrain.among(&wall);
//! let dash = Sweep::ball(vec3(0.0, 0.0, 900.0), vec3(0.0, 96.0, 900.0), 2.0).lasting(STEP_S);
//! let hit = terrain.space().sweep(&dash, Layers::all()).unwrap();
//! assert_eq!((hit.share, hit.normal), (0.5, vec3(0.0, -1.0, 0.0)));
//! # }
//! ```

mod buildings;
mod clearing;
mod convex;
mod land;
mod rock;
mod sweep;
mod triangle;

use updraft_formats::task::Deck;
use updraft_math::{Vec3, min};
use updraft_sim::ground::Surface;

use self::buildings::Near;
pub use self::clearing::Clearing;
use self::convex::{Contact, TOUCHING_M};
pub use self::sweep::{Hit, Layers, Obstacle, Sweep};
use crate::structure::Structure;
use crate::terrain::Terrain;

/// No ceiling is looked for further up than this.
const SKY_M: f32 = 2048.0;
/// The last share of a line of sight is the hillside that the thing itself stands on.
const OWN_HILLSIDE_SHARE: f32 = 0.125;

/// All that there is to hit. [`Terrain::space`] gives one.
#[derive(Clone, Copy, Debug)]
pub struct Space<'a> {
    terrain: &'a Terrain<'a>,
    pads: &'a [Deck],
    clearing: &'a Clearing,
}

impl<'a> Terrain<'a> {
    /// The island and its structures, as something to hit.
    pub fn space(&'a self) -> Space<'a> {
        Space { terrain: self, pads: &[], clearing: &Clearing::NONE }
    }
}

impl<'a> Space<'a> {
    /// With a task's pads too.
    pub fn with_pads(self, pads: &'a [Deck]) -> Self {
        Self { pads, ..self }
    }

    /// The same answers, sooner for whatever stays inside `clearing`.
    pub fn knowing(self, clearing: &'a Clearing) -> Self {
        Self { clearing, ..self }
    }

    /// The first thing in `layers` that a move meets, however long the move is. One that starts
    /// inside something meets it at once.
    #[inline]
    pub fn sweep(&self, sweep: &Sweep, mut layers: Layers) -> Option<Hit> {
        // Most moves are through open air, and end here without leaving the caller's code.
        if self.terrain.structures().is_empty() {
            layers -= Layers::STRUCTURES;
        }
        let is_in_clearing = |at_m| self.clearing.holds(at_m, sweep.reach_m());
        if layers.contains(Layers::BUILDINGS)
            && is_in_clearing(sweep.from_m)
            && is_in_clearing(sweep.to_m)
        {
            layers -= Layers::BUILDINGS;
        }
        if layers.is_empty() || self.is_plainly_clear(sweep, layers) {
            return None;
        }
        self.search(sweep, layers)
    }

    /// What is straight below a point: at the least, the sea.
    pub fn below(&self, point_m: Vec3) -> Hit {
        let drop = Sweep::point(point_m, point_m.with_z(min(point_m.z, -1.0)));
        self.sweep(&drop, Layers::all()).expect("the sea is under everything")
    }

    /// What is straight above a point, unless that is the sky.
    pub fn above(&self, point_m: Vec3) -> Option<Hit> {
        self.sweep(&Sweep::point(point_m, point_m + Vec3::Z * SKY_M), Layers::SOLIDS)
    }

    /// Whether a ball overlaps a building, a structure or the rock of a cave.
    pub fn is_obstructed(&self, centre_m: Vec3, radius_m: f32) -> bool {
        self.is_among_buildings(centre_m, radius_m)
            || self.terrain.structures().iter().any(|it| it.overlaps(centre_m, radius_m))
            || self.terrain.is_near_cave(centre_m, radius_m) && self.is_in_rock(centre_m, radius_m)
    }

    #[cold]
    fn is_in_rock(&self, centre_m: Vec3, radius_m: f32) -> bool {
        let mut is_furnished = false;
        self.terrain.visit_furniture(centre_m - radius_m, centre_m + radius_m, &mut |piece| {
            is_furnished |= piece.overlaps(centre_m, radius_m);
        });
        is_furnished
            || self.off_rock_m(centre_m, radius_m).length_squared() < radius_m * radius_m
            || self.terrain.vault(centre_m).is_some_and(|vault| !vault.is_open_at(centre_m))
    }

    /// From the nearest rock of a cave to a point, or straight up by `within_m` if none is so near.
    pub fn off_rock_m(&self, point_m: Vec3, within_m: f32) -> Vec3 {
        rock::offset_m(self.terrain, point_m, within_m)
    }

    /// Whether a ball overlaps a building.
    pub fn is_among_buildings(&self, centre_m: Vec3, radius_m: f32) -> bool {
        !self.clearing.holds(centre_m, radius_m)
            && buildings::overlap(self.terrain.island().solids, centre_m, radius_m)
    }

    /// Whether land, rock or a structure stands between an eye and a point. The point's own hillside does
    /// not count, and nor do buildings, whose boxes are fuller than they look.
    pub fn hides(&self, eye_m: Vec3, point_m: Vec3) -> bool {
        let short_m = point_m.lerp(eye_m, OWN_HILLSIDE_SHARE);
        self.sweep(&Sweep::point(eye_m, short_m), Layers::LAND).is_some()
            || self
                .sweep(&Sweep::point(eye_m, point_m), Layers::STRUCTURES | Layers::CAVES)
                .is_some()
    }

    /// Whether nothing is even near a move. It is kept small, since a step is short of cache.
    #[inline(never)]
    fn is_plainly_clear(&self, sweep: &Sweep, layers: Layers) -> bool {
        let lowest_m = min(sweep.from_m.z, sweep.to_m.z) - sweep.radius_m;
        let is_over_pads = || self.pads.iter().all(|pad| pad.centre_m.z + TOUCHING_M < lowest_m);
        let is_near_cave = || {
            let reach_m = (sweep.to_m - sweep.from_m).abs().element_sum() + sweep.reach_m();
            self.terrain.is_near_cave(sweep.from_m, reach_m)
        };
        !layers.contains(Layers::STRUCTURES)
            && (!layers.intersects(Layers::CAVES | Layers::FURNITURE) || !is_near_cave())
            && (!layers.contains(Layers::PADS) || is_over_pads())
            && (!layers.contains(Layers::LAND) || land::is_well_above(self.terrain, sweep))
            && (!layers.contains(Layers::BUILDINGS) || self.buildings_near(sweep).next().is_none())
    }

    fn buildings_near(&self, sweep: &Sweep) -> Near<'a> {
        Near::new(self.terrain.island().solids, [sweep.from_m, sweep.to_m], sweep.reach_m())
    }

    #[cold]
    fn search(&self, sweep: &Sweep, layers: Layers) -> Option<Hit> {
        let mut first = (Contact::NEVER, Obstacle::Land);
        let mut meet = |contact: Contact, obstacle| {
            if contact.share < first.0.share {
                first = (contact, obstacle);
            }
        };
        if layers.contains(Layers::PADS) {
            for (index, pad) in self.pads.iter().enumerate() {
                meet(convex::with_pad(pad, sweep), Obstacle::Pad(index));
            }
        }
        if layers.contains(Layers::LAND) && !land::is_well_above(self.terrain, sweep) {
            meet(land::contact(self.terrain, sweep), Obstacle::Land);
        }
        if layers.contains(Layers::BUILDINGS) {
            let solids = self.terrain.island().solids;
            for index in self.buildings_near(sweep) {
                let building = Structure::of_building(&solids[index]);
                let contact = convex::with_box(&building, sweep, sweep.reach_m());
                meet(contact, Obstacle::Building(index));
            }
        }
        if layers.contains(Layers::STRUCTURES) {
            for (index, structure) in self.terrain.structures().iter().enumerate() {
                let is_ground = structure.was_under(sweep.from_m.z, sweep.duration_s);
                let radius_m = if is_ground { sweep.radius_m } else { sweep.reach_m() };
                meet(convex::with_box(structure, sweep, radius_m), Obstacle::Structure(index));
            }
        }
        if layers.contains(Layers::CAVES) {
            let (contact, surface) = rock::contact(self.terrain, sweep);
            meet(contact, Obstacle::Cave(surface));
        }
        if layers.contains(Layers::FURNITURE) {
            let (from_m, to_m, reach_m) = (sweep.from_m, sweep.to_m, sweep.reach_m());
            let (low_m, high_m) = (from_m.min(to_m) - reach_m, from_m.max(to_m) + reach_m);
            self.terrain.visit_furniture(low_m, high_m, &mut |piece| {
                meet(convex::with_box(piece, sweep, reach_m), Obstacle::Cave(Surface::Rough));
            });
        }
        let (contact, obstacle) = first;
        contact.happens().then(|| self.hit(sweep, contact, obstacle))
    }

    fn hit(&self, sweep: &Sweep, Contact { share, normal }: Contact, obstacle: Obstacle) -> Hit {
        let place_m = sweep.at_m(share);
        let (surface, velocity_mps) = match obstacle {
            Obstacle::Land => {
                let touched_m = place_m - normal * sweep.radius_m;
                (self.terrain.ground_for(touched_m).surface, Vec3::ZERO)
            }
            Obstacle::Pad(_) => (Surface::Runway, Vec3::ZERO),
            Obstacle::Building(_) => (Surface::Rough, Vec3::ZERO),
            Obstacle::Cave(surface) => (surface, Vec3::ZERO),
            Obstacle::Structure(index) => {
                let structure = &self.terrain.structures()[index];
                (structure.surface, structure.velocity_mps)
            }
        };
        Hit { share, place_m, normal, obstacle, surface, velocity_mps }
    }
}
