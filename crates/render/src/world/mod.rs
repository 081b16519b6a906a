//! Everything three-dimensional, in the order that it is painted.

mod cannon;
mod course;
mod craft;
mod fixtures;
mod flight;
mod land;
mod material;
mod puffs;
mod runway;
mod sky;
mod sprites;
mod survey;
mod trees;
mod waves;

use core::cell::RefCell;

use updraft_formats::island::{Fixture, FixtureKind, Island, PROP_UNIT_M};
use updraft_formats::scenery::{MODEL_UNIT_M, Model, Scenery};
use updraft_game::camera::Pose;
use updraft_game::{Content, Game, Subject};
use updraft_geometry::{DrawList, Shapes, Style, Transform};
use updraft_math::{Vec3, to_integer};
use updraft_rdp::{SYNC_PIPE, environment_colour, fog_colour};

use self::survey::Survey;
use crate::close_ups::{CloseUps, Shelf};
use crate::detail::Detail;
use crate::view::View;

/// Everything has faded into the horizon's colour at this distance.
const HAZE_M: f32 = 13_000.0;
/// The style of an opaque model.
const LIT: Style = Style::DEPTH.union(Style::CULL_BACK).union(Style::LIT).union(Style::HAZED);

/// What every part of the world is drawn from.
pub struct Stage<'a> {
    pub game: &'a Game,
    pub content: &'a Content<'a>,
    pub scenery: &'a Scenery<'a>,
    pub view: &'a View,
    /// The craft, between steps on PAL.
    pub craft: Pose,
    pub subject: Subject,
    pub time_s: f32,
    /// The wind that windsocks and smoke show.
    pub wind_mps: Vec3,
    pub detail: Detail,
    /// Lent to one [`sprites::Sprites`] at a time: clearing a new one for each is slow.
    pub shapes: &'a RefCell<Shapes>,
}

pub fn draw(list: &mut DrawList, stage: &Stage, close_ups: &mut CloseUps, shelf: &mut dyn Shelf) {
    let mut survey = Survey::new();
    survey.choose(stage, close_ups, shelf);
    list.haze(HAZE_M);
    list.rdp(&[SYNC_PIPE, fog_colour(stage.haze()), environment_colour(stage.haze())]);

    // Far things go back to front, since depth would triple their cost.
    sky::draw(list, stage, survey.sea_from_m);
    sky::draw_clouds(list, stage, sky::Layer::BehindLand);
    land::draw_far(list, stage, &survey);
    land::draw_shallows(list, stage, &survey);
    waves::draw(list, stage);

    land::draw_near(list, stage, &survey);
    runway::draw(list, stage);
    match stage.subject {
        Subject::Flight => flight::draw_on_ground(list, stage),
        Subject::Cannon => cannon::draw_on_ground(list, stage),
        Subject::Nothing => {}
    }
    sky::draw_clouds(list, stage, sky::Layer::BeforeLand);
    land::draw_props(list, stage, &survey);
    trees::draw(list, stage, &survey);
    fixtures::draw(list, stage);
    match stage.subject {
        Subject::Flight => flight::draw(list, stage),
        Subject::Cannon => cannon::draw(list, stage),
        Subject::Nothing => {}
    }
}

impl Stage<'_> {
    fn island(&self) -> &Island<'_> {
        self.content.terrain.island()
    }

    /// A chunk gives way to its quarters within this many times its own width.
    fn split_widths(&self) -> f32 {
        // A wide view holds a third more, and gives each thing fewer pixels.
        self.detail.split_widths() * if self.view.is_wide() { 0.88 } else { 1.0 }
    }

    fn haze(&self) -> [u8; 4] {
        let [red, green, blue] = self.island().header.climate.haze;
        [red, green, blue, 255]
    }

    fn fixtures(&self, kind: FixtureKind) -> impl Iterator<Item = &Fixture> {
        // They are baked in order of kind.
        let fixtures = self.island().fixtures;
        let first = fixtures.partition_point(|fixture| fixture.kind.get() < kind as u16);
        fixtures[first..].iter().take_while(move |fixture| fixture.kind.get() == kind as u16)
    }

    fn towards_sun(&self) -> Vec3 {
        Vec3::from(self.island().header.climate.towards_sun.map(|part| part.get()))
    }

    /// The transform for meshes that are baked in their place on the island.
    fn prop_transform(&self) -> Transform {
        self.view.scaled(Vec3::splat(PROP_UNIT_M), Vec3::ZERO)
    }

    /// Sets the transform and the island's light for a model of its natural size.
    fn place_model(&self, list: &mut DrawList, pose: Pose) {
        let climate = &self.island().header.climate;
        list.transform(&self.view.transform(pose.rotation * MODEL_UNIT_M, pose.position_m));
        let towards_sun = pose.rotation.transpose() * self.towards_sun();
        list.light(towards_sun, rgb(climate.sunlight) * 0.85, rgb(climate.ambient) * 1.3);
    }

    fn draw_model(&self, list: &mut DrawList, model: Model, pose: Pose) {
        self.place_model(list, pose);
        list.mesh(self.scenery.model(model), LIT);
    }

    /// Whether no hill stands between the camera and a point. Far land leaves no depth to ask.
    fn has_sight_of(&self, point_m: Vec3) -> bool {
        const SAMPLES: u8 = 8;
        (1..SAMPLES).all(|sample| {
            let on_way_m = self.view.eye_m().lerp(point_m, f32::from(sample) / f32::from(SAMPLES));
            on_way_m.z > self.content.terrain.height_m(on_way_m.truncate())
        })
    }
}

fn rgb(bytes: [u8; 3]) -> Vec3 {
    Vec3::from(bytes.map(f32::from)) * (1.0 / 255.0)
}

fn rgba(colour: Vec3, opacity: f32) -> [u8; 4] {
    [colour.x, colour.y, colour.z, opacity].map(|part| to_integer(part * 255.0))
}
