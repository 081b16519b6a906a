//! Carries out a plan's steps against a running emulator.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use updraft_ares::{Heard, Picture, Session};
use updraft_protocol::log::FAULT_PREFIX;

use crate::failure::{Failure, Kind};
use crate::film::Film;
use crate::grammar::Still;
use crate::log::Log;
use crate::pictures;
use crate::plan::{Action, Plan, Step};
use crate::state::State;

/// How often the deadline and Ctrl-C are looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How often the count of fields is looked at, while a step waits for it.
const FIELD_POLL_INTERVAL: Duration = Duration::from_millis(2);
/// How long a ROM has to show a sign of life, on a busy machine.
const STARTING_TIME: Duration = Duration::from_secs(30);
/// So many cannot be the window repainting itself.
const LIVING_FIELDS: u64 = 5;
/// How long the last lines may take to arrive once the emulator has ended.
const LAST_WORDS: Duration = Duration::from_secs(1);

const ENDED: &str = "the ROM ended before this happened";
/// What ares prints when it cannot draw, before it carries on regardless.
const NO_VULKAN: &str = "Vulkan init failed";

/// The host's side of one run.
pub struct Judge<'a> {
    /// The emulator.
    pub session: Session,
    /// Whether it is meant to draw.
    pub pixels: bool,
    /// Whether it is mupen64plus, whose pictures are only in its window, and only like ares's.
    pub is_mupen: bool,
    /// When to give up.
    pub deadline: Instant,
    /// How long a silence means a hang, if any does.
    pub silence: Option<Duration>,
    /// When the last line came.
    pub last_heard: Instant,
    /// Set by Ctrl-C.
    pub interrupted: &'a AtomicBool,
    /// Where pictures go.
    pub out: &'a Path,
    /// Where golden pictures are.
    pub golden: PathBuf,
    /// See [`Extras::allowed`](crate::Extras::allowed).
    pub allowed: &'a [String],
    /// The animation, if one is being made.
    pub film: Option<Film>,
    /// When the emulator opened its window.
    pub start: Instant,
    /// What has been heard and seen.
    pub record: Record,
}

/// What a run has produced so far.
#[derive(Default)]
pub struct Record {
    /// The lines not yet taken.
    pub log: Log,
    /// The report last taken.
    pub state: Option<State>,
    previous: Option<State>,
    /// The field that the last wait was for, if only waits for fields have taken time since.
    field: Option<u64>,
    /// Whether the ROM has been given up as never starting.
    pub is_dead: bool,
    /// The first golden picture that did not match.
    pub mismatch: Option<Picture>,
}

