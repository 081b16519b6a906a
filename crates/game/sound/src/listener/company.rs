//! What is heard of a bout besides the first player's own flight.

use updraft_flight::scene::Scene;
use updraft_formats::sound::Effect;
use updraft_game::Spectacle;
use updraft_party::{Bout, News};
use updraft_world::content::Content;

use super::desk::{Desk, Tone};
use super::{flight, voices};

/// The room has one pair of speakers, so everyone's rings, missiles and cries come from it.
#[inline(never)]
pub fn hear(desk: &mut Desk, bout: &Bout, spectacle: &Spectacle, content: &Content) {
    let is_another = |scene: &Scene| !core::ptr::eq(scene, spectacle.scene);
    for scene in
        bout.fliers.iter().filter(|it| it.is_person && is_another(&it.scene)).map(|it| &it.scene)
    {
        scene.events.iter().for_each(|&event| flight::hear_event(desk, event, scene, content));
        voices::hear(desk, &Spectacle { scene, ..*spectacle });
    }
    let (effect, semitones) = match bout.news {
        None => return,
        Some(News::Count) => (Effect::Count, 0.0),
        Some(News::Go) => (Effect::Count, 12.0),
        Some(News::Fired) => (Effect::Cannon, 0.0),
        Some(News::Lit) => (Effect::Ignite, 0.0),
        Some(News::Splashed) => (Effect::Splash, 0.0),
        Some(News::Over) => (Effect::Success, 0.0),
    };
    desk.play(effect, Tone::new(1.0, semitones));
}
