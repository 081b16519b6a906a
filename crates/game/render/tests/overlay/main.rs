//! The overlay's commands on every screen, as reached through the game's inputs.

mod art;
mod frame;
mod hud;
mod instruments;
mod overlap;
mod sheets;
mod together;
mod viewer;

use updraft_formats::task::Start;
use updraft_game::screens::{BenchmarkStage, Foreground};
use updraft_game::{Page, Screen};
use updraft_math::{attitude, vec3};
use updraft_render::overlay::{self, Load};
use updraft_rumble::{Buttons, Device, Error, Pad, Pak, Port, PortStatus};
use updraft_save::{Save, Status};
use updraft_world::pose::Pose;

use crate::frame::{Area, Frame};
use crate::sheets::art;
use crate::viewer::{SAFE_AREA, Viewer, view_from};

/// Plays to the results, checking a frame every so many steps.
fn fly(viewer: &mut Viewer, every: u32, mut pilot: impl FnMut(&mut Viewer) -> Pad) {
    while viewer.game().screen() != Screen::Results {
        let pad = pilot(viewer);
        viewer.step(Some(pad));
        if viewer.game().screen_steps().is_multiple_of(every) {
            viewer.check();
        }
    }
    viewer.press(Buttons::empty());
}

#[test]
fn every_course_fits_from_its_list_to_its_photographs() {
    for wing in ["Flight school", "Free flight", "Cannon games"] {
        let mut viewer = Viewer::new(Save::default());
        viewer.choose(wing);
        (0..6).for_each(|_| viewer.press(Buttons::DOWN));
        viewer.press(Buttons::A);
        for _ in 0..viewer.game().listing().pages().count() {
            for _ in 0..viewer.game().listing().rows().count() {
                visit(&mut viewer);
                viewer.press(Buttons::DOWN);
            }
            viewer.press(Buttons::RIGHT);
        }
    }
}

/// Goes through the selected course's screens, and back to the list. Winning it opens the next.
fn visit(viewer: &mut Viewer) {
    viewer.press(Buttons::A);
    assert_eq!(viewer.game().screen(), Screen::Briefing);
    viewer.choose("Controls");
    viewer.press(Buttons::B);
    viewer.choose("Start");
    viewer.press(Buttons::START);
    if viewer.game().cannon().is_none() {
        viewer.choose("Map");
        viewer.press(Buttons::B);
    }
    if viewer.game().course().page == Page::FreeFlight {
        return ["Quit", "Yes"].into_iter().for_each(|item| viewer.choose(item));
    }
    viewer.choose("Retry");
    fly(viewer, 97, |it| it.hosted.autopilot_pad());
    if viewer.game().menu().unwrap().rows().any(|row| row.label == "Photos") {
        viewer.choose("Photos");
        (0..5).for_each(|_| viewer.press(Buttons::RIGHT));
        viewer.press(Buttons::B);
    }
    viewer.choose("Leave");
    if viewer.game().screen() == Screen::Ending {
        (0..20).for_each(|_| viewer.press(Buttons::empty()));
        (0..3).for_each(|_| viewer.press(Buttons::A));
    }
}

#[test]
fn flights_that_go_wrong_fit() {
    for (fuel, stick_x, stick_y) in [(0.01, 0, 0), (0.16, 80, 80), (1.0, -80, 40), (1.0, 0, 80)] {
        let mut viewer = Viewer::with_task(|task| {
            task.title = "A Title Of The Full Size".try_into().unwrap();
            task.start = Start::Air { position_m: vec3(-280.0, -900.0, 150.0), heading_rad: 0.0 };
            (task.fuel, task.time_limit_s) = (fuel, 40.0);
        });
        fly(&mut viewer, 17, |_| Pad { buttons: Buttons::A, stick_x, stick_y });
        assert_eq!(viewer.game().flight().outcome().unwrap().medal, None);
        viewer.choose("Replay");
    }
}

#[test]
fn every_menu_row_and_value_fits() {
    let mut viewer = Viewer::new(Save::default());
    viewer.choose("Options");
    viewer.choose("Erase scores");
    viewer.choose("No");
    for group in ["Sound and picture", "Controls"] {
        viewer.choose(group);
        for _ in 0..6 {
            (0..4).for_each(|_| viewer.press(Buttons::RIGHT));
            viewer.press(Buttons::DOWN);
        }
        viewer.press(Buttons::B);
    }
    viewer.choose("Controls");
    viewer.choose("Calibrate stick");
    viewer.press(Buttons::A);
    viewer.press(Buttons::A);
    for (stick_x, stick_y) in [(127, 127), (-128, -128)] {
        viewer.watch(Some(Pad { stick_x, stick_y, ..Pad::default() }));
    }
    assert_eq!(viewer.game().screen(), Screen::Calibration);
    (0..3).for_each(|_| viewer.press(Buttons::B));
    viewer.input.save = Status::Newer;
    viewer.press(Buttons::empty());
    viewer.choose("Yes");

    (0..3).for_each(|_| viewer.press(Buttons::A));
    viewer.choose("Instructor");
    viewer.press(Buttons::B);
    viewer.choose("Start");
    viewer.watch(None);
    assert_eq!(viewer.game().screen(), Screen::Unplugged);
    viewer.press(Buttons::empty());
    viewer.press(Buttons::START);
    viewer.choose("Quit");
    viewer.choose("Yes");
    assert_eq!(viewer.game().screen(), Screen::Courses);
}

