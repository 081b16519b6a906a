//! A plan of the island with a task and a flight on it, and the flight's heights below.

use std::f32::consts::TAU;
use std::path::Path;

use image::{ColorType, ImageFormat};
use miette::{Context, IntoDiagnostic, Result};
use updraft_formats::task::Task;
use updraft_island::MAP_HALF_M;
use updraft_math::{Vec2, Vec3, round_to_integer, to_integer, vec2, vec3};
use updraft_world::terrain::Terrain;

use super::trial::Trial;

const PIXEL_M: f32 = 4.0;
const SIDE: u16 = 1280;
const PROFILE_HEIGHT: u16 = 220;
const GRID_M: f32 = 500.0;
const CONTOUR_M: f32 = 50.0;

type Colour = [u8; 3];
const BLACK: Colour = [0, 0, 0];
const WHITE: Colour = [255, 255, 255];
const RED: Colour = [230, 20, 20];
const YELLOW: Colour = [255, 230, 0];
const ORANGE: Colour = [255, 130, 0];
const MAGENTA: Colour = [255, 0, 255];
const CYAN: Colour = [0, 255, 255];
const EARTH: Colour = [130, 110, 80];

struct Picture(Vec<Colour>);

impl Picture {
    /// A square two pixels wide, by its top left corner.
    fn dot(&mut self, pixel: Vec2, colour: Colour) {
        for offset in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            let Vec2 { x, y } = pixel + offset;
            let index = to_integer::<usize>(y) * usize::from(SIDE) + to_integer::<usize>(x);
            if (0.0..SIDE.into()).contains(&x) && y >= 0.0 && index < self.0.len() {
                self.0[index] = colour;
            }
        }
    }

    fn place(&mut self, place_m: Vec2, colour: Colour) {
        if place_m.abs().max_element() < MAP_HALF_M {
            self.dot(vec2(MAP_HALF_M + place_m.x, MAP_HALF_M - place_m.y) / PIXEL_M, colour);
        }
    }

    fn circle(&mut self, centre_m: Vec3, radius_m: f32, colour: Colour) {
        let points = round_to_integer::<u16>(radius_m * TAU / PIXEL_M).max(8);
        for point in 0..points {
            let way = Vec2::from_angle(TAU * f32::from(point) / f32::from(points));
            self.place(centre_m.truncate() + way * radius_m, colour);
        }
    }
}

/// The land lit from the north-west, with contours and a grid whose axes are darker.
fn ground(place_m: Vec2, terrain: &Terrain) -> Colour {
    let [here_m, east_m, south_m] =
        [Vec2::ZERO, Vec2::X, Vec2::NEG_Y].map(|way| terrain.height_m(place_m + way * PIXEL_M));
    let band = |height_m: f32| to_integer::<i32>(height_m / CONTOUR_M);
    let mut colour = if terrain.space().is_obstructed(place_m.extend(here_m + 3.0), 2.0) {
        vec3(90.0, 30.0, 30.0)
    } else if terrain.airfield().contains(place_m) {
        Vec3::splat(90.0)
    } else if here_m == 0.0 {
        vec3(70.0, 120.0, 190.0)
    } else {
        let light = (1.0 + 0.05 * (east_m + south_m - 2.0 * here_m)).clamp(0.6, 1.2);
        let is_contour = band(here_m) != band(east_m) || band(here_m) != band(south_m);
        let tint =
            vec3(120.0, 175.0, 100.0).lerp(vec3(215.0, 195.0, 180.0), (here_m / 500.0).min(1.0));
        tint * if is_contour { 0.65 } else { light }
    };
    for along_m in place_m.to_array().into_iter().filter(|at_m| at_m.rem_euclid(GRID_M) < PIXEL_M) {
        colour *= if along_m.abs() < PIXEL_M { 0.4 } else { 0.8 };
    }
    colour.to_array().map(to_integer)
}

pub fn draw(task: &Task, terrain: &Terrain, trial: &Trial, path: &Path) -> Result<()> {
    let pixels =
        (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| vec2(column.into(), row.into())));
    let places_m = pixels.map(|at| vec2(at.x * PIXEL_M - MAP_HALF_M, MAP_HALF_M - at.y * PIXEL_M));
    let mut picture = Picture(places_m.map(|place_m| ground(place_m, terrain)).collect());
    picture.0.resize(usize::from(SIDE) * usize::from(SIDE + PROFILE_HEIGHT), WHITE);

    task.weather.thermals.iter().for_each(|it| picture.circle(it.base_m, it.radius_m, WHITE));
    task.rings.iter().for_each(|it| picture.circle(it.centre_m, it.reach_m(), YELLOW));
    task.targets.iter().for_each(|it| picture.circle(it.home_m, it.reach_m(), RED));
    task.perches.iter().for_each(|it| picture.circle(it.centre_m, it.radius_m, YELLOW));
    task.splitters.iter().for_each(|it| picture.circle(it.centre_m, it.radius_m, RED));
    for ball in &task.balls {
        picture.circle(ball.centre_m, ball.radius_m, RED);
        picture.circle(ball.goal_m, ball.goal_radius_m, RED);
    }
    task.giants.iter().for_each(|it| picture.circle(it.centre_m.extend(0.0), it.circle_m, RED));
    let fires_m = task.wildfires.iter().flat_map(|it| &it.fires_m);
    let climbers_m = task.rescues.iter().flat_map(|it| &it.climbers_m);
    let bends_m = task.rivals.iter().flat_map(|it| &it.points_m);
    let nets_m = task.deliveries.iter().map(|it| &it.home_m);
    let marks_m = fires_m.chain(climbers_m).chain(bends_m).chain(nets_m);
    marks_m.for_each(|&at_m| picture.circle(at_m, 20.0, RED));
    task.subjects.iter().for_each(|it| picture.circle(it.centre_m, 30.0, MAGENTA));
    task.secrets.iter().for_each(|it| picture.circle(it.centre_m, it.radius_m, MAGENTA));
    task.pads.iter().for_each(|it| picture.circle(it.centre_m, it.radius_m, ORANGE));
    task.fuel_zones.iter().for_each(|it| picture.circle(it.centre_m, it.radius_m, CYAN));
    task.route.iter().for_each(|it| picture.circle(it.position_m, 6.0, CYAN));

    let top_m = trial.fixes.iter().map(|fix| fix.position_m.z).fold(1.0, f32::max);
    let scale = vec2(
        f32::from(SIDE) / trial.flight.time_s().max(1.0),
        f32::from(PROFILE_HEIGHT - 8) / top_m,
    );
    for fix in &trial.fixes {
        picture.place(fix.position_m.truncate(), BLACK);
        let at = |height_m: f32| {
            vec2(fix.time_s * scale.x, f32::from(SIDE + PROFILE_HEIGHT - 4) - height_m * scale.y)
        };
        picture.dot(at(fix.position_m.z - fix.above_ground_m), EARTH);
        picture.dot(at(fix.position_m.z), BLACK);
        if fix.event.is_some() {
            (-3..=3i8)
                .for_each(|row| picture.dot(at(fix.position_m.z) + Vec2::Y * f32::from(row), RED));
        }
    }
    let (pixels, height) = (picture.0.as_flattened(), SIDE + PROFILE_HEIGHT);
    image::save_buffer_with_format(
        path,
        pixels,
        SIDE.into(),
        height.into(),
        ColorType::Rgb8,
        ImageFormat::Png,
    )
    .into_diagnostic()
    .wrap_err_with(|| format!("cannot write {}", path.display()))
}
