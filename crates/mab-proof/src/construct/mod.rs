//! Games built to order: any game that reaches a target, the shortest, or all of one length.

mod order;
mod promise;
mod sweep;

use std::sync::atomic::AtomicU64;

use mab_model::{Played, Share, Side};
use mab_rules::{Instance, Position, Rules};
use mab_team::{Cores, Room, Team};
use rustc_hash::FxHashMap;

use crate::aim::Aim;
use crate::bound::Bound;
use crate::rhythm::Rhythm;
use crate::search::{Halt, Listener, Search};
use crate::table::Table;
pub use order::{Census, Length, Order, Verdict};
use sweep::{ENDLESS, Span, Sweep, Sweeper};

/// The positions that the first sweep keeps of each ply. Each further one keeps `WIDENING` times as many.
const FIRST_WIDTH: usize = 128;
const WIDENING: usize = 4;
/// For a whole diagram, the search of proof games does better than a sweep wider than this.
const WIDTH_FOR_A_DIAGRAM: usize = 2048;
/// The bytes that the moves from one position take in a sweep, roughly.
const BYTES_OF_MOVES: usize = 1024;

/// Fills `order`, passing each game to `report`.
pub fn construct<I: Instance>(
    rules: &Rules<I>,
    order: Order,
    report: &mut (dyn FnMut(Vec<Played>) + Send),
) -> Verdict {
    let aim = &Aim::new(rules, order.target);
    let start = rules.position(order.start, order.start.turn);
    let mut builder = Builder { rules, aim, order, start, report, reported: 0, verdict: Verdict::default() };
    let result = match order.length {
        Length::Exactly(plies) => builder.of_length(plies),
        Length::Shortest | Length::Any => builder.of_any_length(),
    };
    Verdict { is_complete: result != Err(Halt::Stopped), ..builder.verdict }
}

struct Builder<'a, I: Instance> {
    rules: &'a Rules<I>,
    aim: &'a Aim<'a, I>,
    order: Order<'a>,
    start: Position<I>,
    report: &'a mut (dyn FnMut(Vec<Played>) + Send),
    reported: u64,
    verdict: Verdict,
}

impl<'a, I: Instance> Builder<'a, I> {
    fn widest(&self) -> usize {
        (self.order.memory / (2 * size_of::<Position<I>>() + BYTES_OF_MOVES)).clamp(1, u32::MAX as usize)
    }

    fn bound<'t>(&self, table: &'t Table<'t>, plies: u16) -> Option<Bound<'t, I>>
    where
        'a: 't,
    {
        Bound::new(
            self.rules,
            self.aim,
            table,
            self.order.start,
            Rhythm::Alternate.moves(self.start.turn(), plies),
        )
    }

    fn sweeper<'t>(&self, bound: Option<&'t Bound<'t, I>>) -> Sweeper<'t, I>
    where
        'a: 't,
    {
        Sweeper { rules: self.rules, aim: self.aim, bound, control: self.order.control, start: self.start }
    }

    fn sweep(&self, span: Span, width: usize) -> Result<Sweep<I>, Halt> {
        let (Span::Exactly(plies) | Span::Within(plies)) = span;
        let mut room = Room::new(0);
        let table = Table::new(&mut room);
        self.sweeper(self.bound(&table, plies).as_ref()).sweep(span, width)
    }

    fn of_any_length(&mut self) -> Result<(), Halt> {
        let (mut best, mut width) = (None::<Sweep<I>>, FIRST_WIDTH.min(self.widest()));
        let result = loop {
            let longest = best.as_ref().map_or(ENDLESS, |best| best.plies() - 1);
            let sweep = match self.sweep(Span::Within(longest), width) {
                Ok(sweep) => sweep,
                Err(halt) => break Err(halt),
            };
            let (is_exhaustive, is_found) = (sweep.is_exhaustive, !sweep.ends.is_empty());
            if is_found {
                best = Some(sweep);
            }
            if is_exhaustive {
                (self.verdict.is_impossible, self.verdict.is_shortest) = (best.is_none(), best.is_some());
            }
            if is_exhaustive || (is_found && self.order.length == Length::Any) {
                break Ok(());
            } else if !is_found && width == self.widest() {
                break best.as_ref().map_or(Err(Halt::Stopped), |best| self.shorten(best.plies()));
            } else if !is_found {
                width = self.widest().min(width * WIDENING);
            }
        };
        match best {
            _ if self.reported > 0 => result,
            Some(best) if result.is_ok() && self.order.length == Length::Shortest && self.wants_many() => {
                self.of_length(best.plies())
            }
            Some(best) if !self.order.sound => result.and(self.list(&best, 0..best.ends.len())),
            _ => result,
        }
    }

