//! Buildings and landmarks: where they stand, and what a craft can hit.

use std::path::Path;

use miette::Result;
use toml::Spanned;
use updraft_island::{FixtureKind, PROP_UNIT_M, SOLID_REACH_M, Solid};
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, attitude, round_to_integer};

use super::fixtures::Fixtures;
use super::land::Land;
use super::recipe::{ModelName, Recipe};
use super::relief::Relief;
use super::{arch, bridge, cableway, named_file, settle};
use crate::model::mesh::Corner;
use crate::model::{Livery, Model, Piece};
use crate::source::Source;

/// All that is built on an island may have this many triangles, and this many solid parts.
const MOST_FACES: usize = 12_000;
const MOST_BLOCKS: usize = 1000;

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

/// A part that shines. Its corners have no normal.
pub struct Lamp {
    pub centre_m: Vec3,
    pub radius_m: f32,
    pub colour: Vec3,
}

/// Everything built on the island, in world axes.
#[derive(Default)]
pub struct Props {
    pub pieces: Vec<Piece>,
    pub blocks: Vec<Block>,
    /// Paving to paint.
    pub yards: Vec<Block>,
    pub lamps: Vec<Lamp>,
    lamp_colours: Vec<Vec3>,
    faces: usize,
}

/// Where a model stands.
#[derive(Clone, Copy)]
pub struct Site {
    origin_m: Vec3,
    rotation: Mat3,
    scale: f32,
}

impl Site {
    pub fn new(origin_m: Vec3, heading_rad: f32) -> Self {
        Self { origin_m, rotation: attitude(heading_rad, 0.0, 0.0), scale: 1.0 }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    fn locate(&self, local_m: Vec3) -> Vec3 {
        self.origin_m + self.rotation * local_m * self.scale
    }

    fn block(&self, from_m: Vec3, to_m: Vec3) -> Block {
        Block {
            centre_m: self.locate(from_m.midpoint(to_m)),
            half_size_m: (to_m - from_m).abs() * self.scale / 2.0,
            forward: self.rotation.y_axis.truncate(),
        }
    }
}

impl Props {
    /// Builds all that the recipe names, from the models in `folder`.
    pub fn new(
        source: &Source,
        recipe: &Recipe,
        folder: &Path,
        (relief, land): (&Relief, &Land),
        fixtures: &mut Fixtures,
    ) -> Result<Self> {
        let lamp_colours = recipe.climate.lamps.0.iter().map(|it| it.0).collect();
        let mut props = Self { lamp_colours, ..Self::default() };
        let read = |name: &ModelName| Model::read(&named_file(source, folder, name)?);
        for landmark in &recipe.landmark.0 {
            let model = read(&landmark.model)?;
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
            props.check(source, &landmark.model)?;
        }
        props.build_each(source, &recipe.bridge.0, |props, it| {
            let (pieces, site) = bridge::build(it)?;
            props.place(pieces, site);
            Ok(())
        })?;
        props.build_each(source, &recipe.arch.0, |props, it| {
            let (piece, blocks) = arch::build(it, recipe, land)?;
            props.place(vec![piece], Site::new(Vec3::ZERO, 0.0));
            props.blocks.extend(blocks);
            Ok(())
        })?;
        props.build_each(source, &recipe.cableway.0, |props, it| {
            let spans = cableway::build(it, land)?;
            spans.into_iter().for_each(|(pieces, site)| props.place(pieces, site));
            Ok(())
        })?;

        let mut houses = Vec::new();
        for village in &recipe.village.0 {
            let read = |name: &Option<ModelName>, usual: &str| {
                read(&name.clone().unwrap_or(Spanned::new(village.span(), usual.into())))
            };
            let written = village.get_ref();
            houses.push([read(&written.house, "house")?, read(&written.town_house, "town-house")?]);
        }
        settle::villages(&mut props, recipe, &houses, land);
        recipe.village.0.first().map_or(Ok(()), |village| props.check(source, village))?;
        for scatter in &recipe.scatter.0 {
            let model = read(&scatter.get_ref().model)?;
            settle::scatter(&mut props, scatter.get_ref(), &model, (relief, land))
                .map_err(|why| source.error(scatter.span(), why))?;
            props.check(source, scatter)?;
        }
        Ok(props)
    }

    fn build_each<Table>(
        &mut self,
        source: &Source,
        tables: &[Spanned<Table>],
        build: impl Fn(&mut Self, &Table) -> Result<(), String>,
    ) -> Result<()> {
        tables.iter().try_for_each(|table| {
            build(self, table.get_ref()).map_err(|why| source.error(table.span(), why))?;
            self.check(source, table)
        })
    }

    pub fn is_overfull(&self) -> bool {
        self.faces > MOST_FACES || self.blocks.len() > MOST_BLOCKS
    }

    /// Blames what was built last for any limit that is now passed.
    fn check<T>(&self, source: &Source, latest: &Spanned<T>) -> Result<()> {
        let message = if self.blocks.iter().any(|block| block.reach_m() > SOLID_REACH_M) {
            format!("a solid part reaches over {SOLID_REACH_M} m: split it")
        } else if self.is_overfull() {
            format!(
                "with this, the island's buildings pass their limit of {MOST_FACES} triangles \
                 or {MOST_BLOCKS} solid parts"
            )
        } else {
            return Ok(());
        };
        Err(source.error(latest.span(), message))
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

    pub fn place(&mut self, pieces: Vec<Piece>, site: Site) {
        for mut piece in pieces {
            let corners = piece.faces.as_flattened_mut();
            if piece.is_solid && !corners.is_empty() {
                let positions = || corners.iter().map(|corner| corner.position_m);
                let low_m = positions().fold(Vec3::MAX, Vec3::min);
                self.blocks.push(site.block(low_m, positions().fold(Vec3::MIN, Vec3::max)));
            }
            for corner in corners {
                let position_m = site.locate(corner.position_m);
                let is_lamp = self.lamp_colours.contains(&corner.colour);
                let normal = if is_lamp { Vec3::ZERO } else { site.rotation * corner.normal };
                *corner = Corner { position_m, normal, ..*corner };
            }
            let corners = piece.faces.as_flattened().iter();
            let shining: Vec<_> = corners.filter(|it| it.normal == Vec3::ZERO).collect();
            if let Some(first) = shining.first() {
                let sum_m: Vec3 = shining.iter().map(|corner| corner.position_m).sum();
                let centre_m = sum_m / shining.len() as f32;
                let radius_m = (first.position_m - centre_m).magnitude();
                self.lamps.push(Lamp { centre_m, radius_m, colour: first.colour });
            }
            self.faces += piece.faces.len();
            self.pieces.push(piece);
        }
    }
}

fn word(value: f32) -> zerocopy::big_endian::I16 {
    round_to_integer::<i16>(value).into()
}
