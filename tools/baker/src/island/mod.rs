//! Bakes an island from its recipe. `docs/islands.md` describes the file and the steps.

mod arch;
mod bridge;
mod cableway;
mod cache;
mod chunks;
mod cover;
mod crusts;
mod fixtures;
mod land;
mod landforms;
mod light;
mod order;
mod paint;
mod patches;
mod props;
mod recipe;
mod relief;
mod runway;
mod settle;
mod trees;
mod triangulation;
mod undergrowth;

use std::path::{Path, PathBuf};

use miette::Result;
use toml::Spanned;
use updraft_island::{Climate, Header, ROOT_LEVEL, TREE_LAYOUT, TREE_SPECIES};
use updraft_pack::Span;

use self::chunks::{Cutter, Sources};
use self::cover::{Cover, FINE_CELLS};
use self::fixtures::Fixtures;
use self::land::Land;
use self::light::Light;
use self::paint::Painter;
use self::patches::Patches;
use self::props::Props;
use self::recipe::Recipe;
use self::relief::Relief;
use crate::blob::Blob;
use crate::grid::Grid;
use crate::source::Source;
use crate::texture;
use crate::value::{Colour, colour_bytes};

/// An island's two entries in the pack.
pub struct Baked {
    /// What is loaded into RAM.
    pub resident: Vec<u8>,
    /// The near land and the buildings, which stay in the cartridge.
    pub close_up: Vec<u8>,
}

/// Bakes a whole island. Its landmarks are in the `landmarks` folder beside the recipe's own.
pub fn bake(path: impl AsRef<Path>) -> Result<Baked> {
    let path = path.as_ref();
    let entries = cache::fetch(path, "whole", || paint_and_cut(path))?;
    let [resident, close_up] = entries.try_into().unwrap_or_default();
    Ok(Baked { resident, close_up })
}

fn paint_and_cut(path: &Path) -> Result<cache::Entries> {
    let plan = Plan::read(path)?;
    let Plan { recipe, patches, land, props, fixtures, tree_files, undergrowth_file } = &plan;
    let relief = Relief::new(recipe);
    let cover = Cover::new(recipe, &relief, patches);
    let trees = trees::plant(recipe.seed.into(), land, &cover, props);
    let light = Light::new(&recipe.climate, &cover, props, &trees, fixtures);
    let painter = Painter::new(land, &cover, &light, props);
    let painted = Grid::sample(2 * FINE_CELLS, |place_m| painter.colour(place_m));
    let colours: Vec<_> = std::iter::successors(Some(painted.halved()), |it| Some(it.halved()))
        .take(usize::from(ROOT_LEVEL) + 1)
        .collect();

    let mut blob = Blob::new();
    let mut header = plan.add_ground(&mut blob);
    let airfield = recipe.airfield.get_ref().airfield();
    let sources = Sources {
        airfield,
        land,
        cover: &cover,
        light: &light,
        props,
        trees: &trees,
        colours: &colours,
    };
    let close_up = Cutter::cut(sources, &mut blob, &mut header);
    let mut tree_pictures = [Span::default(); TREE_SPECIES];
    for ((span, file), seed) in tree_pictures.iter_mut().zip(tree_files).zip(4..) {
        *span = blob.add(&texture::paint(file, TREE_LAYOUT, seed)?[..]);
    }
    let header = Header {
        tree_pictures,
        undergrowth_picture: blob.add(&texture::paint(undergrowth_file, TREE_LAYOUT, 7)?[..]),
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
    Ok(vec![blob.finish(&header), close_up])
}

/// Bakes only what a flight needs, with nothing to draw. This is quick.
pub fn bake_ground(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let entries = cache::fetch(path.as_ref(), "ground", || {
        let mut blob = Blob::new();
        let header = Plan::read(path.as_ref())?.add_ground(&mut blob);
        Ok(vec![blob.finish(&header)])
    });
    Ok(entries?.concat())
}

/// The land and all that stands on it, before any paint.
struct Plan {
    recipe: Recipe,
    patches: Patches,
    land: Land,
    props: Props,
    fixtures: Fixtures,
    tree_files: [PathBuf; TREE_SPECIES],
    undergrowth_file: PathBuf,
}

impl Plan {
    fn read(path: &Path) -> Result<Self> {
        let source = Source::read(path)?;
        let recipe: Recipe = source.parse()?;
        let relief = Relief::new(&recipe);
        relief.check(&source)?;
        let patches = Patches::new(&source, &recipe)?;
        let land = Land::new(&relief);
        let mut fixtures = Fixtures::new(&recipe, &land);
        let landmarks = path.with_file_name("../landmarks");
        let props = Props::new(&source, &recipe, &landmarks, (&relief, &land), &mut fixtures)?;
        let file = |name| named_file(&source, &path.with_file_name("../trees"), name);
        let trees = &recipe.trees;
        let tree_files = [file(&trees.lowland)?, file(&trees.upland)?, file(&trees.shore)?];
        let undergrowth_file = file(&trees.undergrowth)?;
        Ok(Self { recipe, patches, land, props, fixtures, tree_files, undergrowth_file })
    }

    fn add_ground(&self, blob: &mut Blob<Header>) -> Header {
        let field = self.recipe.airfield.get_ref().airfield();
        let [x, y, z] = field.centre_m.extend(field.height_m).to_array();
        let [east, north] = field.forward.to_array();
        let relief = Relief::new(&self.recipe);
        let is_icy = |place_m| {
            let floe = self.patches.floe(place_m, || -relief.height_m(place_m));
            floe.is_some_and(|(_, share)| share > 0.5)
        };
        Header {
            lava: blob.add(&crusts::survey(|place_m| self.patches.is_molten(place_m))[..]),
            ice: blob.add(&crusts::survey(is_icy)[..]),
            airfield: [x, y, z, field.heading_rad, east, north, field.length_m, field.width_m]
                .map(Into::into),
            heights: blob.add(&self.land.baked_heights()[..]),
            solids: blob.add(&self.props.solids()[..]),
            ..Header::default()
        }
    }
}

/// The file in `folder` that a recipe names.
fn named_file(source: &Source, folder: &Path, name: &Spanned<String>) -> Result<PathBuf> {
    // A file anywhere else would not be in the cache's key.
    if name.get_ref().contains(['/', '\\']) {
        return Err(source.error(name.span(), "expected the name of a file, with no folder"));
    }
    let path = folder.join(format!("{}.toml", name.get_ref().trim().to_lowercase()));
    if !path.is_file() {
        return Err(source.error(name.span(), format!("there is no {}", path.display())));
    }
    Ok(path)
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
