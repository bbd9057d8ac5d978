//! Retrograde analysis of one table.
//!
//! Each open position counts its quiet moves that are not yet known to lose. Then, ply by ply,
//! the positions just decided retract the move that led to them: a loss makes its predecessors
//! wins, and a win counts them down towards a loss. What stays open is drawn.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64, AtomicUsize};

use mab_board::{Indexer, Lookup, Paths, Purpose, Reach, SquareSet};
use mab_model::{Side, Square, Unit};
use mab_rules::{Army, Guarantees, Instance, Move};
use rayon::prelude::*;

use crate::analysis::Job;
use crate::forward::{Forward, keeps_material};
use crate::layout::{BATCH, Layout, Place, Squares};
use crate::material::MAX_UNITS;
use crate::table::{Block, Table};
use crate::{Halt, Value};

/// An entry with this bit is no `Value` yet, but a count of moves.
const OPEN: u16 = 1 << 15;
/// The open position also has a move to another table, which may lose more slowly.
const HAS_EXIT: u16 = 1 << 14;
const COUNT: u16 = HAS_EXIT - 1;

/// The share of the time that the first pass takes, roughly, for the progress bar.
const FIRST_PASS: f64 = 0.5;

/// A double step that may be taken en passant. The position after it is in no table.
struct Offer {
    before: Place,
    /// The position after it, without the right to take.
    declined: Place,
    taken: Value,
}

struct Retro<'a, I: Instance> {
    forward: &'a Forward<'a, I>,
    layout: &'a Layout,
    entries: Vec<Vec<AtomicU16>>,
    /// For each unit, the origins of its quiet moves by their destination.
    retractions: Vec<Reach<I::Set>>,
    /// For each unit, whether a retraction is only a guess, to be confirmed by playing it.
    is_guess: [bool; MAX_UNITS],
    /// For each unit, where a move promotes it, and so is not quiet.
    promotion_zones: Vec<I::Set>,
    /// The squares on which the anchor stands in the table.
    anchorage: I::Set,
    /// The greatest distance written so far.
    horizon: AtomicU16,
    /// For each batch, the distances written in it, modulo 64. Most are scanned at few plies.
    distances: Vec<AtomicU64>,
}

pub(crate) fn build<I: Instance>(
    forward: &Forward<I>,
    &Job { layout, control, share, .. }: &Job,
) -> Result<Table, Halt> {
    let retro = Retro::new(forward)?;
    let (batches, done) = (layout.batches(), AtomicUsize::new(0));
    let advance = |entries: usize, from: f64, to: f64| {
        control
            .set_done(share.between(from, to).part(done.fetch_add(entries, Relaxed), layout.entries()).start);
    };
    let running = |_: &&(Place, usize)| !control.is_stopped();
    if forward.rules.has_vetoes() {
        batches.par_iter().filter(running).for_each(|&(start, length)| retro.mark_illegal(start, length));
    }
    let first_pass = |&(start, length): &(Place, usize)| {
        let offers = retro.open_batch(start, length);
        advance(length, 0.0, FIRST_PASS);
        offers
    };
    let mut offers: Vec<Offer> = batches.par_iter().filter(running).flat_map_iter(first_pass).collect();
    done.store(0, Relaxed);
    let mut plies = 0;
    while plies <= retro.horizon.load(Relaxed) && !control.is_stopped() {
        if retro.horizon.load(Relaxed) >= Value::MAX_PLIES {
            return Err(mab_model::Fault::unsupported(format!(
                "a win of more than {} plies",
                Value::MAX_PLIES
            ))
            .into());
        }
        batches.par_iter().filter(running).for_each(|&(start, length)| {
            advance(retro.retract_batch(start, length, plies), FIRST_PASS, 1.0);
        });
        offers.retain(|offer| !retro.settle(offer, plies));
        plies += 1;
    }
    if control.is_stopped() {
        return Err(Halt::Stopped);
    }
    let finish = |entries: Vec<AtomicU16>| {
        Block::new(entries.iter().map(|entry| {
            Some(entry.load(Relaxed)).filter(|entry| entry & OPEN == 0).map_or(Value::DRAW, Value)
        }))
    };
    Ok(Table { layout: Arc::clone(layout), blocks: retro.entries.into_par_iter().map(finish).collect() })
}

