//! A course from its loading to its score.

use updraft_cannon::{self as cannon, Cannon};
use updraft_craft::Pilot;
use updraft_flight::Event;
use updraft_flight::camera::Framing;
use updraft_flight::ghosts::Owner;
use updraft_flight::replay::Recorder;
use updraft_formats::pack::Kind;
use updraft_formats::task::Task;
use updraft_party::Contest;
use updraft_rumble::Device;
use updraft_sim::skydiver::Progress;
use updraft_world::content::Content;

use super::{SaveRequest, Shared};
use crate::attempt::Attempt;
use crate::catalogue::{Course, Discipline, Page};
use crate::options::Rival;
use crate::world::{Courses, World};

impl Shared {
    /// Asks for the selected course's island, and says whether the host must read it first.
    pub fn change_island(&mut self, world: &World) -> bool {
        let island = self.course().island;
        let is_another = core::mem::replace(&mut self.island, island) != island;
        if is_another {
            let name = world.pack.directory().all()[usize::from(island)].stem().try_into();
            self.island_name = name.unwrap_or_default();
        }
        is_another
    }

    /// Reads the selected course, whose island is there, and puts all at its start.
    pub fn read_course(&mut self, world: &mut World) {
        self.read_files(world);
        self.reset(world);
    }

    pub(super) fn read_files(&mut self, world: &mut World) {
        let Course { discipline, entry, .. } = *self.course();
        self.level = (discipline == Discipline::Cannon).then(|| world.pack.level(entry));
        if self.level.is_none() {
            world.pack.read_task(entry, &mut self.task);
            let chosen = self.finery.light.filter(|_| self.task.is_scored());
            self.task.light = chosen.unwrap_or(self.task.light);
        }
        (self.is_listed, self.failures) = (true, 0);
        self.island_name.clone_from(self.level.as_ref().map_or(&self.task.island, |it| &it.island));
    }

    /// Whether the flight behind the title is on the present island.
    pub fn has_attract(&self) -> bool {
        self.attract.task.island == self.island_name
    }

