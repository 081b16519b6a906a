//! What a preview shows, and where the camera stands for it.

use std::f32::consts::{FRAC_PI_4, PI};

use updraft_baker::island::Sight;
use updraft_formats::cannon::Level;
use updraft_formats::task::{Start, Task};
use updraft_math::{Magnitude, Vec2, Vec3, round_to_integer};
use updraft_world::terrain::Terrain;

use super::{COURSE, SCENE};

/// The camera stands this many of a thing's radii from it, and no nearer than a pilot would come.
const DISTANCE_RADII: f32 = 3.4;
const LEAST_DISTANCE_M: f32 = 45.0;
/// How far it turns from the best side, and how steeply it looks down, until it has a clear view.
const TURNS_RAD: [f32; 6] = [0.0, FRAC_PI_4, -FRAC_PI_4, 2.0 * FRAC_PI_4, -2.0 * FRAC_PI_4, PI];
const RISES: [f32; 3] = [0.25, 0.7, 2.0];
const HEADROOM_M: f32 = 12.0;

/// One picture.
pub struct Shot {
    pub caption: String,
    /// The script that sets it up.
    pub commands: String,
}

/// Gathers shots in order.
struct Shoot<'a> {
    terrain: &'a Terrain<'a>,
    shots: Vec<Shot>,
    /// The command that the first free camera has to wait for.
    scene: String,
}

pub fn of_task(task: &Task, terrain: &Terrain) -> Vec<Shot> {
    let mut shoot = Shoot::begin(terrain, format!("brief {COURSE}\nwait for 4s"), SCENE);
    let field = terrain.airfield();
    let mut last_m = match task.start {
        Start::Runway | Start::RunwayReversed => field.centre_m,
        Start::Ground { place_m, .. } => place_m,
        Start::Air { position_m, .. } | Start::Thrown { position_m, .. } => position_m.truncate(),
    };
    // Each is seen as a pilot would come to it from the one before.
    for (number, ring) in (1..).zip(&task.rings) {
        let axis = ring.facing.truncate();
        let side = if axis.dot(last_m - ring.centre_m.truncate()) < 0.0 { -axis } else { axis };
        shoot.look(format!("Ring {number}"), ring.centre_m, 1.3 * ring.reach_m(), side);
        last_m = ring.centre_m.truncate();
    }
    let targets = (1..).zip(&task.targets).map(|(number, it)| {
        (format!("Target {number}"), it.centre_m(terrain.life(), 0.0), 2.0 * it.radius_m, None)
    });
    let subjects = task.subjects.iter().map(|it| {
        let side = it.bearing.map(|it| -Vec2::from_angle(it.heading_rad).perp());
        (format!("Photograph: {}", it.name), it.place_m(terrain.life(), 0.0), 35.0, side)
    });
    let perches = (1..)
        .zip(&task.perches)
        .map(|(number, it)| (format!("Perch {number}"), it.centre_m, 2.0 * it.radius_m, None));
    let splitters = (1..)
        .zip(&task.splitters)
        .map(|(number, it)| (format!("Splitter {number}"), it.centre_m, 2.0 * it.radius_m, None));
    let balls =
        task.balls.iter().map(|it| ("The ball".into(), it.centre_m, 2.0 * it.radius_m, None));
    let asked = targets.chain(subjects).chain(perches).chain(splitters).chain(balls);
    let pads = (1..).zip(&task.pads).map(|(number, it)| {
        (format!("Landing pad {number}"), it.middle_m(terrain.life(), 0.0), 1.2 * it.radius_m, None)
    });
    let secrets = task
        .secrets
        .iter()
        .map(|it| (format!("Secret: {}", it.name), it.centre_m, it.radius_m, None));
    for (caption, centre_m, radius_m, side) in asked.chain(pads).chain(secrets) {
        shoot.look(caption, centre_m, radius_m, side.unwrap_or(last_m - centre_m.truncate()));
        last_m = centre_m.truncate();
    }
    if task.lands_on_runway {
        shoot.runway("Landing: the runway");
    }
    shoot.shots
}

