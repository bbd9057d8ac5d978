//! The nets that the hunter's units can weave round each square, on an empty board.

use std::collections::hash_map::Entry;
use std::ops::Range;

use mab_board::SquareSet;
use mab_model::{Goal, Square, Unit};
use mab_rules::{Army, Guarantees, Instance, Key, Position, Rules};
use rustc_hash::FxHashMap;

use super::distances::Distances;

/// With more part-woven nets than this, the hunter is strong enough to be granted any.
const MAX_WEAVES: usize = 200;

/// What some of the hunter's units can do round one square.
#[derive(Clone, Copy)]
struct Weave<S> {
    moves: u16,
    /// Among the square and its flights.
    attacked: S,
    /// The flights that they stand on and do not protect. The quarry cannot fill these.
    loose: S,
}

impl<S: SquareSet> Weave<S> {
    const NOTHING: Self = Self { moves: 0, attacked: S::EMPTY, loose: S::EMPTY };

    fn and(self, other: Self) -> Self {
        let attacked = self.attacked | other.attacked;
        Self { moves: self.moves + other.moves, attacked, loose: (self.loose | other.loose) - attacked }
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        self.moves <= other.moves
            && ((other.attacked - self.attacked) | (self.loose - other.loose)).is_empty()
    }

    /// Keeps only the weaves that no other is as good as.
    fn join(self, best: &mut Vec<Self>) {
        if !best.iter().any(|other| other.is_as_good_as(&self)) {
            best.retain(|other| !self.is_as_good_as(other));
            best.push(self);
        }
    }
}

/// What is known for one placement of the hunter's units and one number of moves.
struct Hunt<S> {
    moves: u16,
    /// The squares whose nets have been woven, and those of them that have none.
    woven: S,
    hopeless: S,
    /// The place in `Nets::gaps` of each woven square that has nets, in the order of the squares.
    spans: Vec<Range<u32>>,
}

/// What one unit can do, by the unit, its origin and the king's square.
type Strands<S> = FxHashMap<(Unit, Square, Square), Vec<Weave<S>>>;

pub struct Nets<'a, I: Instance> {
    rules: &'a Rules<I>,
    quarry: Unit,
    goal: Goal,
    strands: Strands<I::Set>,
    index: FxHashMap<Key, usize>,
    hunts: Vec<Hunt<I::Set>>,
    selected: (Option<Key>, usize),
    gaps: Vec<I::Set>,
    /// Roughly the bytes in use, and the most there may be before all is forgotten.
    bytes: usize,
    memory: usize,
}

impl<'a, I: Instance> Nets<'a, I> {
    pub fn new(rules: &'a Rules<I>, quarry: Unit, goal: Goal, memory: usize) -> Self {
        let (strands, index, hunts, gaps) = Default::default();
        Self { rules, quarry, goal, strands, index, hunts, selected: (None, 0), gaps, bytes: 0, memory }
    }

    /// Makes the other methods answer for the hunter's units in `position`, with `moves` left.
    #[inline]
    pub fn select(&mut self, position: &Position<I>, moves: u16) {
        let key = self.rules.side_key(position, !self.quarry.side, moves.into());
        if self.selected.0 == Some(key) {
            return;
        }
        if self.bytes > self.memory {
            *self = Self::new(self.rules, self.quarry, self.goal, self.memory);
        }
        let index = match self.index.entry(key) {
            Entry::Occupied(found) => *found.get(),
            Entry::Vacant(place) => {
                self.hunts.push(Hunt {
                    moves,
                    woven: I::Set::EMPTY,
                    hopeless: I::Set::EMPTY,
                    spans: Vec::new(),
                });
                self.bytes += 2 * size_of::<(Key, usize, Hunt<I::Set>)>();
                *place.insert(self.hunts.len() - 1)
            }
        };
        self.selected = (Some(key), index);
    }

    /// The squares that are already known to have no net.
    #[inline(always)]
    pub fn hopeless(&self) -> I::Set {
        self.hunts[self.selected.1].hopeless
    }

