//! Subjects to photograph, and the pictures that have been taken.

mod photo;

use updraft_formats::task::Task;
use updraft_world::terrain::Terrain;

pub use self::photo::{Critique, Photo, VIEWFINDER};
use super::rules::Rules;
use super::{Deed, Item, Marker, ObjectiveKind, Outlook, Progress, Symbol};
use crate::rules::report;
use crate::{Digest, Event, Events, Flight, Line, Measure, Objective};

/// How many pictures a flight can take.
pub const FILM: usize = 6;
/// A subject has no size of its own, so it is marked as if it had this.
const SUBJECT_RADIUS_M: f32 = 25.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Photos {
    album: heapless::Vec<Photo, FILM>,
}

impl Flight {
    /// The pictures taken, in order.
    pub fn photos(&self) -> &[Photo] {
        &self.objectives.photos.album
    }

    /// How many more pictures can be taken.
    pub fn film_left(&self) -> usize {
        if self.craft().spec().tool.takes_photos() { FILM - self.photos().len() } else { 0 }
    }

    /// The picture of a subject that counts, if any is worth anything.
    pub fn best_photo(&self, subject: usize) -> Option<&Photo> {
        self.objectives.photos.best(subject)
    }

    /// The picture that the shutter would take now.
    pub fn framed(&self, task: &Task, terrain: &Terrain) -> Photo {
        Photo::taken(self.sight(), self.time_s(), task, terrain)
    }

    #[cold]
    pub(crate) fn photograph(&mut self, task: &Task, terrain: &Terrain, events: &mut Events) {
        let (index, photo) = (self.photos().len(), self.framed(task, terrain));
        let taken = self.objectives.photos.album.push(photo);
        report(events, taken.map_or(Event::OutOfFilm, |()| Event::Photographed(index)));
    }
}

impl Photos {
    fn best(&self, subject: usize) -> Option<&Photo> {
        let of_it = self.album.iter().filter(|it| it.subject == Some(subject) && it.percent > 0);
        of_it.max_by_key(|photo| photo.percent)
    }

    /// The best of each subject that has any.
    fn counted(&self, task: &Task) -> impl Iterator<Item = &Photo> {
        (0..task.subjects.len()).filter_map(|subject| self.best(subject))
    }
}

impl Rules for Photos {
    fn word(&self) -> &'static str {
        "photo"
    }

    fn count(&self, task: &Task) -> usize {
        task.subjects.len()
    }

    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let (subject, is_done) = (task.subjects.get(index)?, self.best(index).is_some());
        let (place_m, radius_m) = (subject.centre_m, SUBJECT_RADIUS_M);
        let marker =
            Marker { symbol: Symbol::Camera, place_m, radius_m, is_done, is_due: !is_done };
        Some(Item { marker, deed: Deed::Photograph(subject), is_locked: false })
    }

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.counted(task).count(), task.subjects.len());
        Some(Progress { symbol: Symbol::Camera, done, needed, is_in_order: false })
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        let subjects = outlook.task.subjects.iter().map(|subject| subject.centre_m).enumerate();
        let mut wanted = subjects.filter(|&(index, _)| self.best(index).is_none());
        outlook.nearest(ObjectiveKind::Photo, &mut wanted).filter(|_| outlook.has_film)
    }

    /// The best picture of each subject counts, and the worst of those says why.
    fn line(&self, task: &Task) -> Option<Line> {
        let points = self.counted(task).map(|photo| i16::from(photo.points)).sum();
        let most = task.subjects.iter().map(|subject| i16::from(subject.points)).sum();
        let [done, of] = [self.counted(task).count(), task.subjects.len()]
            .map(|it| u8::try_from(it).unwrap_or(0));
        let worst = self.counted(task).min_by_key(|photo| photo.percent).filter(|_| done == of);
        let why = worst.map_or("Subjects left out", |photo| photo.critique.words());
        Some(Line::new("Photos", Measure::Count { done, of }, [points, most], why))
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        (self.counted(task).count() < task.subjects.len()).then_some("Needs every photo")
    }

    fn digest(&self, digest: &mut Digest) {
        for &Photo { pose, time_s, subject, percent, points, critique } in &self.album {
            digest.numbers(pose.position_m.extend(time_s).to_array());
            digest.numbers(pose.rotation.to_cols_array());
            digest.numbers([subject.map_or(-1.0, |index| index as f32)]);
            digest.words([percent.into(), points.into(), critique as u32]);
        }
    }
}
