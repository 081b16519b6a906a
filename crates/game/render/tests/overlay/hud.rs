//! No two items of the HUD overlap, at their widest values, in both shapes of picture and both
//! units. [`Viewer::check_layout`] looks at every pixel; these tests make the values wide.

use updraft_cannon::Phase;
use updraft_canvas::Face;
use updraft_formats::task::{CraftKind, Cue, FuelZone, Hint, MOST_RINGS, Ring, Start, Task};
use updraft_game::{Options, Screen};
use updraft_math::{Vec3, attitude, round_to_integer, vec3};
use updraft_render::overlay;
use updraft_rumble::{Buttons, Device, Pad};
use updraft_save::{Save, Status};
use updraft_sim::air::Wind;
use updraft_wording::Units;
use updraft_world::pose::Pose;

use crate::frame::Frame;
use crate::overlap::Kind;
use crate::sheets::art;
use crate::viewer::{Viewer, view_from};

const WIDEST_HINT: &str =
    "Wheel slowly down the wide warm meadow and hold A or B when you come near it";

fn viewers() -> impl Iterator<Item = Viewer> {
    [Units::Metric, Units::Imperial].into_iter().map(|units| {
        let mut save = Save::default();
        Options { units, ..Options::default() }.store(&mut save.options);
        Viewer::new(save)
    })
}

fn fly(viewer: &mut Viewer, course: &str, edit: impl FnOnce(&mut Task)) {
    viewer.start(course);
    let mut task = viewer.hosted.content().task.clone();
    edit(&mut task);
    viewer.hosted.fly(task);
}

/// Holds a reading for so many seconds, or to the end of play, with a notice and "Saving" coming
/// and going.
fn endure(viewer: &mut Viewer, seconds: u32, mut pad: impl FnMut(&mut Viewer) -> Pad) {
    for step in 0..60 * seconds {
        if !viewer.game().screen().is_play() {
            return;
        }
        viewer.input.save = if step % 700 == 100 { Status::Writing } else { Status::Ready };
        viewer.input.ports[3].device = if step % 1100 < 550 { Device::None } else { Device::Mouse };
        let pad = pad(viewer);
        viewer.step(Some(pad));
        if step % 23 == 0 {
            viewer.check_layout();
        }
    }
}

#[test]
fn an_overlap_is_noticed() {
    let viewer = &mut Viewer::with_task(|_| ());
    viewer.press(Buttons::empty());
    let (art, content) = (art(), viewer.hosted.content());
    let view = view_from(viewer.game().viewpoint(), false);
    let twice = Frame::in_pieces(|list, supply| {
        (0..2).for_each(|_| {
            overlay::draw(
                list,
                &art,
                supply,
                &viewer.game().overlay(),
                &Default::default(),
                &content,
                &view,
            )
        });
    });
    assert!(twice.pieces.unwrap().overlap().is_some());

    // Icons that are turned, stretched and plain are all seen at about their size.
    let pieces = viewer.frame(&view).pieces.unwrap();
    for (name, least) in [("needle", 40), ("column", 400), ("power", 60), ("marker", 100)] {
        let pixels = pieces.pixels_of(|kind| kind == Kind::Icon(name)).count();
        assert!((least..4 * least).contains(&pixels), "{name}: {pixels}");
    }
}

#[test]
fn a_dive_from_the_ceiling_in_a_gale_fits() {
    for mut viewer in viewers() {
        // On the way to land, to a ring, to a subject, and in a climb.
        for (course, craft) in [
            ("practice-gyrocopter", CraftKind::Gyrocopter),
            ("practice-glider", CraftKind::Glider),
            ("first-flight", CraftKind::Gyrocopter),
            ("postcards", CraftKind::Glider),
            ("last-lift", CraftKind::Glider),
        ] {
            fly(&mut viewer, course, |task| {
                task.start =
                    Start::Air { position_m: vec3(2000.0, -2000.0, 1000.0), heading_rad: 0.5 };
                (task.craft, task.fuel, task.weather.wind) = (craft, 0.02, Wind::steady(30.0, 1.0));
                task.hints =
                    [Hint { text: WIDEST_HINT.try_into().unwrap(), cue: Cue::At { time_s: 3.0 } }]
                        .into();
            });
            endure(&mut viewer, 40, |_| Pad { stick_x: 25, stick_y: 85, ..Pad::default() });
        }
    }
}

