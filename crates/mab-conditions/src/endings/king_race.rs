//! The goal of V. R. Parton's Racing Kings.

use mab_board::SquareSet;
use mab_model::{Geometry, Keyword, Outcome, Side, Square, Variant};
use mab_rules::{Condition, Ending, Footprint, Guarantees, Hooks, Install, Instance, Position, Rules};

use crate::definition::Definition;

const KEYWORD: Keyword = Keyword::new(
    "KingRace",
    "The first king on the last rank wins. If White gets there and Black's king could follow at once, \
     Black makes one more move, and draws if it gets there too.",
);

pub const DEFINITION: Definition = Definition {
    lacks: |variant| (!variant.pieces.iter().any(|piece| piece.royal)).then_some("royal kings"),
    ..Definition::new(KEYWORD, |_| Box::new(KingRace)).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kc7 black Ka1 stipulation ser-ze8 2 condition KingRace";

struct KingRace;

impl Condition for KingRace {
    fn footprint(&self, variant: &Variant) -> Option<Footprint> {
        let board = &variant.geometry;
        let finish = board.squares().filter(|&square| is_finish(board, square)).collect();
        Some(Footprint { landmarks: vec![finish], ..Footprint::default() })
    }

    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_REFEREE
    }
}

impl<I: Instance> Install<I> for KingRace {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.endings.push(Box::new(KingRace));
    }
}

fn is_finish(board: &Geometry, square: Square) -> bool {
    board.rank_for(Side::Black, square) == 1
}

fn has_arrived<I: Instance>(rules: &Rules<I>, position: &Position<I>, side: Side) -> bool {
    let board = &rules.variant().geometry;
    position.royal(side).into_iter().any(|king| is_finish(board, king))
}

impl<I: Instance> Ending<I> for KingRace {
    fn outcome(&self, rules: &Rules<I>, position: &Position<I>) -> Option<Outcome> {
        let black_can_follow = || {
            let mut moves = Vec::new();
            rules.moves_if_unfinished(position, &mut moves);
            let mut king_moves =
                moves.into_iter().filter(|made| position.royal(Side::Black).contains(made.from()));
            king_moves.any(|made| has_arrived(rules, &rules.play(position, made), Side::Black))
        };
        let winner = match Side::BOTH.map(|side| has_arrived(rules, position, side)) {
            [false, false] => return None,
            [true, false] if position.turn() == Side::Black && black_can_follow() => return None,
            [true, false] => Some(Side::White),
            [false, true] => Some(Side::Black),
            [true, true] => None,
        };
        Some(Outcome { winner, reason: "race" })
    }
}
