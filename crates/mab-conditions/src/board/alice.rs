//! Two boards, shown as one: a unit on the second has an attribute, and no square is used on both.

use mab_rules::Veil;

use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "AliceChess",
    "There are two boards, A and B. A unit moves, captures and checks on its own, and then goes to the same square of \
     the other, which must be empty. A king may not step into check on either. Units stand on A unless they are given as \
     AliceB, which brings the condition into force. By V. R. Parton.",
);

pub const DEFINITION: Definition = Definition {
    is_implied: |_, attributes| attributes.intersects(Attributes::BOARDS),
    refuses: |terms, _| {
        let is_on_both = terms.diagram.iter().any(|unit| unit.attributes.contains(Attributes::BOARDS));
        is_on_both.then(|| "a unit that is both AliceA and AliceB: it stands on one board".into())
    },
    ..Definition::new(KEYWORD, |_| Box::new(Alice)).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kc8 Rb8 Rb6 black Ka6 stipulation h#1 condition AliceChess";

struct Alice;

impl Condition for Alice {
    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        Some(Upshot::WalksThrough)
    }
}

impl<I: Instance> Install<I> for Alice {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.unspoken |= Attributes::BOARDS;
        hooks.veils.push(Box::new(Alice));
        hooks.limits.push(Box::new(Alice));
        hooks.effects.push(Box::new(Alice));
        hooks.effects.push(Box::new(SafeStep));
    }
}

impl<I: Instance> Veil<I> for Alice {
    fn hidden(&self, position: &Position<I>, square: Square) -> I::Set {
        let second = position.marked(Attributes::SECOND_BOARD);
        if second.contains(square) { position.occupied() - second } else { second }
    }
}

/// A locust's landing square is no end of its walk, so the veil does not keep it free.
impl<I: Instance> Limit<I> for Alice {
    fn level(&self) -> Level {
        Level::Geometry
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        targets - sight.hidden(gait.from)
    }

    fn reason(&self) -> &'static str {
        "that square is occupied on the other board"
    }
}

impl<I: Instance> Effects<I> for Alice {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn prepare(&self, play: &mut Play<I>) {
        for square in play.position().marked(Attributes::FIRST_BOARD) {
            play.set_attribute(square, Attributes::FIRST_BOARD, false);
        }
    }

    fn apply(&self, play: &mut Play<I>) {
        for square in play.movers() {
            let was_second = play.position().attributes(square).contains(Attributes::SECOND_BOARD);
            play.set_attribute(square, Attributes::SECOND_BOARD, !was_second);
            let board = if was_second { "A" } else { "B" };
            let geometry = &play.rules.variant().geometry;
            play.note(|| {
                (board.into(), format!("takes the unit on {} to board {board}", geometry.name(square)))
            });
        }
    }
}

/// A king's move must also be legal on the board that he leaves.
struct SafeStep;

impl<I: Instance> Effects<I> for SafeStep {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (position, side) = (play.position(), play.side());
        if let Some(king) =
            play.mover().filter(|&mover| position.royal(side).contains(mover) && !play.is_trial())
        {
            let unit = position.unit_of(side, king);
            let left = Unit { attributes: unit.attributes ^ Attributes::SECOND_BOARD, ..unit };
            if play.rules.in_check(&position.with(king, left, true), side) {
                play.forbid("the king steps into check on the board that he leaves");
            }
        }
    }
}
