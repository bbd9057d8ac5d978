use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "EinsteinChess",
    "A unit that captures rises a step in the order pawn, knight, bishop, rook, queen. One that moves without \
     capturing falls a step, as the rook does in castling. Pawns do not promote. From the first rank they may go \
     up to three squares, and be taken in passing.",
);

pub const DEFINITION: Definition = Definition {
    lacks: |variant| lacks_officers(variant).or(lacks_pawn(variant)),
    ..Definition::new(KEYWORD, |_| Box::new(Einstein)).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kh3 Rd1 black Kh1 Pg2 stipulation h#1 condition EinsteinChess";

struct Einstein;

impl Condition for Einstein {
    fn set_up(&self, variant: &mut Variant) {
        variant.pawns.promotion_ranks = 0;
        variant.pawns.moves_from_baseline = true;
        if variant.pawns.double_step != mab_model::DoubleStep::Never {
            variant.pawns.double_step = mab_model::DoubleStep::UpToRank(variant.geometry.ranks() / 2);
        }
    }

    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_CHECKS
    }
}

impl<I: Instance> Install<I> for Einstein {
    fn install(&self, hooks: &mut Hooks<I>) {
        let mut order = ["pawn", "knight", "bishop", "rook", "queen"];
        let up = successors(&hooks.variant, &order);
        order.reverse();
        hooks.effects.push(Box::new(Ladder { up, down: successors(&hooks.variant, &order) }));
    }
}

struct Ladder {
    up: Vec<Kind>,
    down: Vec<Kind>,
}

impl<I: Instance> Effects<I> for Ladder {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn apply(&self, play: &mut Play<I>) {
        let next = if play.leg().capture.is_some() { &self.up } else { &self.down };
        for square in play.movers() {
            play.change(square, Change::Rank, |unit| Unit { kind: next[unit.kind.index()], ..unit });
        }
    }
}
