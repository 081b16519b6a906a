//! Everything three-dimensional, in the order that it is painted.

mod bands;
mod cannon;
mod course;
mod craft;
mod daylight;
mod fixtures;
mod flight;
mod land;
mod lookout;
mod material;
mod puffs;
mod runway;
mod sight;
mod sky;
mod skyline;
mod sprites;
mod survey;
mod trees;
mod undergrowth;
mod waves;

use updraft_flight::Flight;
use updraft_flight::effects::Effects;
use updraft_formats::island::{Chunk, Fixture, FixtureKind, Island, PROP_UNIT_M};
use updraft_formats::scenery::{MODEL_UNIT_M, Model, Scenery};
use updraft_formats::task::Light;
use updraft_game::{Spectacle, Subject};
use updraft_geometry::{DrawList, Style, Transform};
use updraft_math::{Vec3, nearest};
use updraft_rdp::{SYNC_PIPE, environment_colour, fog_colour};
use updraft_world::content::Content;
use updraft_world::pose::Pose;

pub use self::lookout::{Lookout, split_widths};
use self::sight::Sight;
use crate::close_ups::Shelf;
use crate::detail::Detail;
use crate::view::View;

/// Everything has faded into the horizon's colour at this distance.
const HAZE_M: f32 = 13_000.0;
/// The style of an opaque model.
const LIT: Style = Style::DEPTH.union(Style::CULL_BACK).union(Style::LIT).union(Style::HAZED);

/// What every part of the world is drawn from.
pub struct Stage<'a> {
    pub spectacle: Spectacle<'a>,
    pub content: &'a Content<'a>,
    pub scenery: &'a Scenery<'a>,
    pub view: &'a View,
    /// The craft, between steps on PAL.
    pub craft: Pose,
    pub time_s: f32,
    /// The wind that windsocks and smoke show.
    pub wind_mps: Vec3,
    pub detail: Detail,
    /// The camera's height.
    pub above_ground_m: f32,
    /// A chunk gives way to its quarters within this many times its own width.
    pub split_widths: f32,
}

pub fn draw(
    list: &mut DrawList,
    stage: &Stage,
    lookout: &mut Lookout,
    is_hurried: bool,
    shelf: &mut dyn Shelf,
) {
    let sight = &Sight::new(stage.view);
    let survey = lookout.survey(stage, sight, is_hurried, shelf);
    let depth_rows = bands::depth_rows(stage.view, survey.depthless_from_m);
    list.need_depth(depth_rows);
    list.gloom(stage.clear_share(), stage.haze_m());
    list.rdp(&[SYNC_PIPE, fog_colour(stage.haze()), environment_colour(stage.haze())]);

    // Far things go back to front, since depth would triple their cost.
    bands::draw(list, stage, survey.sea_from_m);
    sky::draw(list, stage);
    let clouds = &sky::Clouds::in_view(stage);
    sky::draw_clouds(list, stage, clouds, sky::Layer::BehindLand);
    land::draw_far(list, stage, survey);
    land::draw_shallows(list, stage, survey, depth_rows != bands::ALL_ROWS);
    waves::draw(list, stage, sight, survey.water_from_m);

    land::draw_near(list, stage, survey);
    runway::draw(list, stage);
    match stage.spectacle.subject {
        Subject::Flight => flight::draw_on_ground(list, stage),
        Subject::Cannon => cannon::draw_on_ground(list, stage),
        Subject::Nothing => {}
    }
    sky::draw_clouds(list, stage, clouds, sky::Layer::BeforeLand);
    land::draw_props(list, stage, survey);
    trees::draw(list, stage, sight, survey);
    if stage.above_ground_m < 0.8 * survey.undergrowth_range_m as f32 {
        undergrowth::draw(list, stage, sight, survey.undergrowth_range_m);
    }
    fixtures::draw(list, stage);
    if stage.light() != Light::Day && stage.spectacle.subject != Subject::Nothing {
        // What the player flies, and flies at, must stay easy to see.
        list.gloom(0.9, HAZE_M);
    }
    match stage.spectacle.subject {
        Subject::Flight => flight::draw(list, stage),
        Subject::Cannon => cannon::draw(list, stage),
        Subject::Nothing => {}
    }
}

impl Stage<'_> {
    fn flight(&self) -> &Flight {
        &self.spectacle.scene.flight
    }

    fn effects(&self) -> &Effects {
        &self.spectacle.scene.effects
    }

    fn island(&self) -> &Island<'_> {
        self.content.terrain.island()
    }

    #[inline]
    fn chunk(&self, index: u16) -> &Chunk {
        &self.island().chunks[usize::from(index)]
    }

    fn light(&self) -> Light {
        if self.spectacle.subject == Subject::Cannon { Light::Day } else { self.content.task.light }
    }

    /// A map is seen from kilometres up, through clearer air.
    fn haze_m(&self) -> f32 {
        if self.spectacle.subject == Subject::Nothing { 8.0 * HAZE_M } else { HAZE_M }
    }

    fn haze(&self) -> [u8; 4] {
        let [red, green, blue] = self.climate().haze;
        [red, green, blue, 255]
    }

    #[inline(never)]
    fn fixtures(&self, kind: FixtureKind) -> core::slice::Iter<'_, Fixture> {
        self.island().fixtures_of(kind).iter()
    }

    fn towards_sun(&self) -> Vec3 {
        Vec3::from(self.island().header.climate.towards_sun.map(|part| part.get()))
    }

    /// The transform for meshes that are baked in their place on the island.
    fn prop_transform(&self) -> Transform {
        self.view.scaled(Vec3::splat(PROP_UNIT_M), Vec3::ZERO)
    }

    /// Sets the transform and the island's light for a model of its natural size.
    #[inline(never)]
    fn place_model(&self, list: &mut DrawList, pose: Pose) {
        let climate = self.climate();
        list.transform(&self.view.transform(pose.rotation * MODEL_UNIT_M, pose.position_m));
        let towards_sun = pose.rotation.transpose() * self.towards_sun();
        list.light(towards_sun, scaled(climate.sunlight, 0.85), scaled(climate.ambient, 1.3));
    }

    fn draw_model(&self, list: &mut DrawList, model: Model, pose: Pose) {
        self.place_model(list, pose);
        list.mesh(self.scenery.model(model), LIT);
    }
}

fn rgb(bytes: [u8; 3]) -> Vec3 {
    scaled(bytes, 1.0)
}

#[inline]
fn scaled(bytes: [u8; 3], factor: f32) -> Vec3 {
    Vec3::from(bytes.map(f32::from)) * (factor / 255.0)
}

#[inline(never)]
fn rgba(colour: Vec3, opacity: f32) -> [u8; 4] {
    [colour.x, colour.y, colour.z, opacity].map(|part| nearest(part * 255.0))
}
