//! Which of an island's actors have been startled or shot at, and when.
//!
//! That is all the state that [life](updraft_island::life) has. How an actor reacts is a function of
//! the time since.

use heapless::Deque;
use updraft_island::life::{Actor, Life, Reaction, Troupe, ticks};
use updraft_math::{Vec2, Vec3, nearest, to_integer};

use crate::structure::Structure;

/// One more ends the oldest early.
const MOST_STIRS: usize = 6;
/// A burst stirs what is within this of it.
const BLAST_M: f32 = 24.0;

/// An actor that is reacting. Those that keep together all react with the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stir {
    /// Which it is.
    pub actor: Actor,
    /// Life's clock when it began.
    pub began_s: f32,
    /// Where the cause was.
    pub from_m: Vec2,
}

/// The latest stirs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stirs(Deque<Stir, MOST_STIRS>);

impl Stirs {
    /// Oldest first. Some may be over.
    pub fn iter(&self) -> impl Iterator<Item = &Stir> {
        self.0.iter()
    }

    /// If one of a troupe's [leaders](Troupe::leaders) is reacting: for how long, and to what place.
    #[inline(never)]
    pub fn of(&self, actor: Actor, troupe: &Troupe, time_s: f32) -> Option<(f32, Vec2)> {
        let is_on = |age_s: &f32| (0.0..f32::from(troupe.stir_s)).contains(age_s);
        let latest = self.0.iter().rev().find(|it| it.actor == actor);
        let caused = latest.map(|it| (time_s - it.began_s, it.from_m)).filter(|it| is_on(&it.0));
        caused.or_else(|| Some((own_age_s(actor, troupe, time_s).filter(is_on)?, Vec2::ZERO)))
    }

    /// Stirs a leader, unless it is reacting already. Says whether it did.
    pub fn stir(&mut self, actor: Actor, life: &Life, from_m: Vec3, time_s: f32) -> bool {
        let is_calm = self.of(actor, life.troupe(actor), time_s).is_none();
        if is_calm {
            if self.0.is_full() {
                self.0.pop_front();
            }
            self.0.extend([Stir { actor, began_s: time_s, from_m: from_m.truncate() }]);
        }
        is_calm
    }

    /// Stirs all that heeds a shot which bursts at a point. `tell` hears of each, and of whether it was
    /// calm until now.
    #[cold]
    pub fn blast(
        &mut self,
        at_m: Vec3,
        life: &Life,
        time_s: f32,
        tell: &mut dyn FnMut(Actor, bool),
    ) {
        visit_near(life, at_m, BLAST_M, time_s, &mut |leader, troupe| {
            let reach_m = BLAST_M + f32::from(troupe.spread_m);
            let is_near = |actor| body(life, actor, time_s).overlaps(at_m, reach_m);
            if troupe.has(Troupe::HEEDS_SHOTS) && followers(leader, troupe).any(is_near) {
                tell(leader, self.stir(leader, life, at_m, time_s));
            }
        });
    }
}

/// For an actor that stirs by itself, the time since it last did.
pub fn own_age_s(actor: Actor, troupe: &Troupe, time_s: f32) -> Option<f32> {
    let every_s = f32::from(troupe.every_s);
    (troupe.every_s > 0).then(|| {
        // Neighbours are out of step with each other.
        let since_s = time_s + 7.0 * f32::from(actor.troupe);
        since_s - every_s * to_integer::<i32>(since_s / every_s) as f32
    })
}

/// A leader, and those that keep together with it.
pub fn followers(leader: Actor, troupe: &Troupe) -> impl Iterator<Item = Actor> + use<> {
    let count = if troupe.has(Troupe::APART) { 1 } else { troupe.count };
    (leader.member..leader.member + count).map(move |member| Actor { member, ..leader })
}

/// The box round an actor where its route has it. It does not tilt, and leaves out any reaction.
#[inline(never)]
pub fn body(life: &Life, actor: Actor, time_s: f32) -> Structure {
    let (troupe, stand) = (life.troupe(actor), life.stand(actor, time_s));
    let ([middle_m, half_size_m], forward) = (troupe.box_m(), stand.forward());
    let frame = Structure { forward, ..Structure::still(stand.place_m, half_size_m) };
    let velocity_mps = stand.way_m * troupe.legs_per_s.get();
    Structure { centre_m: stand.place_m + frame.to_world(middle_m), velocity_mps, ..frame }
}

/// Whether a troupe is out of sight until it is stirred.
pub fn hides(troupe: &Troupe) -> bool {
    Reaction::of(troupe.reaction) == Reaction::Rise
}

/// Gives `visit` each leader that may be within a range of a point, on the map.
pub fn visit_near(
    life: &Life,
    at_m: Vec3,
    range_m: f32,
    time_s: f32,
    visit: &mut dyn FnMut(Actor, &Troupe),
) {
    visit_some(life, [0, 1], at_m, range_m, time_s, visit);
}

/// The same for a share of the troupes: the one with the index `first`, and each `stride` further on.
#[inline(never)]
pub fn visit_some(
    life: &Life,
    [first, stride]: [u8; 2],
    at_m: Vec3,
    range_m: f32,
    time_s: f32,
    visit: &mut dyn FnMut(Actor, &Troupe),
) {
    let (place_m, range_m) = ([at_m.x, at_m.y].map(nearest), nearest(range_m));
    let mut index = first;
    while let Some(haunt) = life.haunts.get(usize::from(index)) {
        if haunt.is_near(place_m, range_m) {
            let (troupe, ticks) = (&life.troupes[usize::from(index)], ticks(time_s));
            for member in 0..troupe.leaders() {
                if life.is_near(troupe, troupe.phase(member, ticks), place_m, range_m) {
                    visit(Actor { troupe: index, member }, troupe);
                }
            }
        }
        index = index.saturating_add(stride);
    }
}