#[test]
fn a_dive_on_to_a_summit_fits() {
    for mut viewer in viewers() {
        for course in ["practice-gyrocopter", "practice-glider"] {
            fly(&mut viewer, course, |task| {
                task.start =
                    Start::Air { position_m: vec3(-600.0, 800.0, 760.0), heading_rad: 0.0 };
                task.weather.wind = Wind::steady(30.0, 0.0);
            });
            endure(&mut viewer, 20, |_| Pad { stick_y: 85, ..Pad::default() });
        }
    }
}

#[test]
fn the_fullest_count_and_the_longest_clock_fit_beside_a_message() {
    for mut viewer in viewers() {
        let start_m = vec3(2400.0, -2400.0, 500.0);
        fly(&mut viewer, "first-flight", |task| {
            task.start = Start::Air { position_m: start_m, heading_rad: 0.0 };
            let ring = |index| Ring::plain(start_m + Vec3::Y * 60.0 * index as f32, Vec3::Y, 200.0);
            task.rings = (1..=MOST_RINGS).map(ring).collect();
        });
        endure(&mut viewer, 100, |_| Pad::default());
        assert_eq!(viewer.game().flight().rings().count(), MOST_RINGS);

        fly(&mut viewer, "free-gyrocopter", |task| {
            task.start = Start::Runway;
            task.fuel_zones = [FuelZone { centre_m: Vec3::ZERO, radius_m: 5000.0 }].into();
        });
        viewer.press(Buttons::A);
        for minutes in [10, 90] {
            (0..minutes * 3600)
                .for_each(|_| viewer.step(Some(Pad { buttons: Buttons::B, ..Pad::default() })));
            endure(&mut viewer, 3, |_| Pad { stick_x: 80, buttons: Buttons::B, ..Pad::default() });
        }
        assert!(viewer.game().flight().time_s() > 6000.0);
    }
}

#[test]
fn a_race_against_a_ghost_fits() {
    for mut viewer in viewers() {
        viewer.start("first-glide");
        endure(&mut viewer, 200, |it| it.hosted.autopilot_pad());
        viewer.choose("Retry");
        viewer.watch(Some(Pad { stick_y: -30, ..Pad::default() }));
        let mut marked = 0;
        endure(&mut viewer, 30, |viewer| {
            if viewer.game().screen_steps().is_multiple_of(60) {
                let pieces =
                    viewer.frame(&view_from(viewer.game().viewpoint(), false)).pieces.unwrap();
                marked += u32::from(
                    pieces.pixels_of(|it| it == Kind::Icon("ghost")).any(|[_, y]| y < 165),
                );
            }
            viewer.hosted.autopilot_pad()
        });
        assert!(marked >= 20, "the ghost was marked for {marked} s of 30");
    }
}

#[test]
fn every_cannon_game_fits_and_the_duel_with_four_guns_at_full_charge() {
    for mut viewer in viewers() {
        for course in ["range", "range-frostholm", "range-cinder", "cannonball-3", "skyshot-3"] {
            viewer.start(course);
            viewer.watch(Some(Pad { buttons: Buttons::R, ..Pad::default() }));
            endure(&mut viewer, 60, |it| it.hosted.autopilot_pad());
        }
        viewer.start("duel");
        let (down, right) = (Buttons::DOWN, Buttons::RIGHT);
        [down, down, right, down, right, Buttons::A].into_iter().for_each(|it| viewer.press(it));
        for _ in 0..6 {
            while viewer.game().cannon().unwrap().0.field().phase != Phase::Aiming {
                endure(&mut viewer, 1, |_| Pad::default());
            }
            for _ in 0..3 {
                viewer.press(Buttons::C_RIGHT);
                endure(&mut viewer, 2, |_| Pad {
                    buttons: Buttons::R | Buttons::C_UP,
                    ..Pad::default()
                });
                for is_wide in [false, true] {
                    guns_are_pinned_where_they_stand(&viewer, is_wide);
                }
            }
            endure(&mut viewer, 4, |_| Pad { stick_x: 80, ..Pad::default() });
            viewer.press(Buttons::A);
        }
    }
}

