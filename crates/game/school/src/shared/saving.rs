//! When to save, and what to tell the player about it.

use updraft_save::Status;
use updraft_world::step::STEPS_PER_S;

use super::Shared;
use crate::career::Loss;

/// Settings are written once they have been left alone this long, to spare the chip.
const SETTLING_STEPS: u32 = STEPS_PER_S;
/// A SummerCart64 copies the save to its SD card a second after the last write, so "Saving" stays
/// up for this long after the chip is done.
const FLASHCART_STEPS: u32 = 2 * STEPS_PER_S;

/// What the host should do with [`Game::save`](crate::Game::save).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SaveRequest {
    /// Write it.
    Write,
    /// Write it over both copies, so that nothing of the old scores is left.
    Erase,
    /// Write it, even over the save of a newer version.
    Overwrite,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Saving {
    request: Option<SaveRequest>,
    /// Until changed settings are written; 0 if none wait.
    settling_steps: u32,
    /// Something has changed, and the chip has yet to hear of it.
    has_unwritten: bool,
    /// Until a flashcart has had time to copy what was last written.
    flashcart_steps: u32,
    /// What was last heard of the chip.
    status: Option<Status>,
}

impl Shared {
    pub fn take_save_request(&mut self) -> Option<SaveRequest> {
        self.saving.request.take()
    }

    pub fn is_saving(&self) -> bool {
        let Saving { has_unwritten, flashcart_steps, status, .. } = self.saving;
        flashcart_steps > 0 || (has_unwritten && status == Some(Status::Ready))
    }

    pub fn request(&mut self, request: SaveRequest) {
        self.options.store(&mut self.career.save.options);
        self.career.save.pilot = self.pilot as u8;
        self.saving.request = self.saving.request.max(Some(request));
        self.saving.settling_steps = 0;
    }

    pub fn keep_settings(&mut self) {
        self.saving.settling_steps = SETTLING_STEPS;
    }

    /// Gives the status if it is news.
    pub fn heed_save_status(&mut self) -> Option<Status> {
        if let Some(loss) = self.career.loss.take() {
            self.tell_of_loss(loss);
        }
        let status = self.input.save;
        self.saving.has_unwritten = self.saving.settling_steps > 0 || self.saving.request.is_some();
        self.saving.flashcart_steps = match status {
            Status::Writing => FLASHCART_STEPS + 1,
            _ => self.saving.flashcart_steps.saturating_sub(1),
        };
        match self.saving.settling_steps {
            0 => {}
            1 => self.request(SaveRequest::Write),
            _ => self.saving.settling_steps -= 1,
        }
        if self.saving.status.replace(status) == Some(status) {
            return None;
        }
        let (word, text) = match status {
            Status::Ready | Status::Writing | Status::Newer => return Some(status),
            Status::Unreadable => ("save-unreadable", "The save was damaged: starting anew"),
            Status::NoChip => ("no-save-chip", "No EEPROM: scores will not be kept"),
            Status::Faulty => ("save-failed", "Saving failed: scores may be lost"),
        };
        self.notices.warn(word, text);
        Some(status)
    }

    #[cold]
    fn tell_of_loss(&mut self, loss: Loss) {
        let (word, text) = match loss {
            Loss::AbsentCourse => ("save-made-room", "Save full: a removed task's score went"),
            Loss::NewResult => ("save-full", "Save full: this result is not kept"),
        };
        self.notices.warn(word, text);
    }
}
