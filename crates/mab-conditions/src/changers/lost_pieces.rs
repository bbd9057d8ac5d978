use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "LostPieces",
    "After each move, those non-royal units of the other side leave the board that would be mated if each were the \
     only royal unit. In a threat, this follows the move that is left out too.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(LostPieces)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kg6 Pe5 Re4 black Kh8 Rf8 stipulation h#1 condition LostPieces";

struct LostPieces;

impl Condition for LostPieces {}

impl<I: Instance> Install<I> for LostPieces {
    fn install(&self, hooks: &mut Hooks<I>) {
        let is_imagined = hooks.claim();
        hooks.effects.push(Box::new(Removal { is_imagined }));
    }
}

struct Removal {
    /// Set in the positions where a mate is being tried. No unit is lost there, or the question would recur.
    is_imagined: Slot,
}

impl<I: Instance> Effects<I> for Removal {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn apply(&self, play: &mut Play<I>) {
        if play.is_trial() || play.position().recall(self.is_imagined) != 0 {
            return;
        }
        play.remember(self.is_imagined, 1);
        let after = play.outcome();
        play.remember(self.is_imagined, 0);
        let (rules, loser, kingless) = (play.rules, !play.side(), after.without_royalty());
        for square in after.side(loser) - after.royals() {
            let mut unit = after.unit_of(loser, square);
            unit.attributes |= Attributes::ROYAL;
            if rules.is_reached(&kingless.with(square, unit, true), mab_model::Finish::Mate) {
                play.remove(square);
            }
        }
    }

    fn lapse(&self, play: &mut Play<I>) {
        self.apply(play);
    }
}