fn guns_are_pinned_where_they_stand(viewer: &Viewer, is_wide: bool) {
    let view = view_from(viewer.game().viewpoint(), is_wide);
    let pieces = viewer.frame(&view).pieces.unwrap();
    let guns = viewer.game().cannon().unwrap().0.field().guns.iter();
    for (gun, shape) in
        guns.zip(["dot", "square", "triangle", "plus"]).filter(|it| it.0.is_fighting())
    {
        let [x, y] = view.project(gun.pivot_m).unwrap().to_array().map(round_to_integer::<i32>);
        let is_near = |at: [i32; 2]| (at[0] - x).abs() < 18 && (at[1] - y).abs() < 18;
        let is_under_words = y < 120
            && (viewer.game().is_saving()
                || viewer.game().notice().is_some()
                || viewer.game().message().is_some());
        assert!(
            pieces.pixels_of(|it| it == Kind::Icon(shape)).any(is_near) || is_under_words,
            "{shape} at {x}, {y}"
        );
    }
}

#[test]
fn no_message_covers_the_objective_wherever_that_is() {
    let mut viewer = Viewer::with_task(|task| {
        task.hints =
            [Hint { text: WIDEST_HINT.try_into().unwrap(), cue: Cue::At { time_s: 0.0 } }].into();
    });
    viewer.press(Buttons::empty());
    assert_eq!(
        (viewer.game().screen(), viewer.game().message().unwrap().lines().count()),
        (Screen::Flight, 2)
    );
    let ring = viewer.hosted.content().task.rings[0];
    let mut seen = 0;
    for turn in 0..600_u16 {
        let [heading_rad, pitch_rad] =
            [f32::from(turn % 15) * 0.08 - 0.56, f32::from(turn / 15 % 20) * 0.04 - 0.4];
        let away_m = if turn < 300 { 700.0 } else { 260.0 };
        let pose = Pose {
            position_m: ring.centre_m - Vec3::Y * away_m,
            rotation: attitude(heading_rad, pitch_rad, 0.0),
        };
        let view = view_from(pose, turn % 2 == 0);
        let frame = viewer.frame(&view);
        let pieces = frame.pieces.as_ref().unwrap();
        assert_eq!(
            (pieces.overlap(), crate::viewer::crowded(&frame, Screen::Flight)),
            (None, None),
            "{turn}"
        );

        let middle = view.project(ring.centre_m).unwrap();
        let radius = middle.y
            - view.project(ring.centre_m + pose.rotation.z_axis * ring.radius_m).unwrap().y;
        let [x, y, radius] = [middle.x, middle.y, radius].map(round_to_integer::<i32>);
        if (40..=280).contains(&x) && (34..=110).contains(&y) {
            // The distance beside the marker is no message, and it is under 50 pixels wide.
            let letters = pieces.pixels_of(|it| it == Kind::Glyph(Face::Text));
            let rows: Vec<_> = letters
                .filter(|at| (100..220).contains(&at[0]) && (at[0] - x).abs() > 25)
                .map(|at| at[1])
                .collect();
            assert!(rows.len() > 200, "the hint is missing at {turn}");
            let is_beside = (x - 160).abs() > radius + if view.is_wide() { 80 } else { 105 };
            assert!(is_beside || rows.iter().all(|row| (row - y).abs() >= radius), "{turn}");
            seen += 1;
        }
    }
    assert!(seen > 100, "{seen}");
}