    /// The island's first task that has an end, or else a take-off from its runway.
    pub fn choose_attract(&mut self, world: &mut World) {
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

    pub fn step_attract(&mut self, framing: Framing, world: &World) {
        self.attract.scene.effects.has_smoke = !self.finery.smoke.is_empty();
        self.attract.step(framing, world.terrain);
        self.has_moved = true;
    }

    /// Puts the craft or the cannon at the start.
    pub fn reset(&mut self, world: &mut World) {
        self.forget_strange_stick();
        let Some(level) = &self.level else { return self.reset_flight(world) };
        // Read now, since there is no time to when the glider opens.
        if let Some(index) = world.pack.directory().index(Kind::Task, &level.task) {
            world.pack.read_task(index, &mut self.task);
        }
        self.reset_cannon(world);
    }

    /// Out of line, so that the room in which a cannon is made is free while a task is read.
    #[inline(never)]
    fn reset_cannon(&mut self, world: &World) {
        let Some(level) = &self.level else { return };
        self.cannon = Some(Cannon::new(level, &world.terrain, self.pilot_in_play(), self.steps));
        self.count_beginning();
    }

    /// Out of line, so that the room in which a flight is made is not in every step's frame.
    #[inline(never)]
    fn reset_flight(&mut self, world: &World) {
        let content = Content { task: &self.task, terrain: world.terrain };
        self.attempt = Attempt::new(&content, self.pilot_in_play(), &self.options);
        self.attempt.greet(&content);
        (self.cannon, self.ghost, self.recorder) = (None, None, Recorder::default());
        self.stick.take_up(self.task.craft);
        self.ghosts.begin();
        self.count_beginning();
    }

    /// The player's own, or that of whoever's turn it is.
    fn pilot_in_play(&self) -> Pilot {
        let seat = self.party.contest().and_then(|it| self.party.players.get(it.seat()?));
        seat.map_or(self.pilot, |it| it.pilot)
    }

    /// Nothing of the last go carries over into the next.
    pub(super) fn count_beginning(&mut self) {
        (self.beginnings, self.verdict) = (self.beginnings + 1, None);
        self.gate.forget();
    }

    /// Fetches the ghost that the go is to be flown against.
    pub fn begin(&mut self, world: &mut World) {
        if self.rival() == Some(Owner::Instructor) {
            let directory = world.pack.directory();
            let name = directory.all()[usize::from(self.course().entry)].stem();
            let entry = directory.find(Kind::Ghost, name).copied();
            let (pack, pool) = world.pack_and_ghost_pool();
            let bytes = entry.map_or(0, |entry| entry.bytes.get() as usize);
            self.ghosts.load_instructor(bytes, pool, |room| {
                entry.inspect(|entry| pack.read(entry, room));
            });
        }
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

    pub fn step_flight(&mut self, world: &mut World) {
        let mut pad = self.gate.admit(self.pad(), self.stick.layout);
        let content = Content { task: &self.task, terrain: world.terrain };
        self.stick.craft = self.attempt.scene.flight.craft().kind();
        if self.party.contest().is_some_and(Contest::is_laying) {
            // It drops rings instead.
            pad.buttons -= self.stick.layout.buttons()[2];
        }
        let pad = self.attempt.assist(pad, &self.options, &self.stick);
        self.attempt.scene.effects.has_smoke = !self.finery.smoke.is_empty();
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
    }

    /// Keeps whatever the flight's last step has won, and times it against the ghost.
    #[inline(never)]
    fn follow_events(&mut self, world: &mut World) {
        let (scene, pool) = (&self.attempt.scene, world.pack_and_ghost_pool().1);
        let (mut found, mut has_advanced) = (0, false);
        let mut is_new = false;
        for event in &scene.events {
            match event {
                Event::SecretFound(index) => found |= 1 << index,
                &Event::Found(chapter, index) => {
                    is_new |= self.career.record_lore(&self.task.island, chapter, 1 << index);
                }
                Event::RingPassed(_)
                | Event::TargetBurst(_)
                | Event::PerchCleared(_)
                | Event::Formation(Progress::Made)
                | Event::Popped(_) => has_advanced = true,
                _ => {}
            }
        }
        let score = scene.flight.decided_score(&self.task);
        if let Some(rival) = self.rival().filter(|_| has_advanced && score.is_none()) {
            self.attempt.tell_gap(self.ghosts.gap_s(rival, &scene.flight, pool));
        }
        if found != 0 && self.is_listed && self.career.record_finds(self.course, found) || is_new {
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

    pub fn step_cannon(&mut self, world: &mut World) {
        let pad = self.pad();
        // The stick may be another player's.
        if self.guest.is_none() {
            self.stick.learn_reach(pad);
        }
        let controls = cannon::Controls {
            buttons: self.gate.admit(pad, self.stick.layout).buttons,
            stick: self.deflection(),
            player: self.input.player,
            controllers: self.input.ports.map(|port| port.device == Device::Controller),
            units: self.options.units,
        };
        let (Some(cannon), Some(level)) = (&mut self.cannon, &self.level) else { return };
        cannon.step(&controls, level, &world.terrain);
        if self.party.pastime.is_some() {
            self.party.contest.watch_cannon(cannon);
        }
        self.has_moved = true;
        if let Some(launch) = cannon.launch() {
            launch.apply(&mut self.task);
            self.reset_flight(world);
        } else if self.verdict.is_none() && cannon.is_decided(level) {
            let score = cannon.score();
            self.keep_result(score);
        }
    }

    /// Lets a go that has ended play on behind its results.
    pub fn step_aftermath(&mut self, world: &World) {
        if let (Some(cannon), Some(level)) = (&mut self.cannon, &self.level) {
            cannon.step(&Default::default(), level, &world.terrain);
        } else {
            let content = &Content { task: &self.task, terrain: world.terrain };
            let buttons = self.pad().buttons;
            self.attempt.scene.step(Default::default(), Framing::Results, buttons, content);
        }
        self.has_moved = true;
    }
}
