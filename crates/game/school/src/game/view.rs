//! What there is to draw, to hear and to feel.

use updraft_cannon::Cannon;
use updraft_flight::camera::Camera;
use updraft_flight::scene::Scene;
use updraft_flight::{Flight, Medal};
use updraft_formats::cannon::Level;
use updraft_formats::task::Task;
use updraft_input::{Calibration, Stick};
use updraft_math::Vec3;
use updraft_party::{Bout, Pastime};
use updraft_rumble::{Port, Rumble, Strength};
use updraft_save::Save;
use updraft_wording::Message;
use updraft_world::content::Content;
use updraft_world::pose::Pose;
use updraft_world::terrain::Terrain;

use super::Game;
use crate::career::Standing;
use crate::catalogue::Course;
use crate::options::Options;
use crate::screens::{Backdrop, Foreground, Listing, Menu, Screen, Showing};
use crate::shared::{Home, Shared, Verdict};
use crate::views::{Company, Dashboard, Mood, Overlay, Soundscape, Spectacle, Subject, Surround};

impl Game {
    /// What the world's drawing needs.
    pub fn spectacle(&self) -> Spectacle<'_> {
        let (scene, cannon) = (self.scene(), self.cannon().map(|(cannon, _)| cannon));
        let (life_s, stirs) = match (cannon, &self.showing) {
            (Some(cannon), _) => (cannon.time_s(), &cannon.field().stirs),
            (None, Showing::Album(album)) => (album.life_s(&self.shared), scene.flight.stirs()),
            (None, _) => (scene.life_s(), scene.flight.stirs()),
        };
        Spectacle {
            subject: self.subject(),
            scene,
            cannon,
            life_s,
            stirs,
            level: self.level(),
            bout: self.bout(),
            contest: self.shared.party.contest().filter(|_| !self.is_attract()),
            ghost: self.ghost(),
            is_backdrop: self.is_attract(),
            is_free_camera: matches!(self.showing, Showing::PhotoMode(_) | Showing::Replay(_)),
            coach: self.shared.attempt.coach().filter(|_| self.screen() == Screen::Flight),
            finery: &self.shared.finery,
            company: match self.screen() {
                Screen::Ending => Company::FlyPast,
                Screen::Results if self.shared.verdict().is_ceremony() => Company::Cheering,
                _ => Company::None,
            },
        }
    }

    /// What is drawn over the world.
    pub fn overlay(&self) -> Overlay<'_> {
        let (screen, notice) = (self.screen(), self.notice());
        let (steps, has_notice, is_saving) =
            (self.screen_steps(), notice.is_some(), self.is_saving());
        let (heading, is_listening) = (screen.facts().heading, self.is_listening());
        Overlay {
            foreground: self.foreground(),
            surround: Surround { heading, steps, is_listening, has_notice, is_saving },
            dashboard: Dashboard {
                spectacle: self.spectacle(),
                steps,
                units: self.shared.options.units,
                message: self.message(),
                has_notice,
                is_saving,
                hud: self.shared.options.hud,
                layout: self.shared.stick.layout,
                is_lesson: screen == Screen::Instructor,
            },
            notice,
        }
    }

    /// What the sound needs.
    pub fn soundscape(&self) -> Soundscape<'_> {
        let Shared { has_moved, click, ref options, .. } = self.shared;
        Soundscape {
            spectacle: self.spectacle(),
            has_moved,
            mood: self.mood(),
            click,
            menu_tune: self.shared.menu_tune,
            music_level: options.music.level(),
            effects_level: options.effects.level(),
        }
    }

    /// What is being shown.
    pub fn screen(&self) -> Screen {
        self.showing.screen()
    }

    /// What there is to draw of it.
    pub fn foreground(&self) -> Foreground<'_> {
        self.showing.foreground(&self.shared)
    }

    /// Steps since the screen opened.
    pub fn screen_steps(&self) -> u32 {
        self.shared.screen_steps
    }

    /// The screen's menu, if it has one.
    pub fn menu(&self) -> Option<Menu<'_>> {
        self.foreground().menu()
    }

    /// The page that the selected course is on.
    pub fn listing(&self) -> Listing<'_> {
        Listing::of(&self.shared)
    }

    /// The selected course.
    pub fn course(&self) -> &Course {
        self.shared.course()
    }

    /// The title of what is being played.
    pub fn title(&self) -> &str {
        self.shared.title()
    }

    /// The file stem of [`Game::island`].
    pub fn island_name(&self) -> &str {
        &self.shared.island_name
    }

    /// It changes whenever a flight or a cannon game starts afresh.
    pub fn beginnings(&self) -> u32 {
        self.shared.beginnings
    }

    /// The player's standing in each task of the school.
    pub fn school(&self) -> impl Iterator<Item = Standing> {
        self.shared.career.school()
    }

    /// The least medal in the school, once every task of it has one.
    pub fn licence(&self) -> Option<Medal> {
        self.shared.career.licence()
    }

    /// What the score on the results screen means for the career.
    pub fn verdict(&self) -> Verdict {
        self.shared.verdict()
    }

    /// Progress and settings, as they should be kept.
    pub fn save(&self) -> &Save {
        &self.shared.career.save
    }

    /// Whether the console should not be switched off just now.
    pub fn is_saving(&self) -> bool {
        self.shared.is_saving()
    }

    /// News or a hint in play; on other screens, the briefing or what to do next.
    pub fn message(&self) -> Option<&Message> {
        self.showing.message(&self.shared)
    }

    /// One line about a controller, a pak or the save, to show over any screen.
    pub fn notice(&self) -> Option<&Message> {
        self.shared.notices.message()
    }

    /// What kind of moment it is.
    pub fn mood(&self) -> Mood {
        self.screen().facts().mood.unwrap_or_else(|| match self.shared.home {
            Home::Title | Home::Briefing => Mood::Menus,
            Home::Pause => Mood::Paused,
            Home::Results if self.is_together() => Mood::Results(Some(Medal::Gold)),
            Home::Results => Mood::Results(match &self.shared.cannon {
                Some(cannon) => cannon.outcome().and_then(|it| it.medal),
                None => self.shared.attempt.scene.flight.outcome().and_then(|it| it.medal),
            }),
        })
    }

    /// Whether the flight on show is the autopilot's, behind the title and its screens.
    pub fn is_attract(&self) -> bool {
        self.shared.home == Home::Title
    }

    /// What is behind the screen, with its home's looked up.
    fn backdrop(&self) -> Backdrop<'_> {
        match (self.showing.backdrop(&self.shared), self.shared.home) {
            (Backdrop::Home, Home::Title) => Backdrop::Scene(&self.shared.attract.scene),
            (Backdrop::Home, Home::Briefing) => Backdrop::Map(self.shared.briefing_view),
            (backdrop, _) => backdrop,
        }
    }

    fn subject(&self) -> Subject {
        match self.backdrop() {
            Backdrop::Nothing => Subject::Nothing,
            _ if self.cannon().is_some() => Subject::Cannon,
            Backdrop::Map(_) => Subject::Nothing,
            Backdrop::Home | Backdrop::Scene(_) | Backdrop::Still(_) | Backdrop::Free(..) => {
                Subject::Flight
            }
        }
    }

    /// The task on show, with the terrain of [`Game::island`].
    pub fn content<'a>(&'a self, terrain: Terrain<'a>) -> Content<'a> {
        Content { task: self.shown_task(), terrain }
    }

    pub(super) fn shown_task(&self) -> &Task {
        if self.is_attract() { &self.shared.attract.task } else { &self.shared.task }
    }

    /// The game on show, if it is one that several play at once.
    pub fn bout(&self) -> Option<&Bout> {
        self.shared.party.bout().filter(|_| !self.is_attract() && self.screen() != Screen::Loading)
    }

    /// What is being played together.
    pub fn pastime(&self) -> Option<Pastime> {
        self.shared.party.pastime
    }

    /// Whether several are playing together, so that every controller is to be read.
    pub fn is_together(&self) -> bool {
        self.shared.party.is_on
    }

    /// How many fields each frame needs: two, with several craft to fly and to draw.
    pub fn frame_fields(&self) -> u32 {
        if self.bout().is_some() { 2 } else { 1 }
    }

    /// The cannon game on show.
    pub fn cannon(&self) -> Option<(&Cannon, &Level)> {
        self.shared.cannon.as_ref().zip(self.level())
    }

    /// The cannon level on show, or the one that the flight on show was fired from.
    pub fn level(&self) -> Option<&Level> {
        self.shared.level.as_ref().filter(|_| !self.is_attract())
    }

    /// The flight on show, with its pilot, camera, effects and latest events.
    pub fn scene(&self) -> &Scene {
        if let Backdrop::Scene(scene) | Backdrop::Free(Some(scene), _) =
            self.showing.backdrop(&self.shared)
        {
            scene
        } else if self.is_attract() {
            &self.shared.attract.scene
        } else if let Some(bout) = self.bout() {
            &bout.fliers[bout.index_of(bout.viewers().next().unwrap_or(0))].scene
        } else {
            &self.shared.attempt.scene
        }
    }

    /// The flight on show.
    pub fn flight(&self) -> &Flight {
        &self.scene().flight
    }

    /// The camera that watches it.
    pub fn camera(&self) -> &Camera {
        &self.scene().camera
    }

    /// The craft that the player is racing.
    pub fn ghost(&self) -> Option<Pose> {
        self.shared.ghost.filter(|_| self.shared.home == Home::Pause)
    }

    /// The seconds by which the player trailed the ghost at the last ring or target; negative if
    /// they led.
    pub fn gap_s(&self) -> Option<f32> {
        self.shared.attempt.gap_s
    }

    /// Where the picture is taken from.
    pub fn viewpoint(&self) -> Pose {
        if let Some((cannon, _)) = self.cannon() {
            return cannon.camera();
        }
        match self.backdrop() {
            Backdrop::Still(pose) | Backdrop::Map(pose) | Backdrop::Free(_, pose) => pose,
            Backdrop::Home | Backdrop::Scene(_) | Backdrop::Nothing => self.camera().pose(),
        }
    }

    /// Whether the viewpoint has jumped in the last step, or stood still.
    pub fn has_cut(&self) -> bool {
        let is_cut = self.cannon().map_or(self.camera().has_cut(), |(cannon, _)| cannon.is_cut());
        is_cut || !self.shared.has_moved || self.shared.screen_steps == 0
    }

    /// The clock of all that moves only for show, and the wind that it moves in.
    pub fn time_and_wind(&self) -> (f32, Vec3) {
        match self.cannon() {
            Some((cannon, _)) => (cannon.time_s(), cannon.wind_mps()),
            None => (self.scene().effects.time_s(), self.flight().wind_mps()),
        }
    }

    /// The player's stick, with the options that shape it.
    pub fn stick(&self) -> &Stick {
        &self.shared.stick
    }

    /// Under Together, the stick in the port with this index.
    pub fn stick_of(&self, port: usize) -> &Stick {
        &self.shared.party.hands.sticks[port]
    }

    /// Under Together, the index of the port whose turn it is, if players are taking turns.
    pub fn port_in_turn(&self) -> Option<usize> {
        self.shared.party.players.port(self.shared.seat_in_turn()?)
    }

    /// The stick's travel; on the calibration screen, as far as it has been measured.
    pub fn calibration(&self) -> Calibration {
        if let Showing::Calibration(screen) = &self.showing {
            return screen.so_far(&self.shared);
        }
        self.shared.stick.calibration
    }

    /// The player's settings.
    pub fn options(&self) -> Options {
        self.shared.options
    }

    /// In a duel, the port to read in place of the player's.
    pub fn active_port(&self) -> Option<Port> {
        self.shared.active_port()
    }

    /// The most strength being asked of any motor.
    pub fn strength(&self) -> Strength {
        let Rumble { player, ports, .. } = self.rumble();
        ports.into_iter().fold(player, Strength::max)
    }

    /// What the motors should do now. They are off except in play and in the motor test.
    pub fn rumble(&self) -> Rumble {
        let rumble = self.showing.rumble(&self.shared);
        let is_by_turns = self.shared.party.contest().is_some() && self.screen().is_play();
        if is_by_turns { self.shared.share_rumble(rumble) } else { rumble }
    }
}
