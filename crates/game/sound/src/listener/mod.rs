//! What the game sounds like: the tune for each moment, the menus, and the volumes.

mod adventure;
mod band;
mod cannon;
mod cave;
mod company;
mod desk;
mod flight;
mod life;
mod voices;

use updraft_craft::Drive;
use updraft_flight::Medal;
use updraft_formats::sound::{Effect, Tune};
use updraft_game::screens::tally;
use updraft_game::{Mood, Soundscape, Subject, Volume};
use updraft_input::Click;
use updraft_mixer::{Bank, Channel, FULL, Mixer, Placement, Scores};
use updraft_protocol::audio::Block;
use updraft_world::content::Content;

use self::desk::Desk;

/// The level for each step of a volume: 2.5 dB apart, but for the first.
const VOLUMES: [i32; Volume::MOST as usize + 1] =
    [0, 2_457, 3_277, 4_370, 5_827, 7_771, 10_362, 13_818, 18_427, 24_573, FULL];
/// After this many steps with no mixing, as in a script's fast-forward, effects are old news.
const STALE_STEPS: u32 = 12;
/// The band is told how fully to play this often.
const BAND_STEPS: u32 = 16;

/// Follows the game, and mixes what it hears. It never changes the game.
#[derive(Clone, Debug)]
pub struct Listener<'a> {
    mood: Mood,
    mood_steps: u32,
    /// What the moment calls for, and what was last started: the title follows a jingle.
    theme: Option<Tune>,
    tune: Option<Tune>,
    unmixed_steps: u32,
    variometer: flight::Variometer,
    desk: Desk<'a>,
}

impl<'a> Listener<'a> {
    /// A listener that has heard nothing.
    pub fn new(bank: Bank<'a>) -> Self {
        Self {
            mood: Mood::Loading,
            mood_steps: 0,
            theme: None,
            tune: None,
            unmixed_steps: 0,
            variometer: flight::Variometer::default(),
            desk: Desk::new(Mixer::new(bank)),
        }
    }

    /// Follows one step of the game.
    #[inline(never)]
    pub fn hear(&mut self, heard: &Soundscape, content: &Content) {
        let &Soundscape { spectacle, mood, .. } = heard;
        self.unmixed_steps += 1;
        if self.unmixed_steps > STALE_STEPS {
            self.unmixed_steps = 0;
            self.desk.mixer.forget_effects();
        }
        let earlier = core::mem::replace(&mut self.mood, mood);
        self.mood_steps = if mood == earlier { self.mood_steps.saturating_add(1) } else { 0 };
        self.choose_tune(heard, content);
        if self.mood_steps.is_multiple_of(BAND_STEPS) {
            let is_flying = mood == Mood::Playing
                && spectacle.subject == Subject::Flight
                && spectacle.bout.is_none();
            // Three or four views leave the CPU little time for a band.
            self.desk.mixer.is_sparse = spectacle.bout.is_some_and(|it| it.is_quartered());
            self.desk.mixer.fullness =
                if is_flying { band::fullness(&spectacle.scene.flight, content) } else { FULL };
        }
        self.set_levels(heard);
        if earlier == Mood::Playing && mood == Mood::Paused {
            self.desk.mixer.play(Effect::Pause, Channel::Menu, Placement::PLAIN);
        } else if let Some(click) = heard.click {
            self.desk.click(click);
        }

        match (spectacle.subject, spectacle.cannon) {
            _ if !heard.has_moved => {}
            (Subject::Flight, _) if mood == Mood::Menus => {
                flight::hear_from_afar(&mut self.desk, &spectacle.scene.flight);
            }
            (Subject::Flight, _) => {
                flight::hear(&mut self.desk, spectacle.scene, content, &mut self.variometer);
                voices::hear(&mut self.desk, &spectacle);
                if let Some(bout) = spectacle.bout {
                    company::hear(&mut self.desk, bout, &spectacle, content);
                }
            }
            (Subject::Cannon, Some(cannon)) => cannon::hear(&mut self.desk, cannon, content.life()),
            _ => {}
        }
        self.desk.end_step();
    }

