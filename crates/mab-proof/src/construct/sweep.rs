//! Play from the start, ply by ply, keeping each position once. Where there are too many, only the
//! most promising are kept, and the sweep proves nothing.

use mab_model::{Control, Played};
use mab_rules::{Instance, Key, Move, Position, Rules};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::promise::Promise;
use crate::aim::Aim;
use crate::bound::{Bound, Scratch};
use crate::rhythm::Rhythm;
use crate::search::Halt;

/// The plies that the bounds allow a game of any length. Distances are shorter on every board.
pub const ENDLESS: u16 = 30_000;
/// A sweep that has dropped positions gives up after so many plies without progress.
const PATIENCE: u16 = 30;

#[derive(Clone, Copy)]
pub enum Span {
    Exactly(u16),
    /// It ends with the first ply at which the target is reached.
    Within(u16),
}

pub struct Sweeper<'a, I: Instance> {
    pub rules: &'a Rules<I>,
    pub aim: &'a Aim<'a, I>,
    pub bound: Option<&'a Bound<'a, I>>,
    pub control: &'a Control,
    pub start: Position<I>,
}

/// A position, and the number of games that lead to it.
pub type Reached<I> = (Position<I>, u128);

/// The moves into the positions of one ply.
#[derive(Default)]
struct Layer {
    /// Where each position's moves end in `moves`.
    ends: Vec<usize>,
    /// Each with the number of the position that it is made in.
    moves: Vec<(u32, Move)>,
}

pub struct Sweep<I: Instance> {
    layers: Vec<Layer>,
    /// The last positions, all of which meet the target.
    pub ends: Vec<Reached<I>>,
    /// Whether no position was dropped on a guess.
    pub is_exhaustive: bool,
}

#[derive(Clone, Copy)]
struct Arrival {
    key: Key,
    parent: u32,
    made: Move,
}

