//! Which rings open which, and how many there are on a way through.

use miette::Result;
use toml::Spanned;
use updraft_formats::task::{Ring, Task, removed_by};

use crate::source::Source;
use crate::task::fields::links;
use crate::task::file::File;

/// Gives the task's rings their openers and their rivals, and a course that forks its quota.
pub fn link(source: &Source, file: &File, task: &mut Task) -> Result<()> {
    let count = task.rings.len();
    for (own, written) in file.ring.iter().map(Spanned::get_ref).enumerate() {
        for (list, is_fork) in [(&written.opens, false), (&written.branches, true)] {
            let indices = links(source, "ring", list, own, count)?;
            let complain =
                |message| Err(source.error(list.as_ref().map_or(0..0, Spanned::span), message));
            if is_fork && indices.len() == 1 {
                return complain("`branches` needs two rings or more: for one, use `opens`".into());
            }
            let all = indices.iter().fold(0, |bits, index| bits | 1 << index);
            for index in indices {
                let (number, is_goal) = (index + 1, task.goal_ring() == Some(index));
                let ring = &mut task.rings[index];
                if is_goal {
                    return complain(format!("ring {number} is the goal, which opens by itself"));
                }
                if ring.openers != 0 && (is_fork || ring.rivals != 0) {
                    return complain(format!(
                        "ring {number} begins a branch, so nothing else may open it"
                    ));
                }
                ring.openers |= 1 << own;
                ring.rivals = if is_fork { all & !(1 << index) } else { 0 };
            }
        }
    }

    let Some(fork) = file.ring.iter().find_map(|it| it.get_ref().branches.as_ref()) else {
        return Ok(());
    };
    let [shortest, longest] = lengths(&task.rings, 0, 0);
    match &file.ring_quota {
        Some(quota) if task.ring_quota > shortest => {
            let message =
                format!("the shortest way through the branches has only {shortest} rings");
            Err(source.error(quota.span(), message))
        }
        Some(_) => Ok(()),
        None if shortest < longest => {
            let message = format!(
                "every way through the branches must have as many rings, but one has {shortest} \
                 and another {longest}"
            );
            Err(source.error(fork.span(), message))
        }
        None => {
            task.ring_quota = shortest;
            Ok(())
        }
    }
}

/// The fewest and the most rings that can be flown from index `from` on, without those `removed`.
fn lengths(rings: &[Ring], from: usize, removed: u32) -> [u8; 2] {
    let Some(ring) = rings.get(from) else { return [0; 2] };
    if removed >> from & 1 == 1 || ring.openers != 0 && ring.openers & !removed == 0 {
        return lengths(rings, from + 1, removed | 1 << from);
    }
    let taken = lengths(rings, from + 1, removed_by(rings, from, removed)).map(|it| it + 1);
    // It can be left out while a later ring of its fork is still there to take.
    if (ring.rivals & !removed) >> from == 0 {
        return taken;
    }
    let left_out = lengths(rings, from + 1, removed | 1 << from);
    [taken[0].min(left_out[0]), taken[1].max(left_out[1])]
}
