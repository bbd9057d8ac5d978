//! Madrasi and Eiffel chess, in which each kind of unit is paralysed by one kind.

use crate::prelude::*;

const REX_INCLUSIVE: Keyword = rex_inclusive("Royal units are paralysed too.");
const MADRASI_ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[REX_INCLUSIVE],
    ..ConditionEntry::new(Keyword::new(
        "Madrasi",
        "A non-royal unit that an enemy of its own kind observes is paralysed: it cannot move, capture or check, \
         but it still paralyses. By Abdul Jabbar Karwatkar.",
    ))
};

pub const MADRASI: Definition =
    Definition::of(MADRASI_ENTRY, |terms| Box::new(Rivalry::Likes { royals: terms.has(REX_INCLUSIVE) }))
        .example("pieces white Kb6 Rc1 Bh5 black Ka8 Bg4 stipulation #1 condition Madrasi");

const EIFFEL_KEYWORD: Keyword = Keyword::new(
    "EiffelChess",
    "A pawn paralyses the enemy knights that it observes, a knight bishops, a bishop rooks, a rook queens, and a \
     queen pawns. A paralysed unit cannot move, capture or check, but it still paralyses.",
);

pub const EIFFEL: Definition = Definition::new(EIFFEL_KEYWORD, |_| Box::new(Rivalry::Ladder))
    .example("pieces white Ka5 Qb7 black Ka8 Rc6 stipulation h#1 condition EiffelChess");

/// Which kind paralyses which.
#[derive(Clone, Copy, PartialEq)]
pub enum Rivalry {
    Likes { royals: bool },
    Ladder,
}

impl Condition for Rivalry {
    fn guarantees(&self) -> Guarantees {
        let free_kings = Guarantees::ROYALS_NEVER_BARRED | Guarantees::QUIET_STEPS_ARE_FREE;
        let spares_kings = *self == Self::Likes { royals: false };
        Guarantees::OF_A_LIMIT | if spares_kings { free_kings } else { Guarantees::empty() }
    }
}

impl<I: Instance> Install<I> for Rivalry {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.limits.push(Box::new(Rivals::new(*self, &hooks.variant)));
    }
}

pub struct Rivals {
    /// For each kind, the one that paralyses it.
    kinds: Vec<Option<Kind>>,
    spares_royals: bool,
    rivalry: Rivalry,
}

impl Rivals {
    pub fn new(rivalry: Rivalry, variant: &Variant) -> Self {
        let lower = successors(variant, &["queen", "rook", "bishop", "knight", "pawn", "queen"]);
        let rival = |kind: Kind| match rivalry {
            Rivalry::Likes { .. } => Some(kind),
            Rivalry::Ladder => Some(lower[kind.index()]).filter(|&rival| rival != kind),
        };
        let spares_royals = rivalry == Rivalry::Likes { royals: false };
        Self { kinds: variant.kinds().map(rival).collect(), spares_royals, rivalry }
    }

    #[inline(always)]
    pub fn paralyse<I: Instance>(&self, sight: Sight<I>, side: Side, square: Square) -> bool {
        let rival = self.kinds[sight.position.kind_on(square).index()];
        !(self.spares_royals && sight.position.royals().contains(square))
            && rival.is_some_and(|kind| sight.is_observed_by(!side, kind, square))
    }
}

impl<I: Instance> Limit<I> for Rivals {
    fn level(&self) -> Level {
        Level::Observer
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        if self.paralyse(sight, gait.side, gait.from) { I::Set::EMPTY } else { targets }
    }

    fn reason(&self) -> &'static str {
        match self.rivalry {
            Rivalry::Likes { .. } => "the unit is paralysed by an enemy of its own kind",
            Rivalry::Ladder => "the unit is paralysed by an enemy of the next lower kind",
        }
    }
}
