//! Solves a range that has a magazine, which proves that it can be cleared and sets its par.

use std::collections::HashMap;
use std::f32::consts::TAU;

use miette::Result;
use updraft_cannon::{Charge, Height, SHELLS, least_charge, sure_victims};
use updraft_formats::cannon::{Level, Move, Puzzle, SHELL_KINDS};
use updraft_world::terrain::Terrain;

use super::file::File;
use super::span;
use crate::source::Source;
use crate::task::fields::plain;

const DEFAULT_SPARE_BAGS: u8 = 6;
/// A ship's lap is tried at this many moments.
const MOMENTS: u8 = 12;
/// A shot counts only if it works for this long, so that a player has time to take it.
const WINDOW_S: f32 = 6.0;
/// A player may have to wait a whole lap for the moment.
const LONGEST_LAP_S: f32 = 120.0;

type Shells = [u8; SHELL_KINDS];

pub fn read(
    source: &Source,
    file: &File,
    level: &Level,
    terrain: &Terrain,
) -> Result<Option<Puzzle>> {
    let Some(magazine) = &file.magazine else {
        let stray =
            span(&file.spare_bags).map(|at| source.error(at, "`spare_bags` needs `magazine`"));
        return stray.map_or(Ok(None), Err);
    };
    if let Some(at) = span(&file.powder_kj) {
        return Err(source.error(at, "`powder_kj` has no effect with `magazine`"));
    }
    let complain = |message: &str| source.error(magazine.span(), message);
    let counts: Vec<_> = magazine.get_ref().iter().map(|count| count.0).collect();
    let shells = Shells::try_from(counts)
        .map_err(|_| complain("`magazine` takes [darts, balls, boulders]: 3 numbers"))?;
    let mut search = Search::new(level, terrain, shells, &windows_s(source, file, level)?);
    let all = level.targets.iter().fold(0, |bits, _| bits << 1 | 1);
    let Some(solution) = search.cheapest(all, shells) else {
        let reached = search.shots(all, shells).iter().fold(0, |bits, it| bits | it.takes);
        let Some(index) = (0..level.targets.len()).find(|index| reached >> index & 1 == 0) else {
            return Err(complain("these are too few shells to destroy every target"));
        };
        let at = file.target[index].get_ref().place_m.span();
        return Err(
            source.error(at, "no shell in the magazine, and no blast, can destroy this target")
        );
    };
    let mut puzzle =
        Puzzle { shells: shells.into(), bags: 0, solution: solution.into_iter().collect() };
    puzzle.bags = puzzle.par() + plain(&file.spare_bags).map_or(DEFAULT_SPARE_BAGS, |bags| bags.0);
    Ok(Some(puzzle))
}

/// The start, the middle and the end of each stretch of time to try.
fn windows_s(source: &Source, file: &File, level: &Level) -> Result<Vec<[f32; 3]>> {
    let circles = file.target.iter().map(|it| span(&it.get_ref().circle_m));
    let mut ships = circles.zip(&level.targets).filter_map(|(at, it)| Some((at?, it.track)));
    let Some((at, track)) = ships.next() else { return Ok(vec![[0.0; 3]]) };
    if let Some((at, _)) = ships.next() {
        return Err(source.error(at, "a range with `magazine` can have only one ship that sails"));
    }
    if track.turn_radps.abs() * LONGEST_LAP_S < TAU {
        let message = format!("with `magazine`, a ship's lap must take at most {LONGEST_LAP_S} s");
        return Err(source.error(at, message));
    }
    let apart_s = TAU / track.turn_radps.abs() / f32::from(MOMENTS);
    let window_s = |moment| [0.0, 0.5, 1.0].map(|it| f32::from(moment) * apart_s + it * WINDOW_S);
    Ok((0..MOMENTS).map(window_s).collect())
}

struct Search<'a> {
    level: &'a Level,
    windows_s: Vec<[f32; 3]>,
    /// The least charge for each target, by shell.
    charges: Vec<[Option<Charge>; SHELL_KINDS]>,
    /// The cheapest way on from these targets and shells.
    known: HashMap<(u8, Shells), Option<Vec<Move>>>,
}

impl<'a> Search<'a> {
    fn new(level: &'a Level, terrain: &Terrain, shells: Shells, windows_s: &[[f32; 3]]) -> Self {
        let charge = |index: usize, kind: usize| {
            let at = |fire_s: &[f32]| least_charge(level, terrain, index, &SHELLS[kind], fire_s);
            match level.targets[index].track.is_moving() {
                _ if shells[kind] == 0 => None,
                true => windows_s.iter().filter_map(|it| at(it)).min_by_key(|it| it.bags),
                false => at(&[0.0]),
            }
        };
        let charges =
            (0..level.targets.len()).map(|it| std::array::from_fn(|kind| charge(it, kind)));
        Self {
            level,
            windows_s: windows_s.into(),
            charges: charges.collect(),
            known: HashMap::new(),
        }
    }

    /// Every shot that is worth trying next.
    fn shots(&self, standing: u8, shells: Shells) -> Vec<Move> {
        let mut shots = Vec::new();
        for (target, charges) in (0u8..).zip(&self.charges).filter(|it| standing >> it.0 & 1 != 0) {
            let victims = |time_s| sure_victims(self.level, standing, target.into(), time_s);
            let lasting = self
                .windows_s
                .iter()
                .map(|it| it.iter().fold(standing, |all, &at_s| all & victims(at_s)));
            // With one ship, the most victims include all the others.
            let takes = lasting.max_by_key(|victims| victims.count_ones()).unwrap_or(0);
            for (shell, charge) in (0u8..).zip(charges).filter(|it| shells[usize::from(it.0)] > 0) {
                shots.extend(charge.map(|Charge { bags, height }| Move {
                    target,
                    shell,
                    bags,
                    is_lob: height == Height::High,
                    takes,
                }));
            }
        }
        shots
    }

    fn cheapest(&mut self, standing: u8, shells: Shells) -> Option<Vec<Move>> {
        if standing == 0 {
            return Some(Vec::new());
        }
        if let Some(known) = self.known.get(&(standing, shells)) {
            return known.clone();
        }
        let ways = self.shots(standing, shells).into_iter().filter_map(|shot| {
            let mut left = shells;
            left[usize::from(shot.shell)] -= 1;
            Some([vec![shot], self.cheapest(standing & !shot.takes, left)?].concat())
        });
        let best = ways.min_by_key(|way| (way.iter().map(|shot| shot.bags).sum::<u8>(), way.len()));
        self.known.insert((standing, shells), best.clone());
        best
    }
}