    fn wants_many(&self) -> bool {
        self.order.sound || self.order.limit > 1
    }

    /// Tries each length below `plies` in turn, where no sweep can be wide enough.
    fn shorten(&mut self, plies: u16) -> Result<(), Halt> {
        if self.order.sound {
            return Err(Halt::Stopped);
        }
        for shorter in 1..plies {
            let result = self.search(shorter);
            if self.reported > 0 {
                self.verdict.is_shortest = true;
                return result;
            }
            result?;
        }
        self.verdict.is_shortest = true;
        Ok(())
    }

    fn of_length(&mut self, plies: u16) -> Result<(), Halt> {
        let is_diagram = Side::BOTH.into_iter().all(|side| self.aim.places_all(side)) && !self.order.sound;
        let widest = if is_diagram { self.widest().min(WIDTH_FOR_A_DIAGRAM) } else { self.widest() };
        let mut width =
            if self.order.sound || self.order.limit == u64::MAX { widest } else { FIRST_WIDTH.min(widest) };
        loop {
            let sweep = self.sweep(Span::Exactly(plies), width)?;
            if sweep.is_exhaustive {
                let sound = self.take_census(&sweep);
                return match self.order.sound {
                    true => self.list(&sweep, sound.into_iter()),
                    false => self.list(&sweep, 0..sweep.ends.len()),
                };
            } else if self.order.sound {
                return Err(Halt::Stopped);
            } else if sweep.games() >= self.order.limit.into() {
                return self.list(&sweep, 0..sweep.ends.len());
            } else if width == widest {
                break;
            }
            width = widest.min(width * WIDENING);
        }
        self.search(plies)?;
        self.verdict.is_impossible = self.reported == 0;
        Ok(())
    }

    /// Returns the ends that are sound. Positions that differ only in their rights share a diagram.
    fn take_census(&mut self, sweep: &Sweep<I>) -> Vec<usize> {
        let mut diagrams = FxHashMap::default();
        for (index, (position, games)) in sweep.ends.iter().enumerate() {
            let units =
                position.occupied().into_iter().filter_map(|square| Some((square, position.unit(square)?)));
            let key = self.rules.key(&self.rules.arrange(units, Side::White), 0);
            let (total, _) = diagrams.entry((key, self.rules.occupants(position))).or_insert((0u128, index));
            *total = total.saturating_add(*games);
        }
        let mut sound: Vec<_> =
            diagrams.values().filter(|(games, _)| *games == 1).map(|&(_, index)| index).collect();
        sound.sort_unstable();
        self.verdict.census =
            Some(Census { games: sweep.games(), diagrams: diagrams.len(), sound: sound.len() });
        self.verdict.is_impossible = diagrams.is_empty();
        sound
    }

    fn list(&mut self, sweep: &Sweep<I>, mut ends: impl Iterator<Item = usize>) -> Result<(), Halt> {
        let sweeper = self.sweeper(None);
        ends.try_for_each(|end| sweeper.each_game(sweep, end, &mut |moves| self.game(moves)))
    }

    /// Depth first, which is complete in any memory.
    fn search(&mut self, plies: u16) -> Result<(), Halt> {
        let mut room = Room::new(if self.rules.is_plain() { 0 } else { self.order.memory / 2 });
        let (table, start) = (&Table::new(&mut room), self.start);
        let bound = self.bound(table, plies).map(Bound::exact);
        let search = Search {
            rules: self.rules,
            aim: self.aim,
            bound: bound.as_ref(),
            table,
            scratch: self.order.memory / 2,
            control: self.order.control,
            team: Team { cores: &Cores::new(rayon::current_num_threads(), 1), ledger: None },
            part: 0,
            rhythm: Rhythm::Alternate,
            ends_at_target: false,
            nodes: AtomicU64::new(0),
        };
        search.run(&start, plies, Share::WHOLE, self)
    }
}

impl<I: Instance> Listener for Builder<'_, I> {
    fn wants_more(&self) -> bool {
        true
    }

    fn game(&mut self, moves: Vec<Played>) -> Result<(), Halt> {
        (self.report)(moves);
        self.unlisted(1)
    }

    fn unlisted(&mut self, count: u128) -> Result<(), Halt> {
        self.reported += count as u64;
        match self.order.control.is_stopped() {
            _ if self.reported >= self.order.limit => Err(Halt::Enough),
            true => Err(Halt::Stopped),
            false => Ok(()),
        }
    }
}
