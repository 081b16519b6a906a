//! Parcels to drop into nets, which may be on a moving train or ship.

use updraft_formats::task::{Delivery, Task};
use updraft_math::{Magnitude, Vec3};
use updraft_sim::ballistics::Projectile;
use updraft_world::floor::least;

use super::bay::Bay;
use super::feat::Feat;
use super::rules::{Act, Rules};
use super::{Deed, Item, Marker, ObjectiveKind, Outlook, Progress, Symbol, Tally};
use crate::{Digest, Flight, Line, Objective};

const PARCEL: Projectile = Projectile::shell(12.0, 0.004);
/// A net catches what is up to this far below it, which is more than a parcel falls in a step.
const NET_DEPTH_M: f32 = 2.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mail {
    delivered: Tally,
    pub bay: Bay,
}

impl Flight {
    /// The deliveries that have been made.
    pub fn delivered(&self) -> Tally {
        self.objectives.mail.delivered
    }
}

fn is_over(net: &Delivery, net_m: Vec3, at_m: Vec3) -> bool {
    (net_m - at_m).truncate().magnitude() <= net.radius_m
}

impl Rules for Mail {
    fn word(&self) -> &'static str {
        "delivery"
    }

    fn count(&self, task: &Task) -> usize {
        task.deliveries.len()
    }

    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let (net, is_done) = (task.deliveries.get(index)?, self.delivered.contains(index));
        let (place_m, radius_m) = (net.home_m, net.radius_m);
        let marker =
            Marker { symbol: Symbol::Parcel, place_m, radius_m, is_done, is_due: !is_done };
        Some(Item { marker, deed: Deed::Deliver(net), is_locked: false })
    }

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.delivered.count(), task.deliveries.len());
        Some(Progress { symbol: Symbol::Parcel, done, needed, is_in_order: false })
    }

    /// The pointer keeps to the order of the list, but any net takes a parcel at any time.
    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        let (index, _) = self.delivered.remaining(&outlook.task.deliveries).next()?;
        Some(Objective::Do(ObjectiveKind::Delivery, index))
    }

    fn line(&self, task: &Task) -> Option<Line> {
        let counts = [self.delivered.count(), task.deliveries.len()];
        Some(Line::shared("Parcels", task.scoring.deliveries, counts, "Some never came"))
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        (self.delivered.count() < task.deliveries.len()).then_some("Needs every parcel")
    }

    fn digest(&self, digest: &mut Digest) {
        if self.delivered.count() > 0 {
            digest.words([self.delivered.bits()]);
        }
        self.bay.digest(digest);
    }

    fn perform(&mut self, act: &mut Act) {
        let (nets, life, time_s) = (&act.task.deliveries, act.terrain.life(), act.time_s);
        let at_m = act.craft.position_m();
        let waiting =
            self.delivered.remaining(nets).map(|(_, net)| (net, net.place_m(life, time_s)));
        if let Some((net, net_m)) = least(waiting, |it| it.1.distance_squared(at_m)) {
            self.bay.aim(PARCEL, net_m.z, act.is_dropping, act);
            self.bay.is_sure =
                is_over(net, net.place_m(life, time_s + self.bay.fall_s), self.bay.mark_m);
        }
        let delivered = &mut self.delivered;
        self.bay.fall(&mut |at_m| {
            let caught = delivered.remaining(nets).find(|(_, net)| {
                let net_m = net.place_m(life, time_s);
                (0.0..NET_DEPTH_M).contains(&(net_m.z - at_m.z)) && is_over(net, net_m, at_m)
            });
            let feat = match caught {
                Some((index, _)) => {
                    delivered.insert(index);
                    Feat::Delivered(index)
                }
                None if at_m.z <= act.terrain.height_m(at_m.truncate()) => Feat::Astray(at_m),
                None => return false,
            };
            act.report(feat);
            true
        });
    }
}
