//! Cages: the squares from which a reborn unit has no move but captures.

use crate::prelude::*;

/// Lets the player choose a cage among `open`. If `is_strict`, there must be one. `leaving` holds
/// the unit, if it is still on the board.
pub fn choose<I: Instance>(
    play: &mut Play<I>,
    reborn: Capture,
    leaving: I::Set,
    open: I::Set,
    is_strict: bool,
) -> Option<Square> {
    // A cage depends on checks. Only the capture of a king ends that regress, as kings run out.
    if play.is_trial() && (leaving.is_empty() || play.leg().capture.is_none_or(|taken| !taken.royal)) {
        return None;
    }
    let (rules, position) = (play.rules, leaving.into_iter().fold(*play.position(), Position::without));
    let is_cage = |square| is_cage(rules, &position, reborn, square);
    // Offering every square, and judging only the one chosen, keeps each variation cheap.
    let chosen = play.offer_square(open);
    match chosen {
        Some(square) if !is_cage(square) => play.forbid("that square is no cage"),
        None if is_strict || open.into_iter().any(is_cage) => {
            play.forbid("the unit must be reborn in a cage");
        }
        _ => {}
    }
    chosen
}

/// Forbids the move if `reborn` has promoted on `square` to a piece that can get away.
pub fn hold_promoted<I: Instance>(play: &mut Play<I>, reborn: Unit, square: Square) {
    if play.position().unit(square).is_some_and(|unit| unit.kind != reborn.kind)
        && play.rules.has_quiet_move(&play.position().for_side(reborn.side), square)
    {
        play.forbid("the promoted unit is not caged");
    }
}

/// A pawn on its last rank needs one promotion for which it is.
fn is_cage<I: Instance>(
    rules: &Rules<I>,
    position: &Position<I>,
    Capture { unit, royal, .. }: Capture,
    square: Square,
) -> bool {
    let variant = rules.variant();
    let holds = |&kind: &Kind| {
        !rules
            .has_quiet_move(&position.with(square, Unit { kind, ..unit }, royal).for_side(unit.side), square)
    };
    if variant.piece(unit.kind).pawn && rules.promotion_zone(unit.side).contains(square) {
        return variant.pawns.promotions.iter().any(holds);
    }
    holds(&unit.kind)
}