pub fn of_level(level: &Level, terrain: &Terrain) -> Vec<Shot> {
    let mut shoot = Shoot::begin(terrain, format!("brief {SCENE}\nwait for 4s"), COURSE);
    let guns_m = level.guns_m.iter().sum::<Vec3>() / level.guns_m.len() as f32;
    for target in &level.targets {
        let centre_m = target.track.at(0.0);
        let side = (guns_m - centre_m).truncate();
        shoot.look(format!("Target: {}", target.name), centre_m, 1.5 * target.radius_m, side);
    }
    for (number, &gun_m) in (1..).zip(&level.guns_m).skip(1) {
        shoot.look(format!("Site of gun {number}"), gun_m, 10.0, (gun_m - guns_m).truncate());
    }
    shoot.shots
}

pub fn of_island(sights: &[Sight], terrain: &Terrain) -> Vec<Shot> {
    // A briefing's air is clear, and from this height the whole map is in view.
    let mut shoot =
        Shoot::begin(terrain, format!("brief {SCENE}\ncamera 0,-1,5600 to 0,0,0"), SCENE);
    let [east, north, _] = terrain.island().header.climate.towards_sun.map(|it| it.get());
    let sunny_side = Vec2::new(east, north);
    shoot.look("From the sea".into(), Vec3::ZERO, 800.0, sunny_side);
    shoot.runway("The runway");
    for Sight { name, centre_m, radius_m } in sights {
        let caption = format!("{name} at {:.0}, {:.0}", centre_m.x, centre_m.y);
        shoot.look(caption, *centre_m, *radius_m, sunny_side);
    }
    shoot.shots
}

impl<'a> Shoot<'a> {
    /// Starts with the map, which some commands show, and the start. What follows is seen in the
    /// course called `scene`.
    fn begin(terrain: &'a Terrain<'a>, commands: String, scene: &str) -> Self {
        let map = Shot { caption: "The map".into(), commands };
        let commands = format!("camera off\nstart {COURSE}\nwait for 1s");
        let start = Shot { caption: "The start".into(), commands };
        Self { terrain, shots: vec![map, start], scene: format!("start {scene}\n") }
    }

    fn runway(&mut self, caption: &str) {
        let field = self.terrain.airfield();
        let aim_m = field.to_world(Vec2::NEG_Y * 0.35 * field.length_m).extend(field.height_m);
        self.look(caption.into(), aim_m, 80.0, -field.forward);
    }

    /// Looks at a ball, from `side` of it if nothing is in the way.
    fn look(&mut self, caption: String, centre_m: Vec3, radius_m: f32, side: Vec2) {
        let side = side.direction_or(Vec2::NEG_Y);
        let distance_m = (DISTANCE_RADII * radius_m).max(LEAST_DISTANCE_M);
        let eye_m = |(rise, turn_rad)| {
            let way = Vec2::from_angle(turn_rad).rotate(side).extend(rise).direction_or(Vec3::Z);
            let eye_m = centre_m + way * distance_m;
            eye_m.with_z(eye_m.z.max(self.terrain.height_m(eye_m.truncate()) + HEADROOM_M))
        };
        let is_clear = |eye_m: &Vec3| {
            let space = self.terrain.space();
            !space.hides(*eye_m, centre_m + 2.0 * Vec3::Z)
                && !space.is_obstructed(*eye_m, HEADROOM_M)
        };
        let tries = RISES.into_iter().flat_map(|rise| TURNS_RAD.map(|turn_rad| (rise, turn_rad)));
        let eye_m = tries.map(eye_m).find(is_clear).unwrap_or_else(|| eye_m((RISES[0], 0.0)));
        let [from, to] = [eye_m, centre_m].map(|point_m| {
            point_m.to_array().map(|it| round_to_integer::<i16>(it).to_string()).join(",")
        });
        let commands = format!("{}camera {from} to {to}", std::mem::take(&mut self.scene));
        self.shots.push(Shot { caption, commands });
    }
}
