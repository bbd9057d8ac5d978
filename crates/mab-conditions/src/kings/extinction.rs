use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "ExtinctionChess",
    "A side is in check if a capture could leave it without units of the victim's kind. Kings are ordinary pieces, \
     and pawns may promote to king.",
);

pub const DEFINITION: Definition = Definition {
    settles_kings: true,
    ..Definition::new(KEYWORD, |_| Box::new(Extinction))
        .example("pieces white Kd6 Rh6 black Ke8 Ra8 stipulation #1 condition ExtinctionChess")
};

struct Extinction;

impl Condition for Extinction {
    fn set_up(&self, variant: &mut Variant) {
        variant.allow_promotion_to_king();
        variant.pieces.iter_mut().for_each(|piece| piece.royal = false);
    }
}

impl<I: Instance> Install<I> for Extinction {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.perils.push(Box::new(Extinction));
    }
}

impl<I: Instance> Peril<I> for Extinction {
    fn is_in_check(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        side: Side,
        _: &dyn Fn(Side) -> bool,
    ) -> bool {
        let takes_one_only = matches!(rules.upshot(), Some(Upshot::Forbids));
        position.side(side).into_iter().any(|victim| {
            let kind = position.kind_on(victim);
            let kin = |position: &Position<I>| position.side(side) & position.kind(kind);
            let is_fatal = |gait: &Gait<I::Set>| {
                rules.try_capture(position, !side, gait.from, victim, |after| kin(after).is_empty())
                    && rules.threat_counts(position, !side, gait.from, victim)
            };
            !(takes_one_only && kin(position).has_several())
                && rules.sight(position).any_observes(!side, I::Set::ALL, victim, Level::Threat, is_fatal)
        })
    }

    fn reason(&self) -> &'static str {
        "who could lose the last unit of a kind"
    }
}
