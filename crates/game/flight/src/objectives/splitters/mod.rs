//! Balloons that split. Each is six items: itself, and then its pieces.

use updraft_craft::Craft;
use updraft_formats::task::{MOST_SPLITTERS, PIECES, Splitter, Task};
use updraft_math::{Vec2, Vec3, vec2};
use updraft_world::terrain::Terrain;

use super::bouncer::Lightness;
use super::rules::Rules;
use super::{Bouncer, Deed, Item, Leg, Marker, ObjectiveKind, Outlook, Progress, Symbol, Tally};
use crate::rules::{is_within, report};
use crate::{Digest, Event, Events, Flight, Line, Objective};

const FAMILY: usize = 1 + PIECES;
const _: () = assert!(MOST_SPLITTERS * FAMILY <= u32::BITS as usize);

const PIECE: Lightness = Lightness { gravity_mps2: 2.5, drag_per_m: 0.04 };
/// The pieces leave the rim level, at this speed and 72° apart.
const THROW_MPS: f32 = 12.0;
const WAYS: [Vec2; PIECES] = [
    vec2(0.0, 1.0),
    vec2(-0.951, 0.309),
    vec2(-0.588, -0.809),
    vec2(0.588, -0.809),
    vec2(0.951, 0.309),
];
/// They cannot be touched for half a second.
const SHY_STEPS: u8 = 30;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Splitters {
    popped: Tally,
    pieces: [[Bouncer; PIECES]; MOST_SPLITTERS],
    shy_steps: [u8; MOST_SPLITTERS],
}

impl Flight {
    /// The splitters and the pieces that have burst, by their items' indices.
    pub fn popped(&self) -> Tally {
        self.objectives.splitters.popped
    }
}

impl Splitters {
    fn pop(&mut self, index: usize, events: &mut Events) {
        self.popped.insert(index);
        report(events, Event::Popped(index));
    }

    #[cold]
    fn split(&mut self, family: usize, splitter: &Splitter) {
        self.shy_steps[family] = SHY_STEPS;
        for ((piece, way), turn) in self.pieces[family].iter_mut().zip(WAYS).zip(0..) {
            let way = way.extend(0.0);
            *piece =
                Bouncer::thrown(splitter.centre_m + way * splitter.radius_m, way * THROW_MPS, turn);
        }
    }

    /// The items that are there to be seen, whether or not they have burst.
    fn known<'a>(&'a self, task: &'a Task) -> impl Iterator<Item = (usize, Marker)> {
        let items =
            (0..self.count(task)).filter_map(|index| Some((index, self.item(task, index)?)));
        items.filter(|(_, item)| !item.is_locked).map(|(index, item)| (index, item.marker))
    }
}

impl Rules for Splitters {
    fn word(&self) -> &'static str {
        "splitter"
    }

    fn count(&self, task: &Task) -> usize {
        task.splitters.len() * FAMILY
    }

    /// A piece is locked inside its splitter until that bursts.
    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let (family, is_done) = (index / FAMILY, self.popped.contains(index));
        let splitter = task.splitters.get(family)?;
        let piece = (index % FAMILY).checked_sub(1).map(|piece| &self.pieces[family][piece]);
        let is_locked = piece.is_some() && !self.popped.contains(family * FAMILY);
        let (place_m, radius_m, deed) = match piece {
            Some(piece) => (piece.centre_m, splitter.piece_radius_m(), Deed::Catch(piece)),
            None => (splitter.centre_m, splitter.radius_m, Deed::Touch),
        };
        let is_due = !is_done && !is_locked;
        let marker = Marker { symbol: Symbol::Balloon, place_m, radius_m, is_done, is_due };
        Some(Item { marker, deed, is_locked })
    }

    fn markers(&self, task: &Task, take: &mut dyn FnMut(Marker)) {
        self.known(task).for_each(|(_, marker)| take(marker));
    }

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.popped.count(), self.count(task));
        Some(Progress { symbol: Symbol::Balloon, done, needed, is_in_order: false })
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        let due = self.known(outlook.task).filter(|(_, marker)| marker.is_due);
        outlook.nearest(ObjectiveKind::Splitter, &mut due.map(|(index, it)| (index, it.place_m)))
    }

    fn line(&self, task: &Task) -> Option<Line> {
        let counts = [self.popped.count(), self.count(task)];
        Some(Line::shared("Splitters", task.scoring.splitters, counts, "Some got away"))
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        (self.popped.count() < self.count(task)).then_some("Needs every balloon")
    }

    fn digest(&self, digest: &mut Digest) {
        if self.popped.count() > 0 {
            digest.words([self.popped.bits(), u32::from_be_bytes(self.shy_steps)]);
            self.pieces.as_flattened().iter().for_each(|piece| piece.digest(digest));
        }
    }

    fn jostle(&mut self, leg: &Leg, terrain: &Terrain, craft: &mut Craft, events: &mut Events) {
        let (is_whole, reach_m) = (craft.state().crash().is_none(), craft.spec().reach_m);
        let touches = |centre_m: Vec3, radius_m: f32| {
            is_whole && is_within(leg.path.to_m, centre_m, radius_m + reach_m)
        };
        for (family, splitter) in leg.task.splitters.iter().enumerate() {
            if !self.popped.contains(family * FAMILY) {
                if touches(splitter.centre_m, splitter.radius_m) {
                    self.split(family, splitter);
                    self.pop(family * FAMILY, events);
                }
                continue;
            }
            self.shy_steps[family] = self.shy_steps[family].saturating_sub(1);
            for piece in 0..PIECES {
                let (index, radius_m) = (family * FAMILY + 1 + piece, splitter.piece_radius_m());
                if !self.popped.contains(index) {
                    let piece = &mut self.pieces[family][piece];
                    piece.step(&PIECE, radius_m, terrain);
                    if self.shy_steps[family] == 0 && touches(piece.centre_m, radius_m) {
                        self.pop(index, events);
                    }
                }
            }
        }
    }
}
