//! Smoke, dust and spray, within a cap on how much of the screen they cover.

use updraft_flight::puffs::{Puffs, Stuff};
use updraft_formats::scenery::Texture;
use updraft_game::Subject;
use updraft_geometry::{DrawList, Style};
use updraft_island::{Fixture, FixtureKind};
use updraft_landscape::colour::{rgb, rgba};
use updraft_landscape::material;
use updraft_landscape::sprites::Sprites;
use updraft_math::{Vec2, Vec3, lerp, min, nearest, smoothstep, to_integer, vec3};
use updraft_rdp::Edge;

use super::Stage;
use super::course::plume;
use super::fixtures::{is_shown, nearest_few};

const COLUMN_PUFFS: u8 = 6;
const COLUMN_RISE_MPS: f32 = 4.5;
/// A column is seen from this far, and further for each metre of its height.
const COLUMN_RANGE_M: f32 = 1200.0;
const RANGE_PER_HEIGHT: f32 = 5.0;
/// From this many times its height, a column covers under half a percent of the screen.
const FAR_HEIGHTS: f32 = 10.0;
/// Smoke leans this way even in still air.
const BREEZE_MPS: Vec3 = vec3(1.6, 0.8, 0.0);

/// Far enough for a missile's burst. Any further, and near puffs would move in steps.
const PUFF_RANGE_M: f32 = 1024.0;

/// Draws puffs until their share of the screen is used up.
pub struct Brush<'a, 'list, 'words> {
    stage: &'a Stage<'a>,
    sprites: Sprites<'list, 'words>,
    screens_left: &'a mut f32,
}

pub fn draw(list: &mut DrawList, stage: &Stage, puffs: &Puffs) {
    let column = |chimney: &Fixture| (chimney.position_m(), chimney.size_m.get());
    let is_seen = |&(foot_m, height_m): &(Vec3, f32)| {
        let range_m = COLUMN_RANGE_M + RANGE_PER_HEIGHT * height_m;
        is_shown(stage, foot_m + Vec3::Z * (0.5 * height_m), height_m, range_m)
    };
    let chimneys = nearest_few(stage, FixtureKind::Smoke, &|it| is_seen(&column(it)));
    let mut columns = (stage.content.task.subjects.iter().filter_map(plume))
        .filter(|it| stage.spectacle.subject == Subject::Flight && is_seen(it))
        .chain(chimneys.into_iter().map(column))
        .peekable();
    let mut puffs = puffs.iter().rev().peekable();
    if columns.peek().is_none() && puffs.peek().is_none() {
        return;
    }
    load_puff(list, stage);
    let screens_left = &mut (0.75 * stage.land.detail.translucent_screens());

    let mut brush = Brush::new(list, stage, 8192.0, screens_left);
    let [red, green, blue, _] = stage.land.dimmed(stage.land.island.header.climate.smoke);
    let drift = (stage.wind_mps + BREEZE_MPS) * (1.0 / COLUMN_RISE_MPS);
    for (foot_m, height_m) in columns {
        let risen = stage.time_s * COLUMN_RISE_MPS * f32::from(COLUMN_PUFFS) / height_m;
        let risen = risen - to_integer::<i32>(risen) as f32;
        let ahead_m = stage.view.to_camera(foot_m).z;
        let visibility = stage.land.visibility(ahead_m);
        // A far column is small, and needs none of a puff's own tests.
        let is_far = ahead_m > FAR_HEIGHTS * height_m;
        for puff in (0..COLUMN_PUFFS).rev().map(f32::from) {
            let age = (puff + risen) * (1.0 / f32::from(COLUMN_PUFFS));
            let middle_m = foot_m + (Vec3::Z + drift * age) * (age * height_m);
            let opacity = 0.8 * visibility * min(8.0 * age, 1.0 - age);
            let radius_m = lerp(0.05, 0.17, age) * height_m;
            match is_far {
                true => {
                    let colour = [red, green, blue, nearest(255.0 * opacity)];
                    brush.touch(middle_m, Vec2::splat(radius_m), colour)
                }
                false => brush.dab(middle_m, radius_m, rgb([red, green, blue]), opacity),
            }
        }
    }
    drop(brush);

    // The newest come first, since the oldest are the ones to do without.
    let mut brush = Brush::new(list, stage, PUFF_RANGE_M, screens_left);
    let (eye_m, brightness) = (stage.view.eye_m(), stage.land.outlook.brightness());
    for puff in
        puffs.filter(|it| it.position_m.distance_squared(eye_m) < PUFF_RANGE_M * PUFF_RANGE_M)
    {
        let colour = match puff.stuff {
            Stuff::Dust => vec3(0.86, 0.76, 0.52),
            Stuff::Spray => vec3(0.92, 0.98, 1.0),
            Stuff::Leaves => vec3(0.25, 0.6, 0.2),
            Stuff::Smoke(turn) => {
                let colours = stage.spectacle.finery.smoke;
                colours
                    .get(usize::from(turn) % colours.len().max(1))
                    .map_or(Vec3::ONE, |&it| rgb(it))
            }
            Stuff::Rubber => Vec3::splat(0.9),
            Stuff::Soot => Vec3::splat(lerp(0.15, 0.45, puff.age)),
            Stuff::Fire => vec3(1.0, 0.9, 0.3).lerp(vec3(0.9, 0.2, 0.05), puff.age),
        };
        let colour = if puff.stuff == Stuff::Fire { colour } else { colour * brightness };
        let radius_m = puff.radius_m * lerp(0.35, 1.0, puff.age);
        brush.dab(puff.position_m, radius_m, colour, 0.9 * (1.0 - puff.age * puff.age));
    }
}

