//! What a task is flown in: one craft, or in a relay one for each leg.

use miette::Result;
use toml::Spanned;
use updraft_craft::Spec;
use updraft_formats::task::{CraftKind, MOST_CHANGES};

use super::fields::named;
use super::file::{File, Words};
use crate::source::Source;

/// The craft of a task, which the rest of it is checked against.
pub struct Crafts {
    pub first: CraftKind,
    /// For each ring, the craft that it changes to.
    pub changes: Vec<Option<CraftKind>>,
}

impl Crafts {
    pub fn read(source: &Source, file: &File) -> Result<Self> {
        let choices = CraftKind::ALL.map(|kind| (Spec::of(kind).word, kind));
        let mut crafts =
            Self { first: named(source, "craft", &file.craft, &choices)?, changes: Vec::new() };
        for ring in file.ring.iter().map(Spanned::get_ref) {
            let read = |word: &Words| {
                let kind = source.choice("craft", word, &choices)?;
                let mistake = match () {
                    _ if kind == crafts.all().last().unwrap_or_default() => {
                        format!("the pilot already has the {} here", Spec::of(kind).word)
                    }
                    _ if crafts.all().count() > MOST_CHANGES => {
                        format!("a relay changes craft at most {MOST_CHANGES} times")
                    }
                    _ => return Ok(kind),
                };
                Err(source.error(word.span(), mistake))
            };
            let change = ring.craft.as_ref().map(read).transpose()?;
            crafts.changes.push(change);
        }
        Ok(crafts)
    }

    /// From first to last.
    pub fn all(&self) -> impl Iterator<Item = CraftKind> {
        [self.first].into_iter().chain(self.changes.iter().flatten().copied())
    }

    /// The one that flies up to the ring with this index.
    pub fn before(&self, ring: usize) -> &'static Spec {
        Spec::of(self.changes[..ring].iter().flatten().copied().next_back().unwrap_or(self.first))
    }

    /// The one that lands, and does all but the rings.
    pub fn last(&self) -> &'static Spec {
        self.before(self.changes.len())
    }
}
