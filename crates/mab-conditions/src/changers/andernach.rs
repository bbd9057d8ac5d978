//! Andernach chess and its relatives, in which some moves hand the mover to the other side.

use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new(
    Keyword::new("AndernachChess", "A unit that captures changes sides, unless it is royal or neutral."),
    |_| Box::new(Occasion::Capture),
)
.example("pieces white Kc7 Rc2 black Ka8 Bh7 Ba7 stipulation h#1 condition AndernachChess");

pub const ANTI: Definition = Definition::new(
    Keyword::new(
        "AntiAndernachChess",
        "A unit that moves without capturing changes sides, unless it is royal or neutral.",
    ),
    |_| Box::new(Occasion::QuietMove),
)
.example("pieces white Kf1 Ra1 black Kh1 Sf2 stipulation h#1 condition AntiAndernachChess");

pub const TIBET: Definition = Definition::new(
    Keyword::new("Tibet", "A non-royal black unit that takes one of another kind turns white."),
    |_| Box::new(Occasion::UnlikeCapture { by_white_too: false }),
)
.example("pieces white Kf2 Pd2 black Kh1 Qd3 stipulation h#1 condition Tibet");

pub const DOUBLE_TIBET: Definition = Definition::new(
    Keyword::new(
        "DoubleTibet",
        "A unit that takes one of another kind changes sides, unless it is royal or neutral.",
    ),
    |_| Box::new(Occasion::UnlikeCapture { by_white_too: true }),
)
.example("pieces white Kf1 Sd5 black Kh1 Rd4 stipulation h#1 condition DoubleTibet");

pub const TRAITOR: Definition = Definition::new(
    Keyword::new(
        "TraitorChess",
        "A non-royal black unit that ends its move in White's half of the board turns white.",
    ),
    |_| Box::new(Occasion::Invasion { by_white_too: false }),
)
.example("pieces white Kf1 Re2 black Kh1 Se1 stipulation h#1 condition TraitorChess");

pub const DARK_SIDE: Definition = Definition::new(
    Keyword::new(
        "DarkSide",
        "A unit that ends its move in the other side's half of the board changes sides, unless it is royal or neutral.",
    ),
    |_| Box::new(Occasion::Invasion { by_white_too: true }),
)
.example("pieces white Kf1 Re2 black Kh1 Se1 stipulation h#1 condition DarkSide");

/// The mover, if it is still of the side that moved it, and neither royal nor neutral.
pub fn loyal_mover<I: Instance>(play: &Play<I>) -> Option<Square> {
    let commoners = play.position().only(play.side()) - play.position().royals();
    play.mover().filter(|&mover| commoners.contains(mover))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Occasion {
    Capture,
    QuietMove,
    UnlikeCapture { by_white_too: bool },
    Invasion { by_white_too: bool },
}

impl Condition for Occasion {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }

    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        (*self == Self::Capture).then_some(Upshot::CapturerDefects)
    }
}

impl<I: Instance> Install<I> for Occasion {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.effects.push(Box::new(*self));
    }
}

impl<I: Instance> Effects<I> for Occasion {
    fn timing(&self) -> Timing {
        let captures_only = matches!(self, Self::Capture | Self::UnlikeCapture { .. });
        Timing { captures_only, ..Timing::always(Phase::Arrival) }
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        match (self, position.turn()) {
            (
                Self::UnlikeCapture { by_white_too: false } | Self::Invasion { by_white_too: false },
                Side::White,
            ) => Triggers::NONE,
            (Self::Capture | Self::UnlikeCapture { .. }, side) => Triggers::on(position.side(!side)),
            _ => Triggers::by(!position.royals()),
        }
    }

    fn apply(&self, play: &mut Play<I>) {
        let Some(mover) = loyal_mover(play) else { return };
        let (board, capture) = (&play.rules.variant().geometry, play.leg().capture);
        let is_black = play.side() == Side::Black;
        let defects = match *self {
            Self::Capture => true,
            Self::QuietMove => capture.is_none(),
            Self::UnlikeCapture { by_white_too } => {
                // What a rebirth makes of the capturer does not count.
                let own = if play.resettled().is_some() {
                    play.leg().unit.kind
                } else {
                    play.position().kind_on(mover)
                };
                (is_black || by_white_too) && capture.is_some_and(|taken| taken.unit.kind != own)
            }
            Self::Invasion { by_white_too } => {
                (is_black || by_white_too) && board.rank_for(!play.side(), mover) <= board.ranks() / 2
            }
        };
        if defects {
            let is_unwritten = *self == Self::Invasion { by_white_too: false };
            let change = if is_unwritten { Change::Treason } else { Change::Side };
            play.change(mover, change, |unit| Unit { side: !unit.side, ..unit });
        }
    }
}
