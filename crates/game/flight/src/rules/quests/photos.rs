//! Subjects to photograph.

use updraft_formats::task::Task;

use super::{Marker, Progress, Rules, Sieve, Symbol};
use crate::rules::{Flight, Line, Measure, Objective};

/// A subject has no size of its own, so it is marked as if it had this.
const SUBJECT_RADIUS_M: f32 = 25.0;

pub struct Photos;

pub fn marker(flight: &Flight, task: &Task, index: usize) -> Marker {
    let (place_m, is_done) = (task.subjects[index].centre_m, flight.best_photo(index).is_some());
    Marker {
        symbol: Symbol::Camera,
        place_m,
        radius_m: SUBJECT_RADIUS_M,
        is_done,
        is_due: !is_done,
    }
}

fn pictured(flight: &Flight, task: &Task) -> usize {
    (0..task.subjects.len()).filter(|&subject| flight.best_photo(subject).is_some()).count()
}

impl Rules for Photos {
    fn choose(flight: &Flight, task: &Task, may: Sieve) -> Option<Objective> {
        let subjects = task.subjects.iter().map(|subject| subject.centre_m).enumerate();
        let mut wanted = subjects.filter(|&(index, _)| flight.best_photo(index).is_none());
        flight.nearest(Objective::Photo, may, &mut wanted).filter(|_| flight.film_left() > 0)
    }

    fn markers(flight: &Flight, task: &Task, take: &mut dyn FnMut(Marker)) {
        (0..task.subjects.len()).for_each(|index| take(marker(flight, task, index)));
    }

    fn progress(flight: &Flight, task: &Task) -> Option<Progress> {
        Some(Progress {
            symbol: Symbol::Camera,
            done: pictured(flight, task),
            needed: task.subjects.len(),
        })
    }

    /// The best picture of each subject counts, and the worst of those says why.
    fn line(flight: &Flight, task: &Task) -> Option<Line> {
        let best = || (0..task.subjects.len()).filter_map(|subject| flight.best_photo(subject));
        let points = best().map(|photo| i16::from(photo.points)).sum();
        let most = task.subjects.iter().map(|subject| i16::from(subject.points)).sum();
        let [done, of] =
            [best().count(), task.subjects.len()].map(|it| u8::try_from(it).unwrap_or(0));
        let worst = best().min_by_key(|photo| photo.percent).filter(|_| done == of);
        let why = worst.map_or("Subjects left out", |photo| photo.critique.words());
        Some(Line::new("Photos", Measure::Count { done, of }, [points, most], why))
    }

    fn lack(flight: &Flight, task: &Task) -> Option<&'static str> {
        (pictured(flight, task) < task.subjects.len()).then_some("Needs every photo")
    }
}
