//! What follows a move: `e.p.`, `[c3=b]`, `+`, `!?`. None of it chooses the move; it is checked.

use mab_model::{Effect, Fault, Geometry, Played, Referee, Setup, Side, Square};

use super::typed::{off_board, quote};

/// The annotation marks in the order of their NAGs, from 1.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

pub(super) const EN_PASSANT: [&str; 4] = ["e.p.", "e.p", "ep.", "ep"];

#[derive(Default)]
pub(super) struct Signs {
    check: bool,
    mate: bool,
    en_passant: bool,
    changes: Vec<(Square, Change)>,
    pub nags: Vec<u8>,
}

/// What a bracket says of the unit on a square.
#[derive(Clone, Copy)]
enum Change {
    Turns(Side),
    Crowned,
}

/// The NAG that an annotation mark stands for.
pub(super) fn nag(mark: &str) -> Option<u8> {
    MARKS.iter().position(|&known| known == mark).map(|index| index as u8 + 1)
}

impl Signs {
    /// The move without its signs, and the signs. They may come in any order.
    pub fn strip<'a>(mut text: &'a str, board: &Geometry) -> Result<(&'a str, Self), Fault> {
        let mut signs = Self::default();
        while let Some(rest) = signs.strip_one(text, board)? {
            text = rest.trim_end();
        }
        signs.nags.reverse();
        Ok((text, signs))
    }

    fn strip_one<'a>(&mut self, text: &'a str, board: &Geometry) -> Result<Option<&'a str>, Fault> {
        let (unmarked, mark) = text.split_at(text.trim_end_matches(['!', '?']).len());
        let bracket = text.strip_suffix(']').and_then(|open| open.rsplit_once('['));
        let rest = if !mark.is_empty() {
            self.nags.push(nag(mark).ok_or_else(|| {
                Fault::invalid(format!("{} is no annotation mark", quote(mark)))
                    .help(format!("write one of {}", MARKS.join(" ")))
            })?);
            unmarked
        } else if let Some(rest) = text.strip_suffix('+') {
            self.check = true;
            rest
        } else if let Some(rest) = text.strip_suffix('#') {
            self.mate = true;
            rest
        } else if let Some(rest) = EN_PASSANT.iter().find_map(|sign| text.strip_suffix(sign)) {
            self.en_passant = true;
            rest
        } else if let Some((rest, changes)) = bracket.filter(|(_, inside)| inside.contains('=')) {
            for change in changes.split(',') {
                self.changes.push(read_change(change.trim(), board)?);
            }
            rest
        } else {
            return Ok(None);
        };
        Ok(Some(rest))
    }

    /// What the signs claim and `played` does not do, each as the end of a sentence.
    pub fn untruths(&self, referee: &dyn Referee, setup: &Setup, played: &Played) -> Vec<String> {
        let mut untruths = Vec::new();
        if self.mate && !wins(referee, setup, played) {
            untruths.push(
                if played.check { "is check, but not mate" } else { "is not mate, or even check" }.into(),
            );
        } else if self.check && !played.check {
            untruths.push("gives no check".into());
        }
        if self.en_passant && !played.is_en_passant() {
            untruths.push("is no en passant capture".into());
        }
        for &(square, change) in self.changes.iter().rev() {
            if !played.effects.iter().any(|effect| change.is(effect, square)) {
                let square = referee.variant().geometry.name(square);
                untruths.push(match change {
                    Change::Turns(side) => format!("gives no unit on {square} to {side}"),
                    Change::Crowned => format!("makes no unit on {square} royal"),
                });
            }
        }
        untruths
    }
}

impl Change {
    fn is(self, effect: &Effect, on: Square) -> bool {
        match (self, effect) {
            (
                Change::Turns(side),
                &(Effect::ChangedSide { square, unit }
                | Effect::Changed {
                    square,
                    unit,
                    change: mab_model::Change::Side | mab_model::Change::Treason,
                    ..
                }),
            ) => square == on && unit.side == side,
            (Change::Crowned, &Effect::ChangedRoyalty { square, royal }) => square == on && royal,
            _ => false,
        }
    }
}

fn read_change(text: &str, board: &Geometry) -> Result<(Square, Change), Fault> {
    let (square, change) = match text.split_once('=') {
        Some((square, "w")) => (square, Change::Turns(Side::White)),
        Some((square, "b")) => (square, Change::Turns(Side::Black)),
        Some((square, "r")) => (square, Change::Crowned),
        _ => {
            return Err(Fault::invalid(format!("{} is no effect of a move", quote(text))).help(
                "write [c3=w] or [c3=b] for a change of colour, and [c3=r] for a unit that turns royal",
            ));
        }
    };
    Ok((board.parse(square).ok_or_else(|| off_board(square, board))?, change))
}

/// Whether `#` is deserved. Lichess also puts it on the move that ends a race.
fn wins(referee: &dyn Referee, setup: &Setup, played: &Played) -> bool {
    let outcome = referee.outcome(&referee.after(setup, played));
    outcome.is_some_and(|outcome| outcome.winner.is_some() && outcome.reason != "stalemate")
}
