//! Bakes an island from its recipe. `docs/courses/islands.md` describes the file and the steps.

mod arch;
mod bridge;
mod cableway;
mod cache;
mod cave;
mod chunks;
mod cliffs;
mod cover;
mod crusts;
mod design;
mod fixtures;
mod garden;
mod heights;
mod land;
mod landforms;
mod life;
mod light;
mod lore;
mod order;
mod paint;
mod patches;
mod props;
mod quay;
mod recipe;
mod relief;
mod runway;
mod settle;
mod stone;
mod trees;
mod triangulation;
mod undergrowth;
mod workshop;

use miette::Result;
use updraft_formats::lore::Find;
use updraft_island::{Cave, Climate, Header, ROOT_LEVEL, TREE_LAYOUT, TREE_SPECIES};
use updraft_pack::Span;

use self::chunks::{Cutter, Sources};
use self::cliffs::Cliffs;
use self::cover::{Cover, FINE_CELLS};
use self::design::{Design, Store};
use self::fixtures::Fixtures;
use self::land::Land;
use self::life::Cast;
use self::light::Light;
use self::paint::Painter;
use self::patches::Patches;
use self::props::Props;
pub use self::props::Sight;
use self::recipe::{Recipe, Trees};
use self::relief::Relief;
use self::stone::Rock;
use self::trees::Tree;
pub use self::workshop::{ISLAND_ROOM_BYTES, Workshop};
use crate::blob::Blob;
use crate::close_up::CloseUp;
use crate::grid::Grid;
use crate::texture;
use crate::value::{Colour, colour_bytes};

/// An island's two entries in the pack.
pub struct Baked {
    /// What is loaded into RAM.
    pub resident: Vec<u8>,
    /// The near land and the buildings, which stay in the cartridge.
    pub close_up: Vec<u8>,
}

fn paint_and_cut(design: &Design) -> Result<cache::Entries> {
    let (plan, recipe) = (Plan::new(design)?, &design.recipe);
    let Plan { relief, patches, land, props, fixtures, .. } = &plan;
    let cover = Cover::new(recipe, relief, patches);
    let trees = trees::plant(recipe.seed.into(), land, &cover, props, &plan.cast);
    let light = Light::new(&recipe.climate, &cover, props, &trees, fixtures);
    let painter = Painter::new(land, &cover, &light, props);
    let painted = Grid::sample(2 * FINE_CELLS, |place_m| painter.colour(place_m));
    let colours: Vec<_> = std::iter::successors(Some(painted.halved()), |it| Some(it.halved()))
        .take(usize::from(ROOT_LEVEL) + 1)
        .collect();
    let cliffs = Cliffs::new(Rock::new(recipe), land, &painter, &colours[0]);

    let mut blob = Blob::new();
    let (mut header, mut caves) = plan.add_ground(&mut blob, &trees);
    let airfield = relief.airfield;
    let sources = Sources {
        airfield,
        land,
        cover: &cover,
        light: &light,
        props,
        trees: &trees,
        colours: &colours,
        painter: &painter,
        cliffs: &cliffs,
    };
    let mut close_up = Cutter::cut(sources, &mut blob, &mut header);
    cave::dress(&mut caves, &relief.tunnels, land, &mut blob, &mut close_up);
    let mut close_up = CloseUp { blob: close_up, pieces: Vec::new() };
    plan.cast.add(&mut blob, &mut header, Some(&mut close_up));
    let mut tree_pictures = [Span::default(); TREE_SPECIES];
    let Trees { lowland, upland, shore, undergrowth, .. } = &recipe.trees;
    let paint = |name, seed| texture::paint(design.part(Store::Trees, name), TREE_LAYOUT, seed);
    for ((span, name), seed) in tree_pictures.iter_mut().zip([lowland, upland, shore]).zip(4..) {
        *span = blob.add(&paint(name, seed)?[..]);
    }
    let header = Header {
        tree_pictures,
        caves: blob.add(&caves[..]),
        rock_face: blob.add(&cliffs.rock.face()[..]),
        undergrowth_picture: blob.add(&paint(undergrowth, 7)?[..]),
        undergrowth_patches: undergrowth::patches(recipe.seed.into()).map(|it| blob.add(&it[..])),
        undergrowth: blob.add(&undergrowth::sow(land, &cover, props, &light)[..]),
        climate: climate(recipe),
        detail_share: (recipe.detail_percent.0 / 100.0).into(),
        waters: blob.add(&land.waters()[..]),
        fixtures: blob.add(&fixtures.0[..]),
        fixture_starts: std::array::from_fn(|kind| {
            let start = fixtures.0.partition_point(|it| usize::from(it.kind.get()) < kind);
            u16::try_from(start).unwrap_or(u16::MAX).into()
        }),
        paving: blob.add(&runway::paving(&airfield)[..]),
        markings: blob.add(&runway::markings(&airfield)[..]),
        ..header
    };
    Ok(vec![blob.finish(&header), close_up.blob.finish(&())])
}

