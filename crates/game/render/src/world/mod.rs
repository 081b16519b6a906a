//! All that stands or flies on the island, in the order that it is painted.

pub mod cannon;
mod caves;
mod change;
mod cloud;
pub mod company;
mod course;
mod craft;
mod discoveries;
mod fixtures;
mod flight;
mod formation;
mod giant;
mod life;
mod puffs;
mod sitting;

use core::cell::OnceCell;

use updraft_flight::Flight;
use updraft_flight::effects::Effects;
use updraft_formats::scenery::{MODEL_UNIT_M, Model, Scenery, Texture};
use updraft_formats::task::{MOST_PADS, Task};
use updraft_game::{Spectacle, Subject};
use updraft_geometry::{DrawList, Style};
use updraft_landscape::colour::scaled;
use updraft_landscape::{Glade, Landscape, View, Wash, material};
use updraft_math::Vec3;
use updraft_pack::Span;
use updraft_rdp::Edge;
use updraft_world::content::Content;
use updraft_world::pose::Pose;
use updraft_world::terrain::Terrain;

pub use self::sitting::{Eye, draw};

/// The style of an opaque model.
const LIT: Style = Style::DEPTH.union(Style::CULL_BACK).union(Style::LIT).union(Style::HAZED);

/// What everything on the island is drawn from.
pub struct Stage<'a> {
    pub land: &'a Landscape<'a>,
    pub spectacle: Spectacle<'a>,
    pub content: &'a Content<'a>,
    pub scenery: &'a Scenery<'a>,
    pub view: &'a View,
    /// The craft, between steps on PAL.
    pub craft: Pose,
    pub time_s: f32,
    /// What the clock of the island's life reads, likewise.
    pub life_s: f32,
    /// How long before the latest step the picture is.
    pub back_s: f32,
    /// The wind that windsocks and smoke show.
    pub wind_mps: Vec3,
    /// The way to the light on the craft, its colour, and that of the shade, once they are known.
    pub craft_light: OnceCell<[Vec3; 3]>,
}

/// A task may put a pad among plants.
pub fn glades(subject: Subject, task: &Task) -> heapless::Vec<Glade, MOST_PADS> {
    let pads =
        task.pads.iter().filter(|pad| subject == Subject::Flight && !pad.moves() && !pad.is_raised);
    pads.map(|pad| Glade { centre_m: pad.centre_m.truncate(), radius_m: pad.radius_m }).collect()
}

/// Where the craft blows the undergrowth flat.
pub fn wash(spectacle: &Spectacle, terrain: &Terrain) -> Wash {
    let is_flying = spectacle.subject == Subject::Flight;
    Wash {
        centre_m: spectacle.scene.flight.craft().position_m().truncate(),
        strength: if is_flying { craft::wash::strength(spectacle, terrain) } else { 0.0 },
    }
}

impl Stage<'_> {
    fn flight(&self) -> &Flight {
        &self.spectacle.scene.flight
    }

    fn effects(&self) -> &Effects {
        &self.spectacle.scene.effects
    }

    /// Draws a model's fixed colours, which in most models is all.
    fn mesh(&self, list: &mut DrawList, model: Model, style: Style) {
        self.pieces(list, self.scenery.coat(model, 0), style);
    }

    /// Draws one of a model's coats, fetching it if it is not in RAM.
    fn pieces(&self, list: &mut DrawList, pieces: &[Span], style: Style) {
        for piece in pieces {
            if let Some(mesh) = self.land.supply.need(self.scenery.close_up_offset, piece) {
                list.mesh(mesh, style);
            }
        }
    }

    /// Loads a texture into tile 0, fetching it if it is not in RAM.
    #[inline(always)]
    fn load_texture(&self, list: &mut DrawList, texture: Texture, edge: Edge) {
        let span = self.scenery.texture(texture);
        if let Some(texels) = self.land.supply.need(self.scenery.close_up_offset, span) {
            material::load(list, texels, material::tile(texture.layout(), edge));
        }
    }

    /// Sets the transform and the island's light for a model of its natural size.
    fn place_model(&self, list: &mut DrawList, pose: Pose) {
        let climate = self.land.climate();
        list.transform(&self.view.transform(pose.rotation * MODEL_UNIT_M, pose.position_m));
        let towards_sun = pose.rotation.transpose() * self.land.towards_sun();
        list.light(towards_sun, scaled(climate.sunlight, 0.85), scaled(climate.ambient, 1.3));
    }

    fn draw_model(&self, list: &mut DrawList, model: Model, pose: Pose) {
        self.place_model(list, pose);
        self.mesh(list, model, LIT);
    }
}
