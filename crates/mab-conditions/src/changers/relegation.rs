use mab_model::DoubleStep;

use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "RelegationChess",
    "A non-royal piece that moves to the rank where the pawns of its side begin becomes a pawn.",
);

pub const DEFINITION: Definition =
    Definition { lacks: lacks_pawn, ..Definition::new(KEYWORD, |_| Box::new(Relegation)).example(EXAMPLE) };

const EXAMPLE: &str = "pieces white Kf2 Rd3 black Kh1 Bh2 stipulation h#1 condition RelegationChess";

struct Relegation;

impl Condition for Relegation {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for Relegation {
    fn install(&self, hooks: &mut Hooks<I>) {
        let (variant, board) = (&hooks.variant, &hooks.variant.geometry);
        let rank = if let DoubleStep::FromRank(rank) = variant.pawns.double_step { rank } else { 2 };
        let ranks = BySide::from_fn(|side| {
            board.squares().filter(|&square| board.rank_for(side, square) == rank).collect()
        });
        if let Some(pawn) = kind_named(variant, "pawn") {
            hooks.effects.push(Box::new(PawnRanks { pawn, ranks }));
        }
    }
}

struct PawnRanks<S> {
    pawn: Kind,
    ranks: BySide<S>,
}

impl<I: Instance> Effects<I> for PawnRanks<I::Set> {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::on(self.ranks[position.turn()])
    }

    fn apply(&self, play: &mut Play<I>) {
        if let Some(mover) = play.mover()
            && (self.ranks[play.side()] - play.position().royals()).contains(mover)
            && !play.rules.variant().piece(play.leg().unit.kind).pawn
        {
            play.transform(mover, Change::Piece, |_| self.pawn);
        }
    }
}
