//! Frankfurt and Protean chess, in which a capturer takes the walk of its victim.

use crate::prelude::*;

const REX_EXCLUSIVE: Keyword = Keyword {
    spellings: ["RexExclusive", "RexExklusive", "RexExclusif"],
    definition: "A royal unit keeps its walk.",
};

const REVERSE_PAWN: &str = "reverse pawn";

pub const FRANKFURT: Definition = Definition::of(
    ConditionEntry {
        modifiers: &[REX_EXCLUSIVE],
        ..ConditionEntry::new(Keyword::new(
            "FrankfurtChess",
            "A unit that captures becomes one of the kind that it took. A king stays royal.",
        ))
    },
    |terms| Box::new(Mimicry::new(terms, false)),
)
.example("pieces white Kg3 Sf3 black Kh1 Qe4 stipulation h#1 condition FrankfurtChess");

const PROTEAN_ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[REX_EXCLUSIVE],
    pieces: &[("", REVERSE_PAWN)],
    ..ConditionEntry::new(Keyword::new(
        "ProteanChess",
        "As Frankfurt chess, but a unit that takes a pawn goes in that pawn's direction: it becomes a reverse pawn.",
    ))
};

/// Single units can be protean without the condition.
pub const PROTEAN: Definition = Definition {
    is_implied: |_, attributes| attributes.contains(Attributes::PROTEAN),
    lacks: |variant| {
        let lacks = lacks_pawn(variant).is_none() && kind_named(variant, REVERSE_PAWN).is_none();
        lacks.then_some("a reverse pawn among the pieces")
    },
    ..Definition::of(PROTEAN_ENTRY, |terms| Box::new(Mimicry::new(terms, true)))
        .example("pieces white Kc8 Pa7 black Ka8 Pe7 stipulation h#1 condition ProteanChess")
};

#[derive(Clone, Copy)]
struct Mimicry {
    binds_all: bool,
    spares_royals: bool,
    keeps_direction: bool,
}

impl Mimicry {
    fn new(terms: &Terms, keeps_direction: bool) -> Self {
        Self { binds_all: terms.is_named, spares_royals: terms.has(REX_EXCLUSIVE), keeps_direction }
    }
}

impl Condition for Mimicry {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_CHECKS
    }
}

impl<I: Instance> Install<I> for Mimicry {
    fn install(&self, hooks: &mut Hooks<I>) {
        let turned: &[_] = if self.keeps_direction { &["pawn", REVERSE_PAWN, "pawn"] } else { &[] };
        hooks.effects.push(Box::new(Mimic { rule: *self, walks: successors(&hooks.variant, turned) }));
    }
}

struct Mimic {
    rule: Mimicry,
    /// What the capturer of each kind becomes.
    walks: Vec<Kind>,
}

impl<I: Instance> Effects<I> for Mimic {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Landing)
    }

    /// A king who has become a pawn could be taken in passing, so his moves are played too.
    fn triggers(&self, rules: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        let pawns = rules.units_of(position, |kind| rules.variant().piece(kind).pawn);
        Triggers::on(position.side(!position.turn())) | Triggers::by(pawns & position.royals())
    }

    fn apply(&self, play: &mut Play<I>) {
        let (Some(mover), Some(taken)) = (play.mover(), play.leg().capture) else { return };
        if (self.rule.binds_all || play.leg().unit.attributes.contains(Attributes::PROTEAN))
            && !(self.rule.spares_royals && play.position().royals().contains(mover))
        {
            play.transform(mover, Change::Piece, |_| self.walks[taken.unit.kind.index()]);
        }
    }
}
