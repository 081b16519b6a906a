//! Keeping what a go has won, from the step that decides it, and erasing it again.

use updraft_flight::Medal;
use updraft_flight::ghosts::Ghosts;

use super::{SaveRequest, Shared};

/// What a score means for the career.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// The best score before it.
    pub earlier_best: Option<u8>,
    /// It opens the next class.
    pub opens_class: bool,
    /// It opens an extra or a relay, or the next class.
    pub opens_course: bool,
    /// It is the school's last medal.
    pub earns_licence: bool,
    /// The course to offer next.
    pub(crate) next: Option<usize>,
}

impl Verdict {
    /// Whether it ends a class, which the other pilots turn out for.
    pub fn is_ceremony(self) -> bool {
        self.opens_class || self.earns_licence
    }
}

impl Shared {
    pub fn verdict(&self) -> Verdict {
        self.verdict.unwrap_or_default()
    }

    /// Keeps the go's score, if it has one. It is called again if the score rises afterwards, as
    /// when a missile finds its target while the craft tumbles.
    pub(super) fn keep_result(&mut self, score: Option<u8>) {
        let earlier_best = self.career.standing(self.course).score();
        let before = self.verdict.unwrap_or(Verdict { earlier_best, ..Verdict::default() });
        let Some(score) = score.filter(|_| self.is_listed) else {
            return self.verdict = Some(Verdict::default());
        };
        let [classes_before, all_before] = self.career.open_counts();
        if self.career.record_score(self.course, score) {
            self.request(SaveRequest::Write);
        }
        let has_graduated = self.course().page.class().is_some() && self.career.licence().is_some();
        let [in_classes, in_all] = self.career.open_counts();
        let has_medal = Medal::for_score(score).is_some();
        self.failures =
            if has_medal { 0 } else { self.failures.saturating_add(self.verdict.is_none().into()) };
        self.verdict = Some(Verdict {
            earlier_best: before.earlier_best,
            opens_class: before.opens_class || in_classes > classes_before,
            opens_course: before.opens_course || in_all > all_before,
            earns_licence: has_graduated && !self.career.save.has_seen_ending,
            next: self.career.next_after(self.course).filter(|_| has_medal),
        });
    }

    /// Forgets every score and find, and all that came from them.
    pub fn erase_results(&mut self) {
        self.career.erase();
        (self.ghosts, self.ghost, self.verdict) = (Ghosts::default(), None, None);
        self.request(SaveRequest::Erase);
    }
}