impl Judge<'_> {
    /// Takes every step. A failure comes with the step that it stopped at.
    pub fn follow<'p>(&mut self, plan: &'p Plan) -> Result<(), (&'p Step, Failure)> {
        (self.record.log, self.record.field) = (Log::new(plan, self.allowed), Some(0));
        // One run should leave every picture that needs looking at, so these wait for the end.
        let mut complaints = Vec::new();
        for step in &plan.steps {
            let complaint = self.take(&step.action).map_err(|failure| (step, failure))?;
            complaints.extend(complaint.map(|complaint| (step, complaint)));
        }
        if let Some(last) = plan.steps.last() {
            self.catch_up().map_err(|failure| (last, failure))?;
        }
        let Some(&(first, _)) = complaints.first() else { return Ok(()) };
        let lines: Vec<_> = complaints.into_iter().map(|(_, complaint)| complaint).collect();
        Err((first, Kind::Failed.because(lines.join("\n"))))
    }

    /// Ends the emulator, whose last lines can still fail the run.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.session.finish().map_err(Kind::BadInput.of())?;
        while let Heard::Line(line) = self.session.listen(LAST_WORDS) {
            self.record.log.hear(line).map_err(|why| Kind::Failed.because(why))?;
        }
        Ok(())
    }

    /// Returns a complaint about a golden picture, if there is one.
    fn take(&mut self, action: &Action) -> Result<Option<String>, Failure> {
        if !matches!(
            action,
            Action::AwaitFields(_) | Action::CatchUp | Action::Keys { .. } | Action::Screenshot(_)
        ) {
            self.record.field = None;
        }
        match action {
            Action::Report => {
                self.record.previous = self.record.state.take();
                self.next_state()?;
            }
            Action::Check(condition) => {
                let Record { state, previous, .. } = &self.record;
                let checked =
                    condition.check(&state.clone().unwrap_or_default(), previous.as_ref());
                checked.map_err(|miss| Kind::Failed.because(miss.to_string()))?;
            }
            Action::Until(condition) => {
                self.record.previous = self.record.state.take();
                while condition.check(&self.next_state()?, self.record.previous.as_ref()).is_err() {
                }
            }
            Action::CatchUp => {
                self.catch_up()?;
                self.record.log.states.clear();
            }
            Action::AwaitText(text) => self.wait(|log| log.take_text(text).then_some(()))?,
            Action::AwaitMark(mark) => self.wait(|log| log.take_mark(mark).then_some(()))?,
            Action::AwaitFault => self.wait(|log| log.take_mark(FAULT_PREFIX).then_some(()))?,
            Action::AwaitFields(fields) => self.await_fields(u64::from(*fields))?,
            Action::AwaitLife => {
                while !self.has_started()? {
                    self.listen(POLL_INTERVAL)?;
                }
            }
            Action::Picture(still) => return self.picture(still),
            Action::Screenshot(still) => return self.keep(self.screenshot()?, still),
            Action::Keys { controls, down } => {
                for &(port, control) in controls {
                    self.session
                        .set_control(port, control, *down)
                        .map_err(Kind::BrokenSetup.of())?;
                }
            }
            Action::Sleep(time) => self.sleep(*time)?,
            Action::SwapPak(pak) => self.session.swap_pak(*pak).map_err(Kind::BrokenSetup.of())?,
            Action::Fail(why) => return Err(Kind::Failed.because(why)),
        }
        Ok(None)
    }

    fn picture(&mut self, still: &Still) -> Result<Option<String>, Failure> {
        // Half the rows take mupen64plus the field that its window trails by. The rest are more
        // than its pipe holds, so it cannot move on until they are heard.
        self.wait(|log| (log.rows.len() >= pictures::ROWS / 2).then_some(()))?;
        let window = self.is_mupen.then(|| self.screenshot()).transpose()?;
        self.wait(|log| (log.rows.len() >= pictures::ROWS).then_some(()))?;
        let rows = self.record.log.rows.drain(..pictures::ROWS);
        let picture = window.map_or_else(|| pictures::from_rows(rows), Ok)?;
        self.keep(picture, still)
    }

    /// Saves a picture, and returns any complaint about how it differs from its golden one.
    fn keep(&mut self, picture: Picture, still: &Still) -> Result<Option<String>, Failure> {
        let Still { name, tolerance_percent } = still;
        picture.save(&pictures::path(self.out, name)).map_err(Kind::BrokenSetup.of())?;
        let complaint = match *tolerance_percent {
            None => return Ok(None),
            Some(_) if self.is_mupen => {
                pictures::compare_roughly(&picture, name, &self.golden, self.out)
            }
            Some(percent) => pictures::compare(&picture, name, percent, &self.golden, self.out),
        };
        let complaint = complaint.map_err(Kind::BadInput.of())?;
        if complaint.is_some() {
            self.record.mismatch.get_or_insert(picture);
        }
        Ok(complaint)
    }

    fn screenshot(&self) -> Result<Picture, Failure> {
        let gone = || Kind::Failed.because("the ROM closed the emulator before the screenshot");
        self.session.screenshot().ok_or_else(gone)
    }

    /// Counts on from the last such wait, so that a little lateness does not add up.
    fn await_fields(&mut self, fields: u64) -> Result<(), Failure> {
        let last = self.record.field.unwrap_or_else(|| self.session.fields()) + fields;
        self.record.field = Some(last);
        while self.session.fields() < last {
            self.has_started()?;
            if let Heard::Exit(_) = self.listen(FIELD_POLL_INTERVAL)? {
                return Err(Kind::Failed.because(ENDED));
            }
        }
        Ok(())
    }

    /// Fails once the ROM has had long enough.
    fn has_started(&mut self) -> Result<bool, Failure> {
        let has_started = self.record.log.has_spoken || self.session.fields() >= LIVING_FIELDS;
        // This says more than a time-out would.
        let is_overdue =
            Instant::now() + LAST_WORDS > self.deadline.min(self.start + STARTING_TIME);
        if !has_started && is_overdue {
            self.record.is_dead = true;
            return Err(Kind::Failed.because(
                "the ROM never started: it has shown no picture and printed nothing. \
                 It may be damaged, or need --expansion-pak",
            ));
        }
        Ok(has_started)
    }

    fn next_state(&mut self) -> Result<State, Failure> {
        let state = self.wait(|log| log.states.pop_front())?;
        Ok(self.record.state.insert(state).clone())
    }

    /// Listens until `take` finds what it wants in the log.
    fn wait<T>(&mut self, mut take: impl FnMut(&mut Log) -> Option<T>) -> Result<T, Failure> {
        loop {
            if let Some(found) = take(&mut self.record.log) {
                return Ok(found);
            }
            if self.record.log.ended || matches!(self.listen(POLL_INTERVAL)?, Heard::Exit(_)) {
                return Err(Kind::Failed.because(ENDED));
            }
        }
    }

    /// Listens for a while. A ROM that closes ares ends the wait, but fails nothing by that.
    fn sleep(&mut self, time: Duration) -> Result<(), Failure> {
        let end = Instant::now() + time;
        while Instant::now() < end && !matches!(self.listen(POLL_INTERVAL)?, Heard::Exit(_)) {}
        Ok(())
    }

    fn catch_up(&mut self) -> Result<(), Failure> {
        while let Heard::Line(_) = self.listen(Duration::ZERO)? {}
        Ok(())
    }

    fn listen(&mut self, patience: Duration) -> Result<Heard, Failure> {
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(Kind::Interrupted.because("interrupted"));
        }
        if Instant::now() >= self.deadline {
            return Err(Kind::TimedOut.because("the deadline passed while waiting here"));
        }
        if let Some(film) = &mut self.film {
            film.shoot(&mut self.session).map_err(Kind::BrokenSetup.of())?;
        }
        let heard = self.session.listen(patience);
        match &heard {
            Heard::Line(line) if self.pixels && line.starts_with(NO_VULKAN) => {
                return Err(Kind::BrokenSetup.because("ares found no Vulkan driver to draw with"));
            }
            Heard::Silence if self.silence.is_some_and(|it| self.last_heard.elapsed() > it) => {
                return Err(Kind::TimedOut.because("the ROM has hung: it has stopped printing"));
            }
            Heard::Line(line) => {
                self.last_heard = Instant::now();
                self.record.log.hear(line.clone()).map_err(|why| Kind::Failed.because(why))?;
            }
            Heard::Exit(status) if !status.success() => {
                return Err(
                    Kind::BrokenSetup.because(format!("the emulator itself failed ({status})"))
                );
            }
            _ => {}
        }
        Ok(heard)
    }
}
