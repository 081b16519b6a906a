//! The flight again, from other cameras.

use updraft_flight::camera::Framing;
use updraft_flight::replay::Playback;
use updraft_flight::scene::Scene;
use updraft_rumble::Buttons;
use updraft_wording::Tone;

use super::conduct::{Backdrop, Conduct, Facts, Guard};
use super::intent::Intent;
use super::lens::Lens;
use super::menu::Item;
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::views::Mood;
use crate::world::World;

pub(super) const ITEM: Item = Item::Open("Replay", "Watch the whole flight again", Screen::Replay);

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    scene: Scene,
    playback: Playback,
    /// While there is one, the replay is held.
    lens: Option<Lens>,
}

impl Conduct for Replay {
    const FACTS: Facts = Facts::new("replay", "Replay").mood(Mood::Playing);

    fn open(_: Option<Screen>, shared: &mut Shared, world: &World) -> Self {
        let mut scene = Scene::new(&shared.content(world), shared.pilot);
        scene.effects.has_smoke = !shared.finery.smoke.is_empty();
        Self { scene, playback: Playback::default(), lens: None }
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        if let Some(lens) = &mut self.lens {
            lens.step(shared, &world.terrain);
            self.lens.take_if(|_| pressed.intersects(Buttons::B | Buttons::START));
            return Transition::Stay;
        }
        if pressed.contains(Buttons::R) {
            self.lens = Some(Lens::at(self.scene.camera.pose()));
        }
        let intent = Intent::of(pressed, shared);
        // A hurries it.
        if matches!(intent, Intent::Choose) && !shared.pad().buttons.contains(Buttons::START) {
            shared.click = None;
            return Transition::Stay;
        }
        intent.dismiss()
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        let playing = Foreground::Replay(shared.title(), self.scene.flight.time_s());
        self.lens.map_or(playing, |lens| Foreground::Lens(lens.steps))
    }

    fn animate(&mut self, shared: &mut Shared, world: &mut World) -> Transition {
        if self.lens.is_some() {
            return Transition::Stay;
        }
        shared.has_moved = true;
        let is_hurried = shared.pad().buttons.contains(Buttons::A);
        for _ in 0..=u8::from(is_hurried) {
            let controls = self.playback.next(&shared.recorder, world.tape());
            if controls.is_none() && self.scene.flight.outcome().is_none() {
                shared.notices.post("replay-cut", Tone::Neutral, "The rest was too long to keep");
                return Transition::Back;
            }
            let (controls, content) = (controls.unwrap_or_default(), &shared.content(world));
            self.scene.step(controls, Framing::Replay, Buttons::empty(), content);
        }
        if self.scene.is_over() { Transition::Back } else { Transition::Stay }
    }

    fn guard(&self, shared: &Shared) -> Guard {
        Guard::double_tap(0, shared)
    }

    fn backdrop(&self, _: &Shared) -> Backdrop<'_> {
        self.lens.map_or(Backdrop::Scene(&self.scene), |lens| {
            Backdrop::Free(Some(&self.scene), lens.pose())
        })
    }
}
