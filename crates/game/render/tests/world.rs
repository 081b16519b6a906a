//! Whole frames from seeded places, run through the reference, and the figures in them.

use std::path::Path;

use updraft_cartridge::ram_map;
use updraft_craft::{Figure, Make, Part, Pilot, Viewing};
use updraft_formats::pack::{FIRST_TASK, Kind};
use updraft_formats::scenery::Model;
use updraft_formats::task::{CraftKind, Light, Sky, Start, Task};
use updraft_game::{Hosted, Screen};
use updraft_geometry::{DrawList, reference};
use updraft_input::Input;
use updraft_landscape::{Detail, Effort};
use updraft_math::{Vec3, lerp, vec2};
use updraft_pack::{Directory, HostShelf, STOCK_BYTES};
use updraft_render::overlay::Load;
use updraft_render::{Frame, Renderer};
use updraft_rumble::{Buttons, Pad};
use updraft_save::Save;
use updraft_world::content::Content;
use updraft_world::pose::Pose;

/// The triangles drawn in a still picture and after some frames over the budget, a second into a
/// flight with a pad held.
fn drawn(
    pack: &[u8],
    position_m: Vec3,
    heading_rad: f32,
    (light, sky): (Light, Sky),
    pad: Pad,
) -> [u32; 2] {
    let directory = Directory::parse(pack).unwrap();
    let mut hosted = Box::new(Hosted::new(pack, Save::default()).unwrap());
    hosted.start(hosted.entry(FIRST_TASK).unwrap(), Pilot::ALL[0]);
    let Content { task, terrain } = hosted.content();
    let position_m = position_m + Vec3::Z * terrain.height_m(position_m.truncate());
    let task = Task { start: Start::Air { position_m, heading_rad }, light, sky, ..task.clone() };
    hosted.fly(task);
    for _ in 0..60 {
        hosted.step(&Input::scripted(Some(Pad { buttons: pad.buttons - Buttons::START, ..pad })));
    }
    let (game, content) = (&hosted.game, &hosted.content());

    let close_up_offset = directory.find(Kind::CloseUp, &content.task.island).unwrap().offset.get();
    let shelf = &mut HostShelf { pack, room: &mut vec![0; STOCK_BYTES] };
    let mut renderer = Renderer::new(directory, |entry| entry.of(pack), 0);
    let mut words = vec![0; ram_map::list_words()];
    let overrun = Effort { rsp_us: 20_000, ..Effort::default() };
    [(Effort::default(), 1), (overrun, 12)].map(|(effort, frames)| {
        let (detail, load, is_hurried) = (Detail::FULL, Load::default(), frames > 1);
        let (earlier, camera) = (None, None);
        let frame = Frame {
            game,
            content,
            close_up_offset,
            earlier,
            camera,
            detail,
            effort,
            effort_fields: 1,
            load,
            readings: &Default::default(),
            is_hurried,
        };
        for _ in 0..frames {
            let mut list = DrawList::new(&mut words);
            let fetched = renderer.draw(&mut list, &frame, shelf);
            assert!(!fetched.is_out_of_room, "the stock overflowed at {position_m}");
            assert!(list.finish().complete, "the list overflowed at {position_m}");
        }
        let counts =
            reference::run(&words, &[pack, shelf.room], &mut vec![0; ram_map::stream_words()]);
        assert_eq!(counts.dropped, 0, "the stream overflowed at {position_m}");
        counts.drawn
    })
}