#[test]
fn the_motor_test_fits_whatever_is_plugged_in() {
    let mut viewer = Viewer::new(Save::default());
    viewer.input.player = Some(Port::One);
    viewer.choose("Motor test");
    viewer.press(Buttons::A);
    for (device, pak, result) in [
        (Device::Controller, Pak::Rumble, Ok(())),
        (Device::Controller, Pak::Rumble, Err(Error::ControllerFailure)),
        (Device::Controller, Pak::Faulty, Err(Error::ControllerFailure)),
        (Device::Controller, Pak::Other, Err(Error::WrongDevice)),
        (Device::Keyboard, Pak::None, Err(Error::NoPak)),
        (Device::Unknown, Pak::None, Err(Error::NoPak)),
    ] {
        let status = PortStatus { device, pak, result, motor_on: true, duty_percent: 100 };
        viewer.input.ports = [status; 4];
        (0..3).for_each(|_| viewer.press(Buttons::empty()));
    }
    assert_eq!(viewer.game().screen(), Screen::MotorTest);
}

#[test]
fn the_benchmark_flies_over_every_island_and_its_figures_fit() {
    let mut viewer = Viewer::new(Save::default());
    ["Options", "Benchmark"].into_iter().for_each(|item| viewer.choose(item));
    let mut islands = Vec::new();
    while !matches!(viewer.game().foreground(), Foreground::Benchmark(BenchmarkStage::Finished(4)))
    {
        islands.push(viewer.game().island_name().to_owned());
        viewer.press(Buttons::empty());
        assert!(islands.len() < 2000, "it does not end");
    }
    islands.dedup();
    assert_eq!(islands.len(), 4, "{islands:?}");
    (0..30).for_each(|_| viewer.press(Buttons::empty()));
    viewer.press(Buttons::B);
    assert_eq!(viewer.game().menu().unwrap().selected_row().label, "Benchmark");
}

#[test]
fn the_pointer_shows_wherever_the_camera_looks() {
    let mut viewer = Viewer::with_task(|_| ());
    viewer.press(Buttons::empty());
    let marker_rows = usize::from(art().icon(updraft_formats::overlay::Icon::Marker).size[1]);
    let position_m = viewer.game().camera().pose().position_m;
    let frames = (0..400_u16).map(|turn| {
        let [heading_rad, pitch_rad] = [f32::from(turn) * 0.31, f32::from(turn % 21) * 0.1 - 1.0];
        let pose = Pose { position_m, rotation: attitude(heading_rad, pitch_rad, 0.0) };
        let view = view_from(pose, false);
        (view, viewer.frame(&view))
    });
    let frames: Vec<_> = frames.collect();
    let instruments = frames.iter().map(|(_, frame)| frame.triangles).min().unwrap();
    let (mut markers, mut arrows) = (0, 0);
    for (view, frame) in frames {
        assert!(frame.rectangles.iter().all(|area| SAFE_AREA.holds(area)));
        // An arrow or an upturned marker is two triangles more than the instruments have.
        if frame.triangles == instruments + 2 {
            arrows += 1;
        } else {
            let x = view.project(viewer.hosted.content().task.rings[0].centre_m).unwrap().x;
            let is_over = |Area(columns, rows): &Area| {
                rows.len() == marker_rows
                    && ((columns.start + columns.end) as f32 / 2.0 - x).abs() < 1.0
            };
            assert!(frame.rectangles.iter().any(is_over));
            markers += 1;
        }
    }
    assert!(markers > 10 && arrows > 10);
}

#[test]
fn the_meter_fits_any_load() {
    let pose = Viewer::new(Save::default()).game().camera().pose();
    let most = u32::MAX;
    let absurd = Load {
        frame_us: 1,
        cpu_us: most,
        rsp_us: most,
        rdp_us: most,
        end_us: most,
        modelled_us: most,
        late_frames: 88,
        detail_level: 255,
    };
    for (load, is_wide) in [(Load::default(), false), (absurd, false), (absurd, true)] {
        let view = view_from(pose, is_wide);
        let frame =
            Frame::of(|list, supply| overlay::draw_meter(list, &art(), supply, &view, &load));
        assert!(frame.glyphs.len() > 20 && frame.rectangles.iter().all(|it| SAFE_AREA.holds(it)));
    }
}