    /// The gaps of each of the best nets round `king`.
    #[inline(always)]
    pub fn gaps(
        &mut self,
        position: &Position<I>,
        distances: &mut Distances<I::Set>,
        king: Square,
    ) -> &[I::Set] {
        if !self.hunts[self.selected.1].woven.contains(king) {
            self.weave(position, distances, king);
        }
        let hunt = &self.hunts[self.selected.1];
        if hunt.hopeless.contains(king) {
            return &[];
        }
        let span = &hunt.spans[(hunt.woven - hunt.hopeless).count_below(king)];
        &self.gaps[span.start as usize..span.end as usize]
    }

    #[inline(never)]
    fn weave(&mut self, position: &Position<I>, distances: &mut Distances<I::Set>, king: Square) {
        let (side, moves) = (!self.quarry.side, self.hunts[self.selected.1].moves);
        let flights = self.rules.army().field(self.quarry, king);
        let mut nets = Vec::new();
        let castlings = self.rules.castling_rights(position, side).filter(|_| moves > 0);
        for castled in std::iter::once(None).chain(castlings.map(Some)) {
            let mut weaves = vec![Weave { moves: castled.is_some().into(), ..Weave::NOTHING }];
            for from in position.side(side) {
                let origin = match castled {
                    Some(castling) if from == castling.king_from => castling.king_to,
                    Some(castling) if from == castling.partner_from => castling.partner_to,
                    _ => from,
                };
                let strands =
                    self.strands(distances, Unit { side, kind: position.kind_on(from) }, origin, king);
                for weave in weaves.clone() {
                    for strand in strands.iter().take_while(|strand| weave.moves + strand.moves <= moves) {
                        weave.and(*strand).join(&mut weaves);
                    }
                }
                if weaves.len() > MAX_WEAVES {
                    weaves = vec![Weave { attacked: I::Set::ALL, ..Weave::NOTHING }];
                    break;
                }
            }
            for weave in weaves {
                if weave.loose.is_empty() && (self.goal == Goal::Stalemate || weave.attacked.contains(king)) {
                    Weave { moves: 0, ..weave }.join(&mut nets);
                }
            }
        }
        let hunt = &mut self.hunts[self.selected.1];
        if nets.is_empty() {
            hunt.hopeless.insert(king);
        } else {
            let start = self.gaps.len() as u32;
            self.gaps.extend(nets.iter().map(|net| flights - net.attacked));
            hunt.spans.insert((hunt.woven - hunt.hopeless).count_below(king), start..self.gaps.len() as u32);
            self.bytes += 2 * (size_of::<Range<u32>>() + nets.len() * size_of::<I::Set>());
        }
        hunt.woven.insert(king);
    }

    /// The best that `unit` can do round `king` from `from`, soonest first.
    fn strands(
        &mut self,
        distances: &mut Distances<I::Set>,
        unit: Unit,
        from: Square,
        king: Square,
    ) -> &[Weave<I::Set>] {
        let (rules, army) = (self.rules, self.rules.army());
        self.strands.entry((unit, from, king)).or_insert_with(|| {
            let flights = army.field(self.quarry, king);
            let zone = if self.goal == Goal::Mate { flights | I::Set::of(king) } else { flights };
            let shuns_king =
                rules.variant().piece(unit.kind).royal && rules.guarantee(Guarantees::ATTACK_IS_CHECK);
            let barred = if shuns_king { flights | I::Set::of(king) } else { I::Set::of(king) };
            let mut best = vec![Weave::NOTHING];
            for arrival in distances.arrivals(rules, unit, from) {
                for post in arrival.squares - barred {
                    let attacked = army.aim(Unit { kind: arrival.kind, ..unit }, post) & zone;
                    Weave { moves: arrival.moves, attacked, loose: flights & I::Set::of(post) }
                        .join(&mut best);
                }
            }
            self.bytes += 2 * (size_of::<(Unit, Square, Square, Vec<()>)>() + size_of_val(&best[..]));
            best
        })
    }
}
