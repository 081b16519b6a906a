//! What there is to draw, to hear and to feel.

use updraft_cannon::Cannon;
use updraft_craft::Pilot;
use updraft_flight::camera::Camera;
use updraft_flight::effects::Effects;
use updraft_flight::scene::Scene;
use updraft_flight::{Flight, Medal, Photo};
use updraft_formats::cannon::Level;
use updraft_formats::task::Task;
use updraft_input::{Calibration, Click, Stick};
use updraft_math::{Vec2, Vec3};
use updraft_rumble::{Device, Pad, Port, Rumble, Strength};
use updraft_wording::Message;
use updraft_world::content::Content;
use updraft_world::pose::Pose;
use updraft_world::terrain::Terrain;

use super::shows::Show;
use super::{Game, Home};
use crate::catalogue::Course;
use crate::options::Options;
use crate::screens::{Listing, Menu, PortRow, Screen, Standing};
use crate::views::{Dashboard, Mood, Soundscape, Spectacle, Subject};

/// What a score means for the career.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// The best score before it.
    pub earlier_best: Option<u8>,
    /// It opens the next class.
    pub opens_class: bool,
    /// It is the school's last medal.
    pub earns_licence: bool,
    pub(super) next: Option<usize>,
}

impl Game {
    /// What the world's drawing needs.
    pub fn spectacle(&self) -> Spectacle<'_> {
        Spectacle {
            subject: self.subject(),
            scene: self.scene(),
            cannon: self.cannon().map(|(cannon, _)| cannon),
            level: self.level(),
            ghost: self.ghost(),
            is_backdrop: self.is_attract(),
        }
    }

    /// What the instruments need.
    pub fn dashboard(&self) -> Dashboard<'_> {
        Dashboard {
            spectacle: self.spectacle(),
            steps: self.screen_steps,
            units: self.options.units,
            message: self.message(),
            has_notice: self.notice().is_some(),
            is_saving: self.is_saving(),
            is_lesson: self.screen == Screen::Instructor,
        }
    }

    /// What the sound needs.
    pub fn soundscape(&self) -> Soundscape<'_> {
        Soundscape {
            spectacle: self.spectacle(),
            has_moved: self.has_moved,
            mood: self.mood(),
            click: self.click,
            music_level: self.options.music.level(),
            effects_level: self.options.effects.level(),
        }
    }

    /// What is being shown.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Steps since the screen opened.
    pub fn screen_steps(&self) -> u32 {
        self.screen_steps
    }

    /// The screen's menu, if it has one.
    pub fn menu(&self) -> Option<Menu<'_>> {
        let menu = Menu { items: &self.items, selected: self.selected, options: &self.options };
        (!self.items.is_empty()).then_some(menu)
    }

    /// The page that the selected course is on.
    pub fn listing(&self) -> Listing<'_> {
        Listing { career: &self.career, course: self.course }
    }

    /// The selected course.
    pub fn course(&self) -> &Course {
        self.career.course(self.course)
    }

    /// The title of what is being played.
    pub fn title(&self) -> &str {
        self.level.as_ref().map_or(&self.task.title, |level| &level.title)
    }

    /// The file stem of [`Game::island`].
    pub fn island_name(&self) -> &str {
        &self.island_name
    }

    /// The player's standing in each task of the school.
    pub fn school(&self) -> impl Iterator<Item = Standing> {
        self.career.school()
    }

    /// The least medal in the school, once every task of it has one.
    pub fn licence(&self) -> Option<Medal> {
        self.career.licence()
    }

    /// Whether a free flight has a hidden star that is still to be found.
    pub fn has_stars_to_find(&self) -> bool {
        self.career.has_stars_to_find()
    }

    /// What the score on the results screen means for the career.
    pub fn verdict(&self) -> Verdict {
        self.verdict.unwrap_or_default()
    }

    /// Who the player flies as.
    pub fn pilot(&self) -> Pilot {
        self.pilot
    }

    /// News or a hint in play; on other screens, the briefing or what to do next.
    pub fn message(&self) -> Option<&Message> {
        match (self.screen, &self.show) {
            (Screen::Flight, _) => self.attempt.message(),
            (Screen::Cannon, _) => self.cannon.as_ref()?.message(),
            (Screen::Instructor, Show::Instructor(attempt, _)) => attempt.message(),
            _ => self.prompt.as_ref(),
        }
    }

    /// One line about a controller, a pak or the save, to show over any screen.
    pub fn notice(&self) -> Option<&Message> {
        self.notices.message()
    }

    /// What a menu did in the last step.
    pub fn click(&self) -> Option<Click> {
        self.click
    }

    /// Whether the flight or the cannon game on show took a step in the last, so that its events
    /// are new.
    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// What kind of moment it is.
    pub fn mood(&self) -> Mood {
        match (self.screen, self.home) {
            (Screen::Flight | Screen::Cannon | Screen::Instructor | Screen::Replay, _) => {
                Mood::Playing
            }
            (Screen::Loading, _) => Mood::Loading,
            (Screen::Ending, _) => Mood::Ending,
            (_, Home::Title | Home::Briefing) => Mood::Menus,
            (_, Home::Pause) => Mood::Paused,
            (_, Home::Results) => Mood::Results(match &self.cannon {
                Some(cannon) => cannon.outcome().and_then(|it| it.medal),
                None => self.attempt.scene.flight.outcome().and_then(|it| it.medal),
            }),
        }
    }

    /// Whether the flight on show is the autopilot's, behind the title and its screens.
    pub fn is_attract(&self) -> bool {
        self.home == Home::Title
    }

    /// What is on the island.
    pub fn subject(&self) -> Subject {
        match self.screen {
            Screen::Loading => Subject::Nothing,
            _ if self.cannon().is_some() => Subject::Cannon,
            _ if self.is_map() => Subject::Nothing,
            _ => Subject::Flight,
        }
    }

    fn is_map(&self) -> bool {
        let is_briefing = self.home == Home::Briefing && self.screen != Screen::Instructor;
        self.screen == Screen::Map || is_briefing
    }

    /// The task on show, with the terrain of [`Game::island`].
    pub fn content<'a>(&'a self, terrain: Terrain<'a>) -> Content<'a> {
        Content { task: self.shown_task(), terrain }
    }

    pub(super) fn shown_task(&self) -> &Task {
        if self.is_attract() { &self.attract.task } else { &self.task }
    }

    /// The cannon game on show.
    pub fn cannon(&self) -> Option<(&Cannon, &Level)> {
        self.cannon.as_ref().zip(self.level())
    }

    /// The cannon level on show, or the one that the flight on show was fired from.
    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref().filter(|_| !self.is_attract())
    }

    /// The flight on show, with its pilot, camera, effects and latest events.
    pub fn scene(&self) -> &Scene {
        match (self.screen, &self.show) {
            (Screen::Instructor, Show::Instructor(attempt, _)) => &attempt.scene,
            (Screen::Replay, Show::Replay(scene, _)) => scene,
            _ if self.is_attract() => &self.attract.scene,
            _ => &self.attempt.scene,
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

    /// What moves round it only for show.
    pub fn effects(&self) -> &Effects {
        &self.scene().effects
    }

    /// The craft that the player is racing.
    pub fn ghost(&self) -> Option<Pose> {
        self.ghost.filter(|_| self.home == Home::Pause)
    }

    /// The seconds by which the player trailed the ghost at the last ring or target; negative if
    /// they led.
    pub fn gap_s(&self) -> Option<f32> {
        self.attempt.gap_s
    }

    /// The photograph that the album is open at, with its index.
    pub fn photo(&self) -> Option<(usize, &Photo)> {
        let photo = self.attempt.scene.flight.photos().get(self.selected);
        Some((self.selected, photo.filter(|_| self.screen == Screen::Album)?))
    }

    /// Where the picture is taken from.
    pub fn viewpoint(&self) -> Pose {
        match (self.cannon(), self.photo()) {
            (Some((cannon, _)), _) => cannon.camera(),
            (_, Some((_, photo))) => photo.pose,
            _ if self.is_map() => self.map_view,
            _ => self.camera().pose(),
        }
    }

    /// Whether the viewpoint has jumped in the last step, or stood still.
    pub fn has_cut(&self) -> bool {
        let is_cut = self.cannon().map_or(self.camera().has_cut(), |(cannon, _)| cannon.is_cut());
        is_cut || !self.has_moved || self.screen_steps == 0
    }

    /// The clock of all that moves only for show, and the wind that it moves in.
    pub fn time_and_wind(&self) -> (f32, Vec3) {
        match self.cannon() {
            Some((cannon, _)) => (cannon.time_s(), cannon.wind_mps()),
            None => (self.effects().time_s(), self.flight().wind_mps()),
        }
    }

    /// The controller that the instructor holds.
    pub fn instructor_pad(&self) -> Option<Pad> {
        match (self.screen, &self.show) {
            (Screen::Instructor, Show::Instructor(_, pilot)) => Some(pilot.pad),
            _ => None,
        }
    }

    pub(super) fn pad(&self) -> Pad {
        self.input.pad.unwrap_or_default()
    }

    /// The player's stick, with the options that shape it.
    pub fn stick(&self) -> &Stick {
        &self.stick
    }

    /// How far the stick is pushed, from −1 to 1 on each axis, before any curve.
    pub fn deflection(&self) -> Vec2 {
        // The calibration is of the player's stick alone.
        let calibration = self.active_port().map_or(self.calibration(), |_| Calibration::default());
        calibration.deflection_beyond(self.pad(), self.options.dead_zone)
    }

    /// The stick's travel; on the calibration screen, as far as it has been measured.
    pub fn calibration(&self) -> Calibration {
        let measured = self.calibrator.measured().filter(|_| self.screen == Screen::Calibration);
        measured.unwrap_or(self.stick.calibration)
    }

    /// The player's settings.
    pub fn options(&self) -> Options {
        self.options
    }

    /// In a duel, the port to read in place of the player's.
    pub fn active_port(&self) -> Option<Port> {
        let port = self.cannon.as_ref().filter(|_| self.home == Home::Pause)?.wanted_pad()?;
        let is_there = self.input.ports[port.index()].device == Device::Controller;
        (is_there && self.input.player != Some(port)).then_some(port)
    }

    /// The four ports, from left to right.
    pub fn port_rows(&self) -> [PortRow; 4] {
        Port::ALL.map(|port| PortRow::new(port, &self.input))
    }

    /// The most strength being asked of any motor.
    pub fn strength(&self) -> Strength {
        let Rumble { player, ports, .. } = self.rumble();
        ports.into_iter().fold(player, Strength::max)
    }

    /// What the motors should do now. They are off except in play and in the motor test.
    pub fn rumble(&self) -> Rumble {
        let (pulses, scale) = (self.options.pulses, |it| self.options.rumble.scale(it));
        match (self.screen, &self.cannon) {
            (Screen::Flight, _) => {
                Rumble { pulses, ..Rumble::player(scale(self.attempt.strength())) }
            }
            (Screen::Cannon, Some(cannon)) => {
                let Rumble { player, ports, .. } = cannon.rumble();
                Rumble { player: scale(player), ports: ports.map(scale), pulses }
            }
            (Screen::MotorTest, _) => {
                Rumble { ports: [self.motor_test.strength(); 4], pulses, ..Rumble::OFF }
            }
            _ => Rumble::OFF,
        }
    }
}
