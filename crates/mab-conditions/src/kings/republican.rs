use crate::prelude::*;

const FINAL: Keyword =
    Keyword::new("Type1", "Only one king is ever put on the board, so such a mate is final.");
const ANSWERED: Keyword = Keyword::new(
    "Type2",
    "The other side may parry with a move after which it does the same. This is the default.",
);
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[FINAL, ANSWERED],
    ..ConditionEntry::new(Keyword::new(
        "RepublicanChess",
        "After its move, a side may put the enemy king, if he is not on the board, on an empty square where he is \
         then mated in the usual sense.",
    ))
};

pub const DEFINITION: Definition = Definition {
    alternatives: &[&[FINAL, ANSWERED]],
    lacks: |variant| king(variant).is_none().then_some("royal kings"),
    ..Definition::of(ENTRY, |terms| Box::new(Republican { is_final: terms.has(FINAL) }))
        .example("pieces white Ba3 Qa4 black Rc1 stipulation #1 condition RepublicanChess")
};

fn king(variant: &Variant) -> Option<Kind> {
    variant.kinds().find(|&kind| variant.piece(kind).royal)
}

struct Republican {
    is_final: bool,
}

impl Condition for Republican {}

impl<I: Instance> Install<I> for Republican {
    fn install(&self, hooks: &mut Hooks<I>) {
        if let Some(king) = king(&hooks.variant) {
            let is_over = self.is_final.then(|| hooks.claim());
            hooks.effects.push(Box::new(Coronation { king, is_over }));
        }
    }
}

struct Coronation {
    king: Kind,
    /// Not zero once a king has come, where that is final.
    is_over: Option<Slot>,
}

impl<I: Instance> Effects<I> for Coronation {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (rules, position, king) = (play.rules, play.position(), Unit::new(!play.side(), self.king));
        let is_imagined = play.is_trial() || position.suppositions() > 0;
        let is_over = self.is_over.is_some_and(|slot| position.recall(slot) != 0);
        if is_imagined || is_over || !position.royal(king.side).is_empty() {
            return;
        }
        let outcome = play.outcome().supposed();
        let is_fatal = |&square: &Square| {
            let crowned = outcome.with(square, king, true);
            rules.is_reached(&crowned, Finish::Mate) && !rules.in_check(&crowned, !king.side)
        };
        if let Some(square) = play.offer_square(play.vacant().into_iter().filter(is_fatal).collect()) {
            play.add(square, king);
            self.is_over.inspect(|&slot| play.remember(slot, 1));
        }
    }
}