/// Only what a flight and the baker of tasks need, with nothing to draw.
fn lay_ground(design: &Design) -> Result<cache::Entries> {
    let (plan, recipe, mut blob) = (Plan::new(design)?, &design.recipe, Blob::new());
    let cover = Cover::new(recipe, &plan.relief, &plan.patches);
    let trees = trees::plant(recipe.seed.into(), &plan.land, &cover, &plan.props, &plan.cast);
    let (mut header, _) = plan.add_ground(&mut blob, &trees);
    plan.cast.add(&mut blob, &mut header, None);
    header.troupe_names = blob.add(plan.cast.names().as_bytes());
    Ok(vec![blob.finish(&header)])
}

/// The land and all that stands on it, before any paint.
struct Plan<'a> {
    relief: Relief<'a>,
    patches: Patches,
    land: Land,
    props: Props,
    fixtures: Fixtures,
    cast: Cast,
    lore: [Vec<Find>; 2],
}

impl<'a> Plan<'a> {
    fn new(design: &'a Design) -> Result<Self> {
        let Design { source, recipe, .. } = design;
        let mut relief = Relief::new(design);
        relief.check(source)?;
        relief.tunnels = cave::dig(design, &relief)?;
        let patches = Patches::new(source, recipe)?;
        let land = Land::new(&relief);
        cave::check(design, &relief, &land)?;
        let mut fixtures = Fixtures::new(recipe, &land);
        let props = Props::new(design, (&relief, &land), &mut fixtures)?;
        let cast = Cast::new(design, &land, &props)?;
        let lore = lore::read(design, &land, &cast)?;
        Ok(Self { relief, patches, land, props, fixtures, cast, lore })
    }

    /// Adds all that a flight needs but the actors, and returns the caves too, which have nothing to draw yet.
    fn add_ground(&self, blob: &mut Blob<Header>, trees: &[Tree]) -> (Header, Vec<Cave>) {
        let lore = self.lore.each_ref().map(|finds| blob.add(&finds[..]));
        let tunnels = &self.relief.tunnels;
        let caves: Vec<_> = tunnels.iter().map(|tunnel| tunnel.add(blob)).collect();
        let mouths = tunnels.iter().flat_map(|tunnel| &tunnel.mouths);
        let holes: Vec<_> = mouths.flat_map(|mouth| mouth.holes()).collect();
        let field = self.relief.airfield;
        let [x, y, z] = field.centre_m.extend(field.height_m).to_array();
        let [east, north] = field.forward.to_array();
        let is_icy = |place_m| {
            let floe = self.patches.floe(place_m, || -self.relief.height_m(place_m));
            floe.is_some_and(|(_, share)| share > 0.5)
        };
        let header = Header {
            lore,
            woods: blob.add(&trees::woods(trees)[..]),
            caves: blob.add(&caves[..]),
            holes: blob.add(&holes[..]),
            lava: blob.add(&crusts::survey(|place_m| self.patches.is_molten(place_m))[..]),
            ice: blob.add(&crusts::survey(is_icy)[..]),
            airfield: [x, y, z, field.heading_rad, east, north, field.length_m, field.width_m]
                .map(Into::into),
            heights: blob.add(&self.land.baked_heights()[..]),
            solids: blob.add(&self.props.solids()[..]),
            ..Header::default()
        };
        (header, caves)
    }
}

fn climate(recipe: &Recipe) -> Climate {
    let climate = &recipe.climate;
    let or = |colour: Option<Colour>, usual| colour.map_or(usual, |it| colour_bytes(it.0));
    Climate {
        zenith: colour_bytes(climate.zenith.0),
        sky: colour_bytes(climate.sky.0),
        haze: colour_bytes(climate.haze.0),
        sea: colour_bytes(Painter::sea(&recipe.palette)),
        sunlight: colour_bytes(climate.sunlight.0),
        ambient: colour_bytes(climate.ambient.0),
        cloud_shade: or(climate.cloud_shade, [153, 178, 224]),
        cloud_light: or(climate.cloud_light, [255; 3]),
        sun: or(climate.sun, [255, 236, 170]),
        crest: or(recipe.palette.crest, [170, 228, 255]),
        smoke: or(climate.smoke, [242; 3]),
        padding: [0; 3],
        towards_sun: climate.towards_sun().to_array().map(Into::into),
    }
}

#[cfg(test)]
mod tests;