    /// Reads the tune's next notes, if they are wanted. It should follow each step.
    #[inline]
    pub fn read_ahead(&mut self, scores: &mut dyn Scores) {
        self.desk.mixer.read_ahead(scores);
    }

    /// Mixes the next block.
    pub fn mix(&mut self, block: &mut Block) {
        self.unmixed_steps = 0;
        self.desk.mixer.mix(block);
    }

    /// The tune that is playing.
    pub fn tune(&self) -> Option<Tune> {
        self.tune
    }

    /// What it plays on.
    pub fn mixer_mut(&mut self) -> &mut Mixer<'a> {
        &mut self.desk.mixer
    }

    fn choose_tune(
        &mut self,
        &Soundscape { spectacle, mood, menu_tune, .. }: &Soundscape,
        content: &Content,
    ) {
        let theme = match mood {
            Mood::Loading | Mood::Paused => self.theme,
            Mood::Menus => Some(menu_tune),
            Mood::Ending => Some(Tune::Glider),
            Mood::Playing if spectacle.subject == Subject::Cannon => {
                Some(if spectacle.level.is_some_and(|it| !it.giants.is_empty()) {
                    Tune::Giant
                } else {
                    Tune::March
                })
            }
            // The band stops for a crash, and for the moment before the verdict.
            Mood::Playing => {
                let flight = &spectacle.scene.flight;
                let is_on = flight.outcome().is_none() && flight.craft().state().crash().is_none();
                let is_on = spectacle.bout.map_or(is_on, |it| !it.is_decided());
                is_on.then(|| band::tune(flight, content.task))
            }
            Mood::Results(_) if self.mood_steps < tally::MEDAL_STEPS => None,
            Mood::Results(None) => Some(Tune::NoMedal),
            Mood::Results(Some(Medal::Bronze)) => Some(Tune::Bronze),
            Mood::Results(Some(Medal::Silver)) => Some(Tune::Silver),
            Mood::Results(Some(Medal::Gold | Medal::Perfect)) => Some(Tune::Gold),
        };
        let tune = if core::mem::replace(&mut self.theme, theme) != theme {
            theme
        } else if theme.is_some() && !self.desk.mixer.has_tune() {
            Some(Tune::Title)
        } else {
            self.tune
        };
        if core::mem::replace(&mut self.tune, tune) != tune {
            self.desk.mixer.play_tune(tune.map(Into::into));
            // The engine would drown the echo, and needs its time, as does a bout.
            let has_engine = mood == Mood::Playing
                && spectacle.subject == Subject::Flight
                && matches!(spectacle.scene.flight.craft().spec().drive, Drive::Engine);
            self.desk.mixer.set_echo(!has_engine && spectacle.bout.is_none());
        }
    }

    fn set_levels(&mut self, heard: &Soundscape) {
        // In eighths. The music stands back in play, so that the pilot hears the craft.
        let [music, world] = match heard.mood {
            Mood::Menus | Mood::Ending => [8, 2],
            Mood::Loading => [8, 0],
            Mood::Playing => [6, 8],
            Mood::Paused => [3, 0],
            Mood::Results(_) => [8, 4],
        };
        let level = |level: u8| VOLUMES[usize::from(level.min(Volume::MOST))];
        let mixer = &mut self.desk.mixer;
        mixer.set_level(Channel::Music, level(heard.music_level) * music / 8);
        mixer.set_level(Channel::World, level(heard.effects_level) * world / 8);
        mixer.set_level(Channel::Menu, level(heard.effects_level));
    }
}

impl Desk<'_> {
    fn click(&mut self, click: Click) {
        let effect = match click {
            Click::Move => Effect::Move,
            Click::Adjust => Effect::Adjust,
            Click::Choose => Effect::Choose,
            Click::Back => Effect::Back,
            Click::Refuse => Effect::Refuse,
            Click::Tally => Effect::Tally,
        };
        self.mixer.play(effect, Channel::Menu, Placement::PLAIN);
    }
}