impl<I: Instance> Sweeper<'_, I> {
    /// Keeps at most `width` positions of each ply.
    pub fn sweep(&self, span: Span, width: usize) -> Result<Sweep<I>, Halt> {
        let (Span::Exactly(plies) | Span::Within(plies)) = span;
        let is_open = matches!(span, Span::Within(_));
        let mut sweep = Sweep { layers: Vec::new(), ends: vec![(self.start, 1)], is_exhaustive: true };
        if self.aim.is_reached(&self.start) && (is_open || plies == 0) {
            return Ok(sweep);
        }
        let (mut front, mut seen) = (std::mem::take(&mut sweep.ends), FxHashSet::default());
        let (mut best, mut stalled) = (i32::MAX, 0);
        for ply in 1..=plies {
            let left = if plies == ENDLESS { ENDLESS } else { plies - ply };
            // The width salts the keys, so that each sweep breaks ties in its own way.
            let arrivals = self.arrivals(&front, left + 1, width as u64);
            let after =
                |group: &[Arrival]| self.rules.play(&front[group[0].parent as usize].0, group[0].made);
            let mut groups: Vec<_> = arrivals.chunk_by(|one, other| one.key == other.key).collect();
            groups.retain(|group| !seen.contains(&group[0].key));
            let mut ends = Vec::new();
            if is_open || left == 0 {
                ends =
                    groups.par_iter().copied().filter(|group| self.aim.is_reached(&after(group))).collect();
            }
            let is_last = left == 0 || !ends.is_empty();
            let mut kept = if is_last { ends } else { self.admitted(groups, left, after) };
            if kept.len() > width {
                sweep.is_exhaustive = false;
                let promise = self.keep_best(&mut kept, width, left, is_open, after);
                (best, stalled) = if promise < best { (promise, 0) } else { (best, stalled + 1) };
            }
            if self.control.is_stopped() {
                return Err(Halt::Stopped);
            }
            if kept.is_empty() || (plies == ENDLESS && stalled > PATIENCE && !is_last) {
                return Ok(sweep);
            }
            let mut layer = Layer::default();
            for group in &kept {
                layer.moves.extend(group.iter().map(|arrival| (arrival.parent, arrival.made)));
                layer.ends.push(layer.moves.len());
                seen.extend(is_open.then_some(group[0].key));
            }
            sweep.layers.push(layer);
            let games = |group: &[Arrival]| {
                group.iter().fold(0u128, |sum, arrival| sum.saturating_add(front[arrival.parent as usize].1))
            };
            front = kept.par_iter().map(|group| (after(group), games(group))).collect();
            if is_last {
                return Ok(Sweep { ends: front, ..sweep });
            }
            self.control.set_done(f64::from(ply) / f64::from(plies));
        }
        sweep.is_exhaustive &= plies != ENDLESS;
        Ok(sweep)
    }

    fn scratch(&self) -> Scratch<'_, I> {
        Scratch::new(0, [self.control.flag(); 2])
    }

    /// Every move from `front`, with those that lead to one position side by side.
    fn arrivals(&self, front: &[Reached<I>], plies: u16, salt: u64) -> Vec<Arrival> {
        let rules = self.rules;
        let expand = |mut arrivals: Vec<_>, (parent, (position, _)): (usize, &Reached<I>)| {
            let (mut list, mut scratch) = (Vec::with_capacity(64), self.scratch());
            if !scratch.is_stopped() {
                rules.moves(position, &mut list);
            }
            if let Some(bound) = self.bound {
                bound.sift(
                    position,
                    Rhythm::Alternate.moves(position.turn(), plies),
                    &mut list,
                    &mut scratch,
                );
            }
            let arrive = |made| Arrival {
                key: rules.key(&rules.play(position, made), salt),
                parent: parent as u32,
                made,
            };
            arrivals.extend(list.into_iter().map(arrive));
            arrivals
        };
        let mut arrivals: Vec<_> =
            front.par_iter().enumerate().fold(Vec::new, expand).flatten_iter().collect();
        arrivals.par_sort_unstable_by_key(|it| (it.key.index, it.key.check, it.parent, it.made));
        arrivals
    }

    fn admitted<'g>(
        &self,
        groups: Vec<&'g [Arrival]>,
        plies: u16,
        after: impl Fn(&[Arrival]) -> Position<I> + Sync,
    ) -> Vec<&'g [Arrival]> {
        let Some(bound) = self.bound else { return groups };
        let judge = |scratch: &mut Scratch<I>, group| {
            let position = after(group);
            let moves = Rhythm::Alternate.moves(position.turn(), plies);
            (!scratch.is_stopped() && bound.admits(&position, moves, scratch)).then_some(group)
        };
        groups.into_par_iter().map_init(|| self.scratch(), judge).flatten_iter().collect()
    }

    /// Returns the score of the best.
    fn keep_best(
        &self,
        groups: &mut Vec<&[Arrival]>,
        width: usize,
        plies: u16,
        is_open: bool,
        after: impl Fn(&[Arrival]) -> Position<I> + Sync,
    ) -> i32 {
        let promise = Promise { rules: self.rules, aim: self.aim, bound: self.bound, plies, is_open };
        let score = |(scratch, list): &mut (Scratch<I>, Vec<Move>), (index, group): (usize, &&[Arrival])| {
            (if scratch.is_stopped() { 0 } else { promise.score(&after(group), scratch, list) }, index)
        };
        let mut scores: Vec<_> =
            groups.par_iter().enumerate().map_init(|| (self.scratch(), Vec::new()), score).collect();
        scores.select_nth_unstable(width);
        *groups = scores[..width].iter().map(|&(_, index)| groups[index]).collect();
        scores[..width].iter().map(|&(score, _)| score).min().unwrap_or(0)
    }

    /// Visits the games that lead to the end of this number, until `visit` fails.
    pub fn each_game(
        &self,
        sweep: &Sweep<I>,
        end: usize,
        visit: &mut dyn FnMut(Vec<Played>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.trace(&sweep.layers, end, &mut Vec::new(), visit)
    }

    fn trace(
        &self,
        layers: &[Layer],
        index: usize,
        later: &mut Vec<Move>,
        visit: &mut dyn FnMut(Vec<Played>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Some((layer, earlier)) = layers.split_last() else {
            let mut position = self.start;
            let record = |&made| {
                let played = self.rules.record(&position, made);
                position = self.rules.play(&position, made);
                played
            };
            return visit(later.iter().rev().map(record).collect());
        };
        let start = index.checked_sub(1).map_or(0, |before| layer.ends[before]);
        for &(parent, made) in &layer.moves[start..layer.ends[index]] {
            later.push(made);
            self.trace(earlier, parent as usize, later, visit)?;
            later.pop();
        }
        Ok(())
    }
}

impl<I: Instance> Sweep<I> {
    pub fn plies(&self) -> u16 {
        self.layers.len() as u16
    }

    pub fn games(&self) -> u128 {
        self.ends.iter().fold(0, |sum, end| sum.saturating_add(end.1))
    }
}
