//! Finds the nets that the hunter's units can weave round a square, on an empty board.

use std::ops::Range;

use mab_board::SquareSet;
use mab_model::{Castling, Finish, Square, Unit};
use mab_rules::{Army, Guarantees, Instance, Position, Rules};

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

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        let attacked = self.attacked | other.attacked;
        Self { moves: self.moves + other.moves, attacked, loose: (self.loose | other.loose) - attacked }
    }

    #[inline(always)]
    fn is_as_good_as(&self, other: &Self) -> bool {
        (self.moves <= other.moves)
            & ((other.attacked - self.attacked) | (self.loose - other.loose)).is_empty()
    }

    /// Adds it to `best`, which keeps only the weaves that no other is as good as.
    #[inline(always)]
    fn join(self, best: &mut Vec<Self>) {
        if best.iter().any(|other| other.is_as_good_as(&self)) {
            return;
        }
        let mut kept = 0;
        for index in 0..best.len() {
            best[kept] = best[index];
            kept += usize::from(!self.is_as_good_as(&best[kept]));
        }
        best.truncate(kept);
        best.push(self);
    }
}

/// How a unit sets out.
#[derive(Clone, Copy)]
struct Start {
    unit: Unit,
    from: Square,
    /// Whether it came to `from` by a castling that is already paid for.
    has_castled: bool,
}

/// Where one unit's best strands are, soonest first. A strand is what it can do alone.
#[derive(Clone, Copy, Default)]
struct Place {
    start: u32,
    /// Zero until they have been spun.
    end: u32,
    /// The moves it needs to attack anything, and to attack the king.
    first_use: u16,
    first_check: u16,
}

/// A unit that takes part in a weave.
struct Hand {
    strands: Range<usize>,
    /// The fewest moves in which a unit that is combined after it can check, if one has to.
    later_check: u16,
}

pub struct Loom<'a, I: Instance> {
    rules: &'a Rules<I>,
    quarry: Unit,
    goal: Finish,
    cells: usize,
    /// By the king's square, then the [`Start`].
    places: Vec<Vec<Place>>,
    strands: Vec<Weave<I::Set>>,
    bytes: usize,
    hands: Vec<Hand>,
    weaves: Vec<Weave<I::Set>>,
    spare: Vec<Weave<I::Set>>,
}

impl<'a, I: Instance> Loom<'a, I> {
    pub fn new(rules: &'a Rules<I>, quarry: Unit, goal: Finish) -> Self {
        let (cells, (strands, hands, weaves, spare)) = (rules.variant().geometry.cells(), Default::default());
        Self {
            rules,
            quarry,
            goal,
            cells,
            places: vec![Vec::new(); cells],
            strands,
            bytes: 0,
            hands,
            weaves,
            spare,
        }
    }

