//! The last move but one of a selfmate, which must leave the other side nothing but mates.
//!
//! A *spoiler* is a step that the other side could make now without giving check. A move that
//! cannot bar it, make it illegal or turn it into a check is dropped unplayed.

use mab_board::SquareSet;
use mab_model::{Side, Square, Unit};
use mab_rules::{Army, Instance, Move, Position, Rules};

use crate::sieve::retain_from;

/// What may undo a spoiler.
struct Spoiler<S> {
    /// Its origin and destination.
    squares: S,
    /// Where its side's king then stands.
    king: Square,
    /// The units that may open a line to either king, and the king that is to be mated.
    gates: S,
    /// The units after it.
    occupied: S,
}

/// Drops from `moves[start..]` some that do not force a check. The rules must be
/// [plain sailing](crate::licence::is_plain_sailing) for both sides.
#[inline(never)]
pub fn sift<I: Instance>(rules: &Rules<I>, position: &Position<I>, moves: &mut Vec<Move>, start: usize) {
    let (army, side, occupied) = (rules.army(), !position.turn(), position.occupied());
    let (Some(king), Some(target)) = (position.royal(side).first(), position.royal(!side).first()) else {
        return;
    };
    let first_step = |from| {
        let unit = Unit::new(side, position.kind_on(from));
        // A pawn's step must not promote, nor turn into a capture in passing.
        let eventful = if army.is_pawn(unit.kind) {
            rules.promotion_zone(side) | army.aim(unit, from)
        } else {
            I::Set::EMPTY
        };
        // Those that no other unit can obstruct.
        let is_step =
            |&to: &Square| army.destinations(unit, from, I::Set::EMPTY, !I::Set::of(to)).contains(to);
        let steps = army.range(unit, from) - occupied - eventful - army.sources(unit, target);
        let steps = steps & (rules.neighbours(from) | army.field(unit, from));
        steps.into_iter().filter(is_step).find_map(|to| spoiler(rules, position, from, to, [king, target]))
    };
    let spoilers =
        [first_step(king), (position.side(side) - I::Set::of(king)).into_iter().find_map(first_step)];
    for spoiler in spoilers.iter().flatten() {
        retain_from(
            moves,
            start,
            #[inline(always)]
            |made| {
                let (from, to) = (made.from(), made.to());
                let attacks = || {
                    let (unit, occupied) =
                        (Unit::new(!side, position.kind_on(from)), spoiler.occupied - I::Set::of(from));
                    army.aim(unit, to).contains(spoiler.king)
                        && army.ways(unit, to, spoiler.king).iter().any(|way| !way.meets(occupied))
                };

                !made.is_plain() || spoiler.gates.contains(from) || spoiler.squares.contains(to) || attacks()
            },
        );
    }
}

/// The step, if it leaves neither king attacked. The unit must not aim at `target` from `to`.
#[inline(always)]
fn spoiler<I: Instance>(
    rules: &Rules<I>,
    position: &Position<I>,
    from: Square,
    to: Square,
    [king, target]: [Square; 2],
) -> Option<Spoiler<I::Set>> {
    let (army, side, squares) = (rules.army(), !position.turn(), I::Set::of(from) | I::Set::of(to));
    let (king, occupied) = (if from == king { to } else { king }, position.occupied() ^ squares);
    let gates = |side: Side, target: Square| {
        let mut gates = I::Set::EMPTY;
        for origin in army.aimed_at(position, side, target) - squares {
            for &way in army.ways(Unit::new(side, position.kind_on(origin)), origin, target) {
                let blockers = way & occupied;
                if blockers.is_empty() {
                    return None;
                } else if !blockers.has_several() {
                    gates |= blockers;
                }
            }
        }
        Some(gates)
    };
    let gates = gates(!side, king)? | gates(side, target)? | I::Set::of(target);
    Some(Spoiler { squares, king, gates, occupied })
}
