//! Buildings and landmarks: where they stand, and what a craft can hit.

use miette::Result;
use toml::Spanned;
use updraft_island::{Finish, FixtureKind, PROP_UNIT_M, SOLID_REACH_M, Solid};
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, attitude, round_to_integer};

use super::design::{Design, Store};
use super::fixtures::Fixtures;
use super::garden::Garden;
use super::land::Land;
use super::recipe::{ModelName, Village};
use super::relief::Relief;
use super::{arch, bridge, cableway, cave, settle, stone};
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

    /// As it is baked.
    pub fn solid(&self) -> Solid {
        let units = |metres: Vec3| (metres / PROP_UNIT_M).to_array().map(word);
        Solid {
            centre: units(self.centre_m),
            half_size: units(self.half_size_m),
            forward: (self.forward * 16_384.0).to_array().map(word),
        }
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

/// Something built that is worth a look.
#[derive(Clone, Debug)]
pub struct Sight {
    /// Its model's name, or its table's.
    pub name: String,
    /// The middle of a ball that holds it.
    pub centre_m: Vec3,
    /// That ball's radius.
    pub radius_m: f32,
}

/// Everything built on the island, in world axes.
#[derive(Default)]
pub struct Props {
    pub pieces: Vec<Piece>,
    pub blocks: Vec<Block>,
    /// Paving to paint.
    pub yards: Vec<Block>,
    pub gardens: Vec<Garden>,
    /// The paving between each house and its street.
    pub forecourts: Vec<Block>,
    pub lamps: Vec<Lamp>,
    pub sights: Vec<Sight>,
    /// The ground under each of the villages' houses.
    pub homes_m: Vec<Vec3>,
    /// The hub of each windmill's sails, and the way that it faces.
    pub hubs: Vec<(Vec3, f32)>,
    /// Where the pieces that were placed last begin.
    latest: usize,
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
    /// Builds all that the recipe names.
    pub fn new(
        design: &Design,
        (relief, land): (&Relief, &Land),
        fixtures: &mut Fixtures,
    ) -> Result<Self> {
        let Design { source, recipe, .. } = design;
        let lamp_colours = recipe.climate.lamps.0.iter().map(|it| it.0).collect();
        let mut props = Self { lamp_colours, ..Self::default() };
        let read = |name: &ModelName| design.part(Store::Landmarks, name).parse::<Model>();
        for landmark in &recipe.landmark.0 {
            let model = read(&landmark.model)?;
            let heading_rad = landmark.heading_deg.0.to_radians();
            let site = Site::new(land.surface_m(landmark.at_m.get()), heading_rad);
            props.place(model.pieces(Livery::WHITE), site);
            props.yards.extend(model.yard.map(|[from, to]| site.block(from.get(), to.get())));
            for (kind, mount) in
                [(FixtureKind::Windsock, model.windsock), (FixtureKind::Beacon, model.beacon)]
            {
                if let Some(mount) = mount {
                    fixtures.add(kind, site.locate(mount.get()), heading_rad, 0.0);
                }
            }
            props.hubs.extend(model.sails.map(|hub| (site.locate(hub.get()), heading_rad)));
            props.note(landmark.model.get_ref());
            props.check(source, &landmark.model)?;
        }
        props.build_each(source, "bridge", &recipe.bridge.0, |props, it| {
            let (pieces, site) = bridge::build(it)?;
            props.place(pieces, site);
            Ok(())
        })?;
        props.build_each(source, "arch", &recipe.arch.0, |props, it| {
            let (piece, blocks) = arch::build(it, recipe, land)?;
            props.place(vec![piece], Site::new(Vec3::ZERO, 0.0));
            props.blocks.extend(blocks);
            Ok(())
        })?;
        props.build_each(source, "cableway", &recipe.cableway.0, |props, it| {
            let spans = cableway::build(it, land)?;
            spans.into_iter().for_each(|(pieces, site)| props.place(pieces, site));
            Ok(())
        })?;

        for tunnel in &relief.tunnels {
            for piece in cave::crags(tunnel, recipe) {
                props.place(vec![piece], Site::new(Vec3::ZERO, 0.0));
                props.note("cave");
            }
        }

        let mut houses = Vec::new();
        for village in &recipe.village.0 {
            let [house, town_house] = Village::houses(village);
            houses.push([read(&house)?, read(&town_house)?]);
            let Village { centre_m, radius_m, .. } = village.get_ref();
            let centre_m = land.surface_m(centre_m.get());
            props.sights.push(Sight {
                name: "village".into(),
                centre_m,
                radius_m: 0.5 * radius_m.0,
            });
        }
        settle::villages(&mut props, recipe, &houses, land);
        props.homes_m.iter().for_each(|&home_m| fixtures.add(FixtureKind::Home, home_m, 0.0, 0.0));
        recipe.village.0.first().map_or(Ok(()), |village| props.check(source, village))?;
        for scatter in &recipe.scatter.0 {
            let model = read(&scatter.get_ref().model)?;
            settle::scatter(&mut props, scatter.get_ref(), &model, (relief, land))
                .map_err(|why| source.error(scatter.span(), why))?;
            props.note(scatter.get_ref().model.get_ref());
            props.check(source, scatter)?;
        }
        settle::trim(&mut props, recipe, (relief, land));
        Ok(props)
    }

    fn build_each<Table>(
        &mut self,
        source: &Source,
        name: &str,
        tables: &[Spanned<Table>],
        build: impl Fn(&mut Self, &Table) -> Result<(), String>,
    ) -> Result<()> {
        tables.iter().try_for_each(|table| {
            build(self, table.get_ref()).map_err(|why| source.error(table.span(), why))?;
            self.note(name);
            self.check(source, table)
        })
    }

    /// Names what was placed last as one of the sights.
    fn note(&mut self, name: &str) {
        let faces = self.pieces[self.latest..].iter().flat_map(|piece| piece.faces.as_flattened());
        if let Some([low_m, high_m]) = bounds_m(faces) {
            let (centre_m, radius_m) = (low_m.midpoint(high_m), (high_m - low_m).magnitude() / 2.0);
            self.sights.push(Sight { name: name.into(), centre_m, radius_m });
        }
    }

    /// Adds something in world axes that a recipe did not ask for, if there is room for it.
    pub fn adorn(&mut self, piece: Piece) {
        if self.faces + piece.faces.len() <= MOST_FACES {
            self.place(vec![piece], Site::new(Vec3::ZERO, 0.0));
        }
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
        let mut solids: Vec<_> = self.blocks.iter().map(Block::solid).collect();
        solids.sort_by_key(|solid| solid.centre[0].get());
        solids
    }

    pub fn place(&mut self, pieces: Vec<Piece>, site: Site) {
        self.latest = self.pieces.len();
        for mut piece in pieces {
            if piece.finish == Finish::Masonry {
                piece.faces.iter_mut().for_each(stone::lay_masonry);
            }
            let corners = piece.faces.as_flattened_mut();
            if let Some([low_m, high_m]) = bounds_m(corners.iter()).filter(|_| piece.is_solid) {
                self.blocks.push(site.block(low_m, high_m));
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

/// The lowest and the highest corner of the box round some corners.
pub fn bounds_m<'a>(corners: impl Iterator<Item = &'a Corner>) -> Option<[Vec3; 2]> {
    let boxes = corners.map(|corner| [corner.position_m; 2]);
    boxes.reduce(|[low_m, high_m], [point_m, _]| [low_m.min(point_m), high_m.max(point_m)])
}

fn word(value: f32) -> zerocopy::big_endian::I16 {
    round_to_integer::<i16>(value).into()
}