/// Sets what a [`Brush`] draws with.
#[inline(never)]
pub fn load_puff(list: &mut DrawList, stage: &Stage) {
    list.rdp(&material::MIST);
    stage.load_texture(list, Texture::Puff, Edge::Clamp);
}

impl<'a, 'list, 'words> Brush<'a, 'list, 'words> {
    pub fn new(
        list: &'list mut DrawList<'words>,
        stage: &'a Stage<'a>,
        reach_m: f32,
        screens_left: &'a mut f32,
    ) -> Self {
        let sprites = Sprites::new(list, stage.view, reach_m, Style::DEPTH | Style::TEXTURED);
        Self { stage, sprites, screens_left }
    }

    pub fn dab(&mut self, middle_m: Vec3, radius_m: f32, colour: Vec3, opacity: f32) {
        self.stroke(middle_m, Vec2::splat(radius_m), colour, opacity);
    }

    /// A puff with one radius across the picture, and another up it.
    #[inline(never)]
    pub fn stroke(&mut self, middle_m: Vec3, radii_m: Vec2, colour: Vec3, opacity: f32) {
        let view = self.stage.view;
        let ahead_m = view.to_camera(middle_m).z;
        // A puff thins out as it nears the camera, before it would fill the screen.
        let nearness = smoothstep(2.5, 4.5, ahead_m / radii_m.x);
        if nearness <= 0.0 || !view.sees_ball(middle_m, radii_m.y) {
            return;
        }
        let share = view.screen_share(2.0 * radii_m, ahead_m);
        if share > *self.screens_left {
            return;
        }
        *self.screens_left -= share;
        self.touch(middle_m, radii_m, rgba(colour, opacity * nearness));
    }

    /// Draws a puff wherever it is, and does not count its area.
    #[inline]
    fn touch(&mut self, middle_m: Vec3, radii_m: Vec2, colour: [u8; 4]) {
        let axes_m = [self.stage.view.right() * radii_m.x, self.stage.view.up() * radii_m.y];
        self.sprites.picture(Texture::Puff.layout(), middle_m, axes_m, colour);
    }
}