#[test]
fn every_view_fits_its_buffers_and_the_budget_relieves_the_busiest() {
    let root = Path::new("../../..");
    let pack = updraft_baker::pack::bake(root).unwrap();
    let mut random = fastrand::Rng::with_seed(64);
    let mut views = Vec::new();
    for view in 0..400 {
        let reach_m = [600.0, 2500.0, 2500.0, 30_000.0][view % 4];
        let place_m = (vec2(random.f32(), random.f32()) * 2.0 - 1.0) * reach_m;
        let position_m = place_m.extend(3.0 + 700.0 * random.f32().powi(4));
        // Each button is held in one view of eight, so that most look ahead.
        let pad = Pad::from_bytes((random.u32(..) & random.u32(..) & random.u32(..)).to_be_bytes());
        let light = [Light::Day, Light::Dusk, Light::Night][view % 3];
        // Half are clear, since that has the most to draw in the sky.
        let sky = Sky::ALL.get(random.usize(..8)).copied().unwrap_or_default();
        let [at_full, at_least] = drawn(&pack, position_m, 6.3 * random.f32(), (light, sky), pad);
        assert!(at_least > 0, "nothing was drawn at {position_m}");
        views.push((at_full, at_least));
    }
    // Detail is lowered for the sake of busy views. Many others hold little but the craft.
    views.sort_unstable();
    let busiest = &views[views.len() * 9 / 10..];
    assert!(busiest.iter().all(|(full, least)| least < full), "{busiest:?}");
    let (full, least) = busiest.iter().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    assert!(least < full * 3 / 4, "{least} triangles against {full}");
}

#[test]
fn jointed_pilots_stay_in_one_piece_and_right_side_out_however_they_are_flown() {
    let pack = updraft_baker::pack::bake(Path::new("../../..")).unwrap();
    let mut hosted = Box::new(Hosted::new(&pack, Save::default()).unwrap());
    let mut random = fastrand::Rng::with_seed(64);
    let mut shown = std::collections::HashSet::new();
    for (flight, pilot) in Pilot::ALL.into_iter().cycle().take(36).enumerate() {
        let craft = [CraftKind::Skydiver, CraftKind::Wings, CraftKind::Boots][flight / 12];
        hosted.start(hosted.entry(FIRST_TASK).unwrap(), pilot);
        let Content { task, terrain } = hosted.content();
        let place_m = (vec2(random.f32(), random.f32()) * 2.0 - 1.0) * 1200.0;
        let position_m = place_m.extend(terrain.height_m(place_m) + 120.0);
        let start = Start::Air { position_m, heading_rad: 0.0 };
        hosted.fly(Task { craft, start, ..task.clone() });
        let mut pad = Pad::default();
        for step in 0..1800 {
            if step % 40 == 0 {
                pad = Pad::from_bytes(random.u32(..).to_be_bytes());
                pad.buttons &= Buttons::A | Buttons::B;
            }
            hosted.step(&Input::scripted(Some(pad)));
            if hosted.game.screen() != Screen::Flight {
                break;
            }
            let (scene, terrain) = (hosted.game.spectacle().scene, hosted.content().terrain);
            let (craft, effects) = (scene.flight.craft(), &scene.effects);
            let viewing = Viewing {
                pose: Pose { position_m: craft.position_m(), rotation: craft.rotation() },
                time_s: effects.time_s(),
                lean: effects.lean(),
                stature: lerp(0.82, 1.08, random.f32()),
                girth: lerp(0.8, 1.4, random.f32()),
                floor: &scene.flight.floor(&terrain),
            };
            let mut figure = Figure::new();
            craft.pose(effects.rigging(), &viewing, &mut figure);
            let Some(&Part::Trunk { chest, .. }) = figure.first() else { continue };
            assert!(chest.position_m.distance_squared(craft.position_m()) < 6.0 * 6.0);
            for part in &figure {
                let &Part::Bent { model, pose, bend_m, make } = part else { continue };
                let about = format!("{model:?} in step {step} of flight {flight}: {pose:?}");
                assert!(pose.position_m.distance_squared(chest.position_m) < 1.9 * 1.9, "{about}");
                assert!(pose.rotation.is_finite() && bend_m.abs() < 2.0, "{about}");
                assert!(make == Make::Cloth || pose.rotation.determinant() > 0.0, "{about}");
                shown.insert(model as usize);
            }
        }
    }
    for model in [Model::Canopy, Model::Wing, Model::SpringBoot] {
        assert!(shown.contains(&(model as usize)), "{model:?} was never shown");
    }
}
