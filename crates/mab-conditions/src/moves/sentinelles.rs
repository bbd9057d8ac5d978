use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "Sentinelles",
    "A piece that leaves any rank on which no pawn promotes leaves a pawn of its side behind, unless that side \
     already has as many pawns as the board has files.",
);

pub const DEFINITION: Definition =
    Definition { lacks: lacks_pawn, ..Definition::new(KEYWORD, |_| Box::new(Sentinelles)).example(EXAMPLE) };

const EXAMPLE: &str = "pieces white Kb4 Qh1 black Kh8 Bh7 stipulation h#1 condition Sentinelles";

struct Sentinelles;

impl Condition for Sentinelles {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_CHECKS
    }
}

impl<I: Instance> Install<I> for Sentinelles {
    fn install(&self, hooks: &mut Hooks<I>) {
        let pawn = kind_named(&hooks.variant, "pawn");
        hooks.effects.extend(pawn.map(|pawn| Box::new(Sentinel(pawn)) as Box<dyn Effects<I>>));
    }
}

struct Sentinel(Kind);

impl<I: Instance> Effects<I> for Sentinel {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Spread)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(!position.kind(self.0))
    }

    fn apply(&self, play: &mut Play<I>) {
        let (variant, position, leg) = (play.rules.variant(), play.position(), *play.leg());
        let board = &variant.geometry;
        let most = u32::from(board.files()) * u32::from(board.levels());
        let pawns = |side| (position.kind(self.0) & position.side(side)).len();
        if !variant.piece(leg.unit.kind).pawn
            && Side::BOTH.iter().all(|&side| !play.rules.promotion_zone(side).contains(leg.from))
            && play.vacant().contains(leg.from)
            && pawns(play.side()) < most
            && pawns(Side::White) + pawns(Side::Black) < 2 * most
        {
            play.add(leg.from, Unit::new(play.side(), self.0));
        }
    }
}
