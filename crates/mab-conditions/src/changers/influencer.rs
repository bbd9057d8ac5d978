use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "Influencer",
    "The enemy units next to a unit that has moved become pawns, or on the first and last ranks take its kind. \
     Royal units neither influence nor are influenced.",
);

pub const DEFINITION: Definition =
    Definition { lacks: lacks_pawn, ..Definition::new(KEYWORD, |_| Box::new(Influencer)).example(EXAMPLE) };

const EXAMPLE: &str = "pieces white Kc8 Rd5 black Ka8 Sa6 stipulation h#1 condition Influencer";

#[derive(Clone)]
struct Influencer;

condition!(Influencer: effects; Guarantees::USUAL_KINGS);

/// The order in which Popeye lists the neighbours.
const ORDER: [(i8, i8); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];

impl<I: Instance> Effects<I> for Influencer {
    fn timing(&self) -> Timing {
        Timing { in_transit: true, ..Timing::always(Phase::Spread) }
    }

    fn triggers(&self, rules: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::on(rules.around(position.side(!position.turn()) - position.royals()))
    }

    fn apply(&self, play: &mut Play<I>) {
        let (variant, enemy) = (play.rules.variant(), !play.side());
        let mut changed = Vec::new();
        // Popeye lists the other unit of an exchange first.
        let others = play.displaced() - play.movers().collect();
        let partner = others & I::Set::of(play.leg().from);
        for mover in partner.into_iter().chain(play.movers()).chain(others - partner) {
            let position = play.position();
            let influenced = (play.rules.neighbours(mover) & position.side(enemy)) - position.royals();
            if position.royals().contains(mover) || influenced.is_empty() {
                continue;
            }
            let (own, pawn) = (position.kind_on(mover), kind_named(variant, "pawn"));
            let mut influenced: Vec<_> = influenced.into_iter().collect();
            influenced.sort_by_key(|&square| {
                let step = variant.geometry.vector(mover, square);
                ORDER.iter().position(|&known| known == (step.file, step.rank))
            });
            for square in influenced {
                let is_inner = variant.geometry.rank_for(enemy, square) > 1
                    && !play.rules.promotion_zone(enemy).contains(square);
                let kind = pawn.filter(|_| is_inner).unwrap_or(own);
                play.change(square, Change::Bystander, |unit| Unit { kind, ..unit });
                changed.push(square);
            }
        }
        changed.into_iter().for_each(|square| play.promote(square, enemy));
    }
}
