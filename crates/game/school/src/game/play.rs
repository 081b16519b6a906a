//! A course from its loading to its score.

use updraft_cannon::{self as cannon, Cannon};
use updraft_craft::Pilot;
use updraft_flight::Event;
use updraft_flight::ghosts::Owner;
use updraft_flight::map::Window;
use updraft_flight::replay::Recorder;
use updraft_formats::pack::Kind;
use updraft_formats::task::Task;
use updraft_input::Gate;
use updraft_rumble::{Device, Pad};
use updraft_world::content::Content;

use super::{Destination, Game, SaveRequest};
use crate::attempt::Attempt;
use crate::catalogue::{Discipline, Page};
use crate::options::Rival;
use crate::screens::Screen;
use crate::world::{Courses, World};

impl Game {
    /// The index in the pack's directory of the island that the next step needs.
    pub fn island(&self) -> u16 {
        self.island
    }

    /// It changes whenever a flight or a cannon game starts afresh.
    pub fn beginnings(&self) -> u32 {
        self.beginnings
    }

    /// Whether the menus list the entry with this index in the pack's directory.
    pub fn lists(&self, entry: u16) -> bool {
        self.career.catalogue.0.iter().any(|course| course.entry == entry)
    }

    /// Goes straight to a listed entry, locked or not, as a test script does. Load
    /// [`Game::island`] and call [`Game::arrive`] next.
    pub fn start(&mut self, entry: u16, pilot: Pilot) {
        let courses = &self.career.catalogue.0;
        self.course = courses.iter().position(|course| course.entry == entry).unwrap_or(0);
        (self.island, self.pilot) = (courses[self.course].island, pilot);
        (self.destination, self.gate) = (Destination::Play, Gate::default());
        self.open(Screen::Loading);
    }

    /// Begins a task that the pack does not hold, on the present island. No score is kept.
    pub fn fly(&mut self, task: Task, world: &mut World) {
        (self.task, self.level, self.is_listed) = (task, None, false);
        self.gate = Gate::default();
        self.reset(world);
        self.begin(world);
    }

    /// Opens the selected course, after the loading screen if it is on another island.
    pub(super) fn travel(&mut self, world: &mut World) {
        let island = self.career.course(self.course).island;
        if core::mem::replace(&mut self.island, island) == island {
            self.arrive(world);
        } else {
            let name = world.pack.directory().all()[usize::from(island)].stem().try_into();
            self.island_name = name.unwrap_or_default();
            self.open(Screen::Loading);
        }
    }

    /// Reads the selected course, now that its island is there.
    #[inline(never)]
    pub fn arrive(&mut self, world: &mut World) {
        let course = self.career.course(self.course);
        self.level =
            (course.discipline == Discipline::Cannon).then(|| world.pack.level(course.entry));
        if self.level.is_none() {
            world.pack.read_task(course.entry, &mut self.task);
        }
        self.is_listed = true;
        self.reset(world);
        let island = self.level.as_ref().map_or(&self.task.island, |level| &level.island);
        if self.attract.task.island != *island || self.destination == Destination::Title {
            self.island_name = island.clone();
            self.choose_attract(world);
        }
        match core::mem::replace(&mut self.destination, Destination::Briefing) {
            Destination::Title => {
                self.apply_options();
                self.open(Screen::Title);
            }
            Destination::Briefing => {
                let content = Content { task: &self.task, terrain: world.terrain };
                self.map_view = Window::BRIEFING.view(&self.attempt.scene.flight, &content);
                self.open(Screen::Briefing);
            }
            Destination::Play => self.begin(world),
        }
    }

    /// The island's first task that has an end, or else a take-off from its runway.
    #[inline(never)]
    fn choose_attract(&mut self, world: &mut World) {
        let shown = self.career.catalogue.0.iter().find(|it| {
            it.island == self.island
                && it.discipline != Discipline::Cannon
                && it.page != Page::FreeFlight
        });
        match shown {
            Some(course) => world.pack.read_task(course.entry, &mut self.attract.task),
            None => {
                self.attract.task = Task { island: self.island_name.clone(), ..Task::default() }
            }
        }
        self.attract.rehearse(world.terrain);
    }

    /// Puts the craft or the cannon at the start.
    pub(super) fn reset(&mut self, world: &mut World) {
        self.forget_strange_stick();
        let Some(level) = &self.level else { return self.reset_flight(world) };
        // Read now, since there is no time to when the glider opens.
        if let Some(index) = world.pack.directory().index(Kind::Task, &level.task) {
            world.pack.read_task(index, &mut self.task);
        }
        self.reset_cannon(world);
    }

    #[inline(never)]
    fn reset_cannon(&mut self, world: &World) {
        let Some(level) = &self.level else { return };
        self.cannon = Some(Cannon::new(level, &world.terrain, self.pilot, self.steps));
        self.count_beginning();
    }

