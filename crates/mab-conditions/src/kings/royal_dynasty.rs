use mab_board::SquareSet;
use mab_model::{Keyword, Side, Variant};
use mab_rules::{
    Condition, Effects, Footprint, Guarantees, Hooks, Install, Instance, Phase, Play, Position, Rules,
    Timing, Triggers,
};

use crate::definition::Definition;

const KEYWORD: Keyword = Keyword {
    spellings: ["RoyalDynasty", "KoenigsDynastie", "DynastieRoyale"],
    definition: "Several kings on one side are ordinary pieces, and cannot castle, until one is left, who is royal. \
                 Pawns may promote to king.",
};

pub const DEFINITION: Definition = Definition {
    settles_kings: true,
    ..Definition::new(KEYWORD, |_| Box::new(RoyalDynasty(Phase::Close))).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kh6 Qc8 Be3 black Kh8 Kg8 stipulation h#1 condition RoyalDynasty";

struct RoyalDynasty(Phase);

impl Condition for RoyalDynasty {
    fn set_up(&self, variant: &mut Variant) {
        variant.allow_promotion_to_king();
    }

    fn footprint(&self, _: &Variant) -> Option<Footprint> {
        Some(Footprint { dethrones: true, ..Footprint::default() })
    }

    fn guarantees(&self) -> Guarantees {
        Guarantees::CHECK_NEEDS_ATTACK
            | Guarantees::ATTACK_IS_CHECK
            | Guarantees::ROYALS_NEVER_BARRED
            | Guarantees::BLIND_TO_ORIGIN
    }
}

impl<I: Instance> Install<I> for RoyalDynasty {
    fn install(&self, hooks: &mut Hooks<I>) {
        // The effects that follow in the registry see the heir crowned, and may change the count again.
        hooks.effects.push(Box::new(RoyalDynasty(Phase::Spread)));
        hooks.effects.push(Box::new(RoyalDynasty(self.0)));
    }
}

fn kings<I: Instance>(rules: &Rules<I>, position: &Position<I>) -> I::Set {
    rules.units_of(position, |kind| rules.variant().piece(kind).royal)
}

impl<I: Instance> Effects<I> for RoyalDynasty {
    fn timing(&self) -> Timing {
        Timing::always(self.0)
    }

    /// Only a capture or a promotion changes the number of kings.
    fn triggers(&self, rules: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        let heirs = kings(rules, position) & position.side(!position.turn());
        Triggers::on(heirs | rules.promotion_zone(position.turn()))
    }

    fn apply(&self, play: &mut Play<I>) {
        self.prepare(play);
    }

    fn prepare(&self, play: &mut Play<I>) {
        let kings = kings(play.rules, play.position());
        for side in Side::BOTH {
            let family = kings & play.position().side(side);
            for king in family {
                play.set_royal(king, !family.has_several());
            }
        }
    }
}