impl<'a, I: Instance> Retro<'a, I> {
    fn new(forward: &'a Forward<'a, I>) -> Result<Self, Halt> {
        let (rules, layout) = (forward.rules, forward.layout);
        let (variant, units) = (rules.variant(), &layout.material.0);
        let block = |_| {
            let mut entries = Vec::new();
            entries.try_reserve_exact(layout.block_length()).map_err(|_| Halt::out_of_memory())?;
            entries.resize_with(layout.block_length(), AtomicU16::default);
            Ok(entries)
        };
        let retraction = |unit: &Unit| {
            let paths = Paths::new(&variant.geometry, &variant.walk(unit.kind), unit.side, Purpose::Move);
            Reach::new(paths.reversed(), Lookup::Tables(Indexer::best()))
        };
        let is_guess = |unit: &Unit| {
            !rules.guarantee(Guarantees::BLIND_TO_ORIGIN)
                || variant.piece(unit.kind).walk.hops()
                || (forward.has_en_passant && rules.army().is_pawn(unit.kind))
        };
        let promotion_zone = |unit: &Unit| {
            if rules.army().is_pawn(unit.kind) { rules.promotion_zone(unit.side) } else { I::Set::EMPTY }
        };
        Ok(Self {
            forward,
            layout,
            entries: (0..layout.blocks()).into_par_iter().map(block).collect::<Result<_, Halt>>()?,
            retractions: units.iter().map(retraction).collect(),
            is_guess: std::array::from_fn(|slot| units.get(slot).is_some_and(is_guess)),
            promotion_zones: units.iter().map(promotion_zone).collect(),
            anchorage: layout.orbits.iter().map(|orbit| orbit[0]).collect(),
            horizon: AtomicU16::new(0),
            distances: layout.batches().iter().map(|_| AtomicU64::new(0)).collect(),
        })
    }

    #[inline(always)]
    fn entry(&self, place: Place) -> &AtomicU16 {
        &self.entries[place.block][place.offset]
    }

    #[inline(always)]
    fn note_distance(&self, value: Value) {
        if let Some(plies) = value.plies().filter(|&plies| plies > self.horizon.load(Relaxed)) {
            self.horizon.fetch_max(plies, Relaxed);
        }
    }

    #[inline(always)]
    fn distances(&self, place: Place) -> &AtomicU64 {
        &self.distances[place.block * self.entries[0].len().div_ceil(BATCH) + place.offset / BATCH]
    }

    #[inline(always)]
    fn decide(&self, place: Place, value: Value) {
        self.entry(place).store(value.0, Relaxed);
        self.note_distance(value);
        let (distances, bit) = (self.distances(place), value.plies().map_or(0, |plies| 1 << (plies % 64)));
        if bit & !distances.load(Relaxed) != 0 {
            distances.fetch_or(bit, Relaxed);
        }
    }

    /// Lets [`is_legal`](Self::is_legal) answer before the first pass.
    fn mark_illegal(&self, start: Place, length: usize) {
        for place in start.batch(length).filter(|&place| self.forward.position(place).is_none()) {
            self.entry(place).store(Value::NO_POSITION.0, Relaxed);
        }
    }

    #[inline(always)]
    fn is_legal(&self, place: Place) -> bool {
        self.entry(place).load(Relaxed) != Value::NO_POSITION.0
    }

    /// Gives each position its first entry. A win by leaving the table may be bettered later.
    fn open_batch(&self, start: Place, length: usize) -> Vec<Offer> {
        let (mut moves, mut offers) = (Vec::new(), Vec::new());
        for place in start.batch(length) {
            if !self.is_legal(place) {
                continue;
            }
            let squares = self.layout.squares(place);
            let position = self.forward.arrange(&squares, Layout::turn(place.block));
            if !self.forward.rules.has_vetoes() && !self.forward.is_legal(&squares, &position) {
                self.entry(place).store(Value::NO_POSITION.0, Relaxed);
                continue;
            }
            let choices = self.forward.choices(&position, &squares, &mut moves, |place| self.is_legal(place));
            let open = choices.quiet + choices.offers.len() as u16;
            let leave_open = |entry| self.entry(place).store(OPEN | entry, Relaxed);
            match choices.best_exit {
                None if open == 0 => self.decide(place, self.forward.final_value(&position)),
                None => leave_open(open),
                Some(exit) if open == 0 || exit.is_win() => self.decide(place, exit),
                Some(exit) if exit.is_loss() => leave_open(HAS_EXIT | open),
                // A drawing exit is a move that is never counted down.
                Some(_) => leave_open(open + 1),
            }
            for (declined, taken) in choices.offers {
                self.note_distance(taken);
                offers.push(Offer { before: place, declined, taken });
            }
        }
        offers
    }

    /// Passes on the values at a distance of `plies`, and says how many there were.
    fn retract_batch(&self, start: Place, length: usize, plies: u16) -> usize {
        if self.distances(start).load(Relaxed) >> (plies % 64) & 1 == 0 {
            return 0;
        }
        let (loss, mut found) = (Value::decided(false, plies).0, 0);
        for (index, entry) in self.entries[start.block][start.offset..][..length].iter().enumerate() {
            let entry = entry.load(Relaxed);
            if entry & !1 == loss {
                self.retract(Place { offset: start.offset + index, ..start }, Value(entry).before());
                found += 1;
            }
        }
        found
    }