    #[inline(never)]
    fn reset_flight(&mut self, world: &World) {
        let content = Content { task: &self.task, terrain: world.terrain };
        self.attempt = Attempt::new(&content, self.pilot, &self.options);
        (self.cannon, self.ghost, self.recorder) = (None, None, Recorder::default());
        self.stick.take_up(self.task.craft);
        self.ghosts.begin();
        self.count_beginning();
    }

    /// Nothing of the last go carries over into the next.
    fn count_beginning(&mut self) {
        (self.beginnings, self.verdict) = (self.beginnings + 1, None);
        self.gate.forget();
    }

    pub(super) fn begin(&mut self, world: &mut World) {
        if self.rival() == Some(Owner::Instructor) {
            let directory = world.pack.directory();
            let name = directory.all()[usize::from(self.career.course(self.course).entry)].stem();
            let entry = directory.find(Kind::Ghost, name).copied();
            let (pack, pool) = world.pack_and_ghost_pool();
            let bytes = entry.map_or(0, |entry| entry.bytes.get() as usize);
            self.ghosts.load_instructor(bytes, pool, |room| {
                entry.inspect(|entry| pack.read(entry, room));
            });
        }
        self.resume();
    }

    pub(super) fn resume(&mut self) {
        self.attempt.heed(&self.options);
        self.open(self.play_screen());
    }

    pub(super) fn play_screen(&self) -> Screen {
        if self.cannon.is_some() { Screen::Cannon } else { Screen::Flight }
    }

    /// Whether flights of the course can be set beside each other.
    fn is_race(&self) -> bool {
        self.is_listed && self.level.is_none() && self.task.is_scored()
    }

    fn rival(&self) -> Option<Owner> {
        match self.options.rival {
            Rival::Best if self.is_race() => Some(Owner::Best(self.course)),
            Rival::Instructor if self.is_race() => Some(Owner::Instructor),
            _ => None,
        }
    }

    pub(super) fn fly_step(&mut self, pad: Pad, world: &mut World) {
        let pad = self.gate.admit(pad, self.options.layout);
        let content = Content { task: &self.task, terrain: world.terrain };
        let controls = self.recorder.record(pad, &mut self.stick, world.tape());
        self.attempt.step(controls, self.stick.camera_buttons(pad), &content);
        self.has_moved = true;

        if self.is_race() && self.verdict.is_none() {
            let (flight, rival) = (&self.attempt.scene.flight, self.rival());
            let pool = world.pack_and_ghost_pool().1;
            self.ghosts.record(flight, rival, pool);
            let rival = rival.filter(|_| flight.time_s() > 0.0);
            self.ghost = rival.and_then(|owner| self.ghosts.pose(owner, flight.time_s(), pool));
        }
        if !self.attempt.scene.events.is_empty() {
            self.follow_events(world);
        }
        if self.attempt.scene.is_over() {
            self.show_results();
        }
    }

    /// Keeps whatever the flight's last step has won, and times it against the ghost.
    #[inline(never)]
    fn follow_events(&mut self, world: &mut World) {
        let (scene, pool) = (&self.attempt.scene, world.pack_and_ghost_pool().1);
        let (mut found, mut has_advanced) = (0, false);
        for event in &scene.events {
            match event {
                Event::SecretFound(index) => found |= 1 << index,
                Event::RingPassed(_) | Event::TargetBurst(_) => has_advanced = true,
                _ => {}
            }
        }
        let score = scene.flight.decided_score(&self.task);
        if let Some(rival) = self.rival().filter(|_| has_advanced && score.is_none()) {
            self.attempt.tell_gap(self.ghosts.gap_s(rival, &scene.flight, pool));
        }
        if found != 0 && self.is_listed && self.career.record_finds(self.course, found) {
            self.request(SaveRequest::Write);
        }
        if let Some(score) = score {
            if self.is_race() && self.verdict.is_none() {
                self.ghosts.finish(Owner::Best(self.course), score, pool);
                self.ghost = None;
            }
            self.keep_result(self.task.is_scored().then_some(score));
        }
    }

    pub(super) fn cannon_step(&mut self, pad: Pad, world: &mut World) {
        // The stick may be another player's.
        if self.guest.is_none() {
            self.stick.learn_reach(pad);
        }
        let controls = cannon::Controls {
            buttons: self.gate.admit(pad, self.options.layout).buttons,
            stick: self.deflection(),
            player: self.input.player,
            controllers: self.input.ports.map(|port| port.device == Device::Controller),
            units: self.options.units,
        };
        let (Some(cannon), Some(level)) = (&mut self.cannon, &self.level) else { return };
        cannon.step(&controls, level, &world.terrain);
        self.has_moved = true;
        if let Some(launch) = cannon.launch() {
            launch.apply(&mut self.task);
            self.reset_flight(world);
            return self.resume();
        }
        let is_shown = cannon.outcome().is_some();
        if self.verdict.is_none() && cannon.is_decided(level) {
            let score = cannon.score();
            self.keep_result(score);
        }
        if is_shown {
            self.show_results();
        }
    }
}
