//! Buildings and landmarks: where they stand, and what a craft can hit.

use std::path::Path;

use miette::Result;
use updraft_formats::island::{FixtureKind, PROP_UNIT_M, SOLID_REACH_M, Solid};
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, atan2, attitude, round_to_integer, to_integer};

use super::bridge;
use super::fixtures::Fixtures;
use super::land::Land;
use super::recipe::{Recipe, Road};
use crate::line::depth_inside;
use crate::model::mesh::Corner;
use crate::model::{Livery, Model, Piece};
use crate::noise::chance;
use crate::source::Source;

/// From a road's middle to the middles of the houses on it.
const SETBACK_M: f32 = 15.0;
/// Between the middles of neighbouring houses.
const HOUSE_SPACING_M: f32 = 23.0;

/// An upright box.
#[derive(Clone, Copy)]
pub struct Block {
    pub centre_m: Vec3,
    pub half_size_m: Vec3,
    pub forward: Vec2,
}

impl Block {
    /// How far a place on the map is outside the box; negative inside.
    pub fn distance_m(&self, place_m: Vec2) -> f32 {
        let offset_m = place_m - self.centre_m.truncate();
        let local_m = Vec2::new(offset_m.perp_dot(self.forward), offset_m.dot(self.forward));
        (local_m.abs() - self.half_size_m.truncate()).max_element()
    }

    pub fn reach_m(&self) -> f32 {
        self.half_size_m.truncate().magnitude()
    }
}

/// Everything built on the island, in world axes.
#[derive(Default)]
pub struct Props {
    pub pieces: Vec<Piece>,
    pub blocks: Vec<Block>,
    /// Paving to paint.
    pub yards: Vec<Block>,
}

/// Where a model stands.
#[derive(Clone, Copy)]
pub struct Site {
    origin_m: Vec3,
    rotation: Mat3,
}

impl Site {
    pub fn new(origin_m: Vec3, heading_rad: f32) -> Self {
        Self { origin_m, rotation: attitude(heading_rad, 0.0, 0.0) }
    }

    fn locate(&self, local_m: Vec3) -> Vec3 {
        self.origin_m + self.rotation * local_m
    }

    fn block(&self, from_m: Vec3, to_m: Vec3) -> Block {
        Block {
            centre_m: self.locate(from_m.midpoint(to_m)),
            half_size_m: (to_m - from_m).abs() / 2.0,
            forward: self.rotation.y_axis.truncate(),
        }
    }
}

impl Props {
    /// Builds the recipe's landmarks and bridges from the models in `folder`.
    pub fn new(
        source: &Source,
        recipe: &Recipe,
        folder: &Path,
        land: &Land,
        fixtures: &mut Fixtures,
    ) -> Result<Self> {
        let mut props = Self::default();
        for landmark in &recipe.landmark.0 {
            let path = folder.join(format!("{}.toml", landmark.model.get_ref()));
            if !path.is_file() {
                let message = format!("there is no {}", path.display());
                return Err(source.error(landmark.model.span(), message));
            }
            let model = Model::read(&path)?;
            let heading_rad = landmark.heading_deg.0.to_radians();
            let site = Site::new(land.surface_m(landmark.at_m.get()), heading_rad);
            props.place(model.pieces(Livery::WHITE), site);
            props.yards.extend(model.yard.map(|[from, to]| site.block(from.get(), to.get())));
            for (kind, mount) in
                [(FixtureKind::Sails, model.sails), (FixtureKind::Windsock, model.windsock)]
            {
                if let Some(mount) = mount {
                    fixtures.add(kind, site.locate(mount.get()), heading_rad, 0.0);
                }
            }
            if props.blocks.iter().any(|block| block.reach_m() > SOLID_REACH_M) {
                let message = format!("a solid part reaches over {SOLID_REACH_M} m: split it");
                return Err(source.error(landmark.model.span(), message));
            }
        }
        for spanned in &recipe.bridge.0 {
            let (pieces, site) = bridge::build(spanned.get_ref())
                .map_err(|why| source.error(spanned.span(), why))?;
            props.place(pieces, site);
        }
        Ok(props)
    }