    /// Tells each predecessor of `place` that it has a move worth `worth`.
    #[inline(never)]
    fn retract(&self, place: Place, worth: Value) {
        let (layout, mover) = (self.layout, !Layout::turn(place.block));
        let (units, squares) = (&layout.material.0, layout.squares(place));
        let occupied: I::Set = squares[..units.len()].iter().copied().collect();
        let (barred, guessed) = self.hindrances(&squares, mover);
        let (mut stride, least) = (1, if worth.is_win() { worth.0 } else { OPEN });
        for slot in (1..units.len()).rev() {
            if units[slot].side == mover && !barred[slot] {
                let (to, block) = (squares[slot], place.block ^ 1);
                let base = place.offset - to.index() * stride;
                // All entries are read first and without a branch, so that the cache misses overlap.
                let (entries, mut unsettled) = (&self.entries[block], I::Set::EMPTY);
                for from in self.origins(slot, to, occupied) {
                    let may_change = entries[base + from.index() * stride].load(Relaxed) > least;
                    unsettled |= if may_change { I::Set::of(from) } else { I::Set::EMPTY };
                }
                for from in unsettled {
                    self.inform(Place { block, offset: base + from.index() * stride }, worth, || {
                        !guessed[slot] || self.confirms(&squares, slot, from)
                    });
                }
            }
            stride *= layout.cells;
        }
        // This entry stands for the anchor anywhere in its orbit, which he may have reached from
        // a square that is in the table.
        for &to in layout.orbits[place.block / 2].iter().filter(|_| units[0].side == mover && !barred[0]) {
            if self.retractions[0].targets(to).meets(self.anchorage) {
                let outwards = &layout.folds[to.index()].outwards;
                let after = squares.map(|square| outwards[square.index()]);
                let occupied = after[..units.len()].iter().copied().collect();
                for from in self.origins(0, to, occupied) & self.anchorage {
                    let mut before = after;
                    before[0] = from;
                    self.inform(layout.place(&before, mover), worth, || {
                        !guessed[0] || self.confirms(&after, 0, from)
                    });
                }
            }
        }
    }

    /// For each unit of `mover`: whether a ban kept it from coming to its square, and whether a
    /// move there has to be confirmed.
    #[inline(always)]
    fn hindrances(&self, squares: &Squares, mover: Side) -> ([bool; MAX_UNITS], [bool; MAX_UNITS]) {
        let (rules, mut barred, mut guessed) = (self.forward.rules, [false; MAX_UNITS], self.is_guess);
        if !rules.walks_decide_moves() && rules.guarantee(Guarantees::BLIND_TO_ORIGIN) {
            let position = self.forward.arrange(squares, mover);
            let triggers = rules.triggers(&position);
            for (slot, &square) in squares[..self.layout.men()].iter().enumerate() {
                barred[slot] =
                    position.side(mover).contains(square) && rules.barred(&position, square).contains(square);
                guessed[slot] |= triggers.contains(square);
            }
        }
        (barred, guessed)
    }

    /// The origins from which the unit in `slot` may have come to `to`, a null move's included.
    #[inline(always)]
    fn origins(&self, slot: usize, to: Square, occupied: I::Set) -> I::Set {
        if self.promotion_zones[slot].contains(to) {
            return I::Set::EMPTY;
        }
        self.retractions[slot].from(to, occupied) - (occupied - I::Set::of(to))
    }

    /// Whether the unit in `slot` really has a quiet move from `from` that leads to `after`.
    #[inline(never)]
    fn confirms(&self, after: &Squares, slot: usize, from: Square) -> bool {
        let (mut squares, made) = (*after, Move::new(from, after[slot]));
        squares[slot] = from;
        let before = self.forward.arrange(&squares, self.layout.material.0[slot].side);
        let played = self.forward.rules.try_play(&before, made);
        played.is_some_and(|after| {
            keeps_material(&before, made, &after) && self.forward.capture_in_passing(&after).is_none()
        })
    }

    /// Records that the position at `place` has a move worth `worth`, if `is_real` agrees.
    #[inline(always)]
    fn inform(&self, place: Place, worth: Value, is_real: impl FnOnce() -> bool) {
        let entry = self.entry(place);
        let known = entry.load(Relaxed);
        if worth.is_win() {
            // Threads that race here write the same value, or count down a position that is won.
            if (known & OPEN != 0 || (Value(known).is_win() && known > worth.0)) && is_real() {
                self.decide(place, worth);
            }
        } else if known & OPEN != 0
            && is_real()
            && let Ok(known) =
                entry.fetch_update(Relaxed, Relaxed, |known| (known & OPEN != 0).then(|| known - 1))
            && known & COUNT == 1
        {
            let loss = if known & HAS_EXIT == 0 { worth } else { worth.or_better(self.best_exit(place)) };
            self.decide(place, loss);
        }
    }

    #[inline(never)]
    fn best_exit(&self, place: Place) -> Option<Value> {
        let (position, squares) = self.forward.position(place)?;
        self.forward.choices(&position, &squares, &mut Vec::new(), |place| self.is_legal(place)).best_exit
    }

    /// Passes on the value of an offer if its distance is `plies`, and says whether it was.
    fn settle(&self, offer: &Offer, plies: u16) -> bool {
        let declined = self.entry(offer.declined).load(Relaxed);
        let declined = if declined & OPEN == 0 { Value(declined) } else { Value::DRAW };
        let value = declined.or_better(Some(offer.taken));
        let is_due = value.plies() == Some(plies);
        if is_due {
            self.inform(offer.before, value.before(), || true);
        }
        is_due
    }
}