    /// Roughly the memory that [`clear`](Self::clear) would free.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.rules, self.quarry, self.goal);
    }

    /// Appends the gaps of each of the best nets that `moves` can weave round `king`.
    pub fn weave(
        &mut self,
        position: &Position<I>,
        distances: &mut Distances<I::Set>,
        king: Square,
        moves: u16,
        gaps: &mut Vec<I::Set>,
    ) {
        let (rules, start) = (self.rules, gaps.len());
        let flights = rules.army().field(self.quarry, king);
        let castlings = rules.castling_rights(position, !self.quarry.side).filter(|_| moves > 0);
        for castled in std::iter::once(None).chain(castlings.map(Some)) {
            let moves = moves - u16::from(castled.is_some());
            self.gather(position, distances, king, moves, castled);
            if !self.combine(king, moves) {
                gaps.truncate(start);
                return gaps.push(I::Set::EMPTY);
            }
            // The moves no longer matter, and the later weaves tend to be the tighter ones.
            for weave in self.weaves.iter().rev() {
                let open = flights - weave.attacked;
                if weave.loose.is_empty()
                    && (self.goal == Finish::Stalemate || weave.attacked.contains(king))
                    && !gaps[start..].iter().any(|&known| (known - open).is_empty())
                {
                    gaps.push(open);
                }
            }
        }
    }

    /// Fills `self.weaves` with the best that all hands can do together. It gives up, and says
    /// so, once they are strong enough to be granted any net.
    fn combine(&mut self, king: Square, moves: u16) -> bool {
        let zone = self.zone(king);
        self.weaves.clear();
        self.weaves.push(Weave::NOTHING);
        for Hand { strands, later_check } in self.hands.iter().rev() {
            self.spare.clear();
            for strand in self.strands[strands.clone()].iter().take_while(|strand| strand.moves <= moves) {
                for weave in &self.weaves {
                    let joined = weave.and(*strand);
                    let check = if joined.attacked.contains(king) { 0 } else { *later_check };
                    if joined.moves.saturating_add(check) <= moves {
                        if joined.attacked == zone {
                            return false;
                        }
                        joined.join(&mut self.spare);
                    }
                }
            }
            std::mem::swap(&mut self.weaves, &mut self.spare);
            if self.weaves.len() > MAX_WEAVES {
                return false;
            }
        }
        true
    }

    /// Fills `self.hands` with the units that can do anything in time, last to be combined first.
    fn gather(
        &mut self,
        position: &Position<I>,
        distances: &mut Distances<I::Set>,
        king: Square,
        moves: u16,
        castled: Option<Castling>,
    ) {
        let side = !self.quarry.side;
        let mut later_check = if self.goal == Finish::Mate { u16::MAX } else { 0 };
        self.hands.clear();
        for from in position.side(side) {
            let origin = match castled {
                Some(castling) if from == castling.king_from => castling.king_to,
                Some(castling) if from == castling.partner_from => castling.partner_to,
                _ => from,
            };
            let has_castled =
                castled.is_some_and(|castling| [castling.king_from, castling.partner_from].contains(&from));
            let Place { start, end, first_use, first_check } = self.place(
                distances,
                Start { unit: Unit::new(side, position.kind_on(from)), from: origin, has_castled },
                king,
            );
            if first_use <= moves {
                self.hands.push(Hand { strands: start as usize..end as usize, later_check });
                later_check = later_check.min(first_check);
            }
        }
        if later_check > moves {
            self.hands.clear();
        }
    }

    /// The squares that a net is to attack.
    fn zone(&self, king: Square) -> I::Set {
        let flights = self.rules.army().field(self.quarry, king);
        if self.goal == Finish::Mate { flights | I::Set::of(king) } else { flights }
    }

    #[inline(always)]
    fn place(&mut self, distances: &mut Distances<I::Set>, start: Start, king: Square) -> Place {
        let index =
            (start.unit.kind.index() * self.cells + start.from.index()) * 2 + usize::from(start.has_castled);
        if self.places[king.index()].get(index).is_none_or(|place| place.end == 0) {
            let place = self.spin(distances, start, king);
            let places = &mut self.places[king.index()];
            if places.is_empty() {
                places.resize(self.rules.army().kinds() * self.cells * 2, Place::default());
                self.bytes += size_of_val(&places[..]);
            }
            places[index] = place;
        }
        self.places[king.index()][index]
    }

    /// Appends the best strands of one unit. One of them takes no move, since it may vanish.
    #[cold]
    fn spin(&mut self, distances: &mut Distances<I::Set>, start: Start, king: Square) -> Place {
        let Start { unit, from, has_castled } = start;
        let (rules, army, zone) = (self.rules, self.rules.army(), self.zone(king));
        let flights = army.field(self.quarry, king);
        let shuns_king =
            rules.variant().piece(unit.kind).royal && rules.guarantee(Guarantees::ATTACK_IS_CHECK);
        let barred = if shuns_king { flights | I::Set::of(king) } else { I::Set::of(king) };
        // Only the last move can give the check, and a check that nothing can bar is never discovered.
        let moves_to_check =
            !has_castled && !army.is_obstructible(unit) && rules.guarantee(Guarantees::ATTACK_IS_CHECK);
        let mut best = vec![Weave::NOTHING];
        for arrival in distances.arrivals(rules, unit, from) {
            for post in arrival.squares - barred {
                let attacked = army.aim(Unit { kind: arrival.kind, ..unit }, post) & zone;
                let is_early = moves_to_check && arrival.moves == 0 && attacked.contains(king);
                let moves = arrival.moves + u16::from(is_early);
                Weave { moves, attacked, loose: flights & I::Set::of(post) }.join(&mut best);
            }
        }
        let start = self.strands.len() as u32;
        self.bytes += 2 * size_of_val(&best[..]);
        self.strands.extend(&best);
        let first = |wanted: I::Set| {
            best.iter().find(|strand| strand.attacked.meets(wanted)).map_or(u16::MAX, |strand| strand.moves)
        };
        Place {
            start,
            end: self.strands.len() as u32,
            first_use: first(zone),
            first_check: first(I::Set::of(king)),
        }
    }
}