    /// Lines the roads in each village with houses.
    pub fn settle(&mut self, recipe: &Recipe, folder: &Path, land: &Land) -> Result<()> {
        if recipe.village.0.is_empty() {
            return Ok(());
        }
        let house = Model::read(&folder.join("house.toml"))?;
        let town_house = Model::read(&folder.join("town-house.toml"))?;
        let mut taken_m: Vec<Vec2> = Vec::new();
        let roads: Vec<_> = recipe.road.0.iter().map(Road::curve_m).collect();
        for (place_m, along) in roads.iter().flat_map(|road| plots(road)) {
            let outness =
                recipe.village.0.iter().map(|village| {
                    (place_m - village.centre_m.get()).magnitude() / village.radius_m.0
                });
            let outness = outness.fold(f32::MAX, f32::min);
            let is_free = outness < 1.0
                && land.heights_m.at(place_m) > 2.2
                && land.heights_m.slope(place_m, 7.0).magnitude() < 0.2
                && roads.iter().all(|road| depth_inside(road, place_m) < 3.0 - SETBACK_M)
                && taken_m.iter().all(|&it| (it - place_m).magnitude() > HOUSE_SPACING_M)
                && self.yards.iter().all(|yard| yard.distance_m(place_m) > 7.0);
            if !is_free {
                continue;
            }
            taken_m.push(place_m);
            let pick = |seed| chance(seed, place_m.to_array().map(to_integer));
            if pick(1) < 0.45 * outness * outness {
                continue;
            }
            let (walls, roofs) = (&recipe.palette.walls, &recipe.palette.roofs);
            let livery = Livery { wall: walls.pick(pick(2)).0, roof: roofs.pick(pick(3)).0 };
            let model = if pick(4) > outness + 0.35 { &town_house } else { &house };
            let ridge = if pick(5) < 0.3 { along.perp() } else { along };
            let site = Site::new(land.surface_m(place_m), atan2(-ridge.x, ridge.y));
            self.place(model.pieces(livery), site);
        }
        Ok(())
    }

    /// The blocks as they are baked, from west to east.
    pub fn solids(&self) -> Vec<Solid> {
        let units = |metres: Vec3| (metres / PROP_UNIT_M).to_array().map(word);
        let solid = |block: &Block| Solid {
            centre: units(block.centre_m),
            half_size: units(block.half_size_m),
            forward: (block.forward * 16_384.0).to_array().map(word),
        };
        let mut solids: Vec<_> = self.blocks.iter().map(solid).collect();
        solids.sort_by_key(|solid| solid.centre[0].get());
        solids
    }

    fn place(&mut self, pieces: Vec<Piece>, site: Site) {
        for mut piece in pieces {
            let corners = piece.faces.as_flattened_mut();
            if piece.is_solid && !corners.is_empty() {
                let positions = || corners.iter().map(|corner| corner.position_m);
                let low_m = positions().fold(Vec3::MAX, Vec3::min);
                self.blocks.push(site.block(low_m, positions().fold(Vec3::MIN, Vec3::max)));
            }
            for corner in corners {
                let position_m = site.locate(corner.position_m);
                *corner = Corner { position_m, normal: site.rotation * corner.normal, ..*corner };
            }
            self.pieces.push(piece);
        }
    }
}

fn word(value: f32) -> zerocopy::big_endian::I16 {
    round_to_integer::<i16>(value).into()
}

/// Places every few metres on both sides of a road, each with the road's direction.
fn plots(road: &[Vec3]) -> impl Iterator<Item = (Vec2, Vec2)> {
    road.windows(2).flat_map(|leg| {
        let (start_m, leg_m) = (leg[0].truncate(), (leg[1] - leg[0]).truncate());
        let along = leg_m.direction_or(Vec2::Y);
        (0..=to_integer::<u16>(leg_m.magnitude())).step_by(3).flat_map(move |metres| {
            let middle_m = start_m + along * f32::from(metres);
            [-SETBACK_M, SETBACK_M].map(|side_m| (middle_m + along.perp() * side_m, along))
        })
    })
}
