//! Why a typed move is not among the legal ones.

use mab_model::{Explanation, Fault, Square};

use super::names::describe;
use super::spell::Turn;
use super::typed::{Action, Reading};

/// The most units whose excuses one message lists.
const FEW: usize = 3;

pub(super) fn illegal(shown: &str, action: &Action, turn: Turn) -> Fault {
    let reason = reason(action, turn);
    Fault { message: format!("{shown} is illegal: {}", reason.message), ..reason }
}

pub(super) fn reason(action: &Action, turn: Turn) -> Fault {
    match (turn.referee.outcome(turn.setup), action) {
        (Some(outcome), _) => Fault::invalid(format!("the game has ended by {}", outcome.reason))
            .help("remove the moves after the end"),
        (None, &Action::Castle { short }) => no_castling(short, turn),
        (None, Action::Go(readings)) => no_move(&readings[0], turn),
    }
}

fn no_castling(short: bool, turn: Turn) -> Fault {
    let (variant, side) = (turn.referee.variant(), turn.setup.turn);
    if variant.castling.is_none() {
        return Fault::invalid("this game has no castling");
    }
    let has_right = |homes: [Square; 2]| homes.iter().all(|home| turn.setup.unmoved.contains(home));
    let castling = (variant.castlings(turn.setup).into_iter())
        .find(|it| it.side == side && it.short == short && has_right([it.king_from, it.partner_from]));
    let wing = if short { "short" } else { "long" };
    let explanation =
        castling.map(|it| turn.referee.explain(turn.setup, it.king_from, variant.castling_target(it), None));
    match explanation.filter(|it| it.played.is_none() && !it.remarks.is_empty()) {
        Some(explanation) => Fault::invalid(explanation.remarks.join("; ")),
        None => Fault::invalid(format!("{side} has no right to castle {wing}")),
    }
}

fn no_move(reading: &Reading, turn: Turn) -> Fault {
    let (variant, side) = (turn.referee.variant(), turn.setup.turn);
    let board = &variant.geometry;
    let name = reading.kinds.as_ref().map_or("pawn".into(), |kinds| describe(kinds, variant));
    let explain =
        |from| turn.referee.explain(turn.setup, from, reading.target, reading.promotions.first().copied());
    if let Some(from) = reading.origin.square(board) {
        if let Some(unit) = turn.setup.unit(from).filter(|&unit| !reading.names(unit, variant)) {
            let actual = &variant.piece(unit.kind).name;
            return Fault::invalid(format!("the {actual} on {} is no {name}", board.name(from)));
        }
        return objections(&[explain(from)], turn).unwrap_or_else(|| Fault::invalid("the rules forbid it"));
    }
    let units = turn.setup.units.iter().filter(|&(&square, &unit)| {
        (unit.side == side || unit.is_neutral())
            && reading.names(unit, variant)
            && reading.origin.fits(square, board)
    });
    let mut tries: Vec<_> = units.map(|(&from, _)| (from, explain(from))).collect();
    if tries.is_empty() {
        let place = if reading.origin == Default::default() { "" } else { " there" };
        return Fault::invalid(format!("{side} has no {name}{place}"));
    }
    let legal = tries.iter().find_map(|(_, explanation)| explanation.played.as_ref()).map(|it| turn.san(it));
    tries.retain(|(_, explanation)| explanation.played.is_none());
    let column = |square| (board.coordinates(square).file, board.coordinates(square).level);
    prefer(&mut tries, |&(from, _)| reading.is_pawn_step() && column(from) == column(reading.target));
    prefer(&mut tries, |(_, explanation)| !explanation.path.is_empty());
    let likeliest: Vec<_> = tries.into_iter().map(|(_, explanation)| explanation).collect();
    let fault = objections(&likeliest, turn)
        .unwrap_or_else(|| Fault::invalid(format!("no {name} can go to {}", board.name(reading.target))));
    match legal {
        Some(san) => fault.help(format!("did you mean {san}?")),
        None => fault,
    }
}

/// Keeps those that pass the test, if any does.
pub(super) fn prefer<T>(all: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if all.iter().any(&test) {
        all.retain(test);
    }
}

/// Nothing if there is nothing to say, or if many units are nowhere near.
fn objections(tries: &[Explanation], turn: Turn) -> Option<Fault> {
    if let [Explanation { played: Some(played), .. }] = tries {
        return Some(
            Fault::invalid("no move is written so").help(format!("did you mean {}?", turn.san(played))),
        );
    }
    let telling = tries.len() <= FEW || !tries[0].path.is_empty();
    let mut remarks: Vec<_> = tries.iter().take(FEW).flat_map(|it| &it.remarks).map(String::as_str).collect();
    remarks.dedup();
    (telling && !remarks.is_empty()).then(|| Fault::invalid(remarks.join("; ")))
}
