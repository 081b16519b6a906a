//! Whole frames from seeded places, run through the reference.

use std::path::Path;

use updraft_cartridge::ram_map;
use updraft_craft::Pilot;
use updraft_formats::pack::{FIRST_TASK, Kind};
use updraft_formats::task::{Light, Sky, Start, Task};
use updraft_game::Hosted;
use updraft_geometry::{DrawList, reference};
use updraft_input::Input;
use updraft_landscape::{Detail, Effort};
use updraft_math::{Vec3, vec2};
use updraft_pack::{Directory, HostShelf, STOCK_BYTES};
use updraft_render::overlay::Load;
use updraft_render::{Frame, Renderer};
use updraft_rumble::{Buttons, Pad};
use updraft_save::Save;
use updraft_world::content::Content;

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
