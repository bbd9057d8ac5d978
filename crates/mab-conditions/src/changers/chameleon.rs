//! Chameleons: with each move, knight to bishop to rook to queen to knight.

use crate::prelude::*;
use crate::sequences;

pub const DEFINITION: Definition = Definition {
    lacks: lacks_sequence,
    ..Definition::implied(
        "chameleon units",
        |_, attributes| attributes.contains(Attributes::CHAMELEON),
        |_| Box::new(Chameleons { binds_all: false }),
    )
};

const CHESS_WORD: Keyword = Keyword::new(
    "ChameleonChess",
    "With each move, a knight becomes a bishop, a bishop a rook, a rook a queen and a queen a knight. A list of \
     pieces takes the place of that cycle.",
);

pub const CHESS: Definition = Definition {
    lacks: lacks_sequence,
    refuses: refuses_kings,
    ..Definition::of(
        ConditionEntry { arguments: Arguments::Pieces, ..ConditionEntry::new(CHESS_WORD) },
        |_| Box::new(Chameleons { binds_all: true }),
    )
    .example("pieces white Kh3 Bf5 black Kh1 Rg1 stipulation h#1 condition ChameleonChess")
};

const SEQUENCE_WORD: Keyword = Keyword::new(
    "ChameleonSequence",
    "Chameleons go through these pieces in turn, and from the last back to the first.",
);

pub const SEQUENCE: Definition = Definition {
    objection: |terms, _| terms.kinds.is_empty().then(|| "needs a list of pieces".into()),
    refuses: refuses_kings,
    ..Definition::of(
        ConditionEntry { arguments: Arguments::Pieces, ..ConditionEntry::new(SEQUENCE_WORD) },
        |_| Box::new(Edit(|_: &mut Variant| {})),
    )
    .example(
        "pieces white Kc8 Sb7 black Ka8 Pd4 stipulation h#1 condition ChameleonChess ChameleonSequence R S",
    )
};

fn refuses_kings(terms: &Terms, variant: &Variant) -> Option<String> {
    let has_king = terms.kinds.iter().any(|&kind| variant.piece(kind).royal);
    has_king.then(|| "a king in its sequence: nothing says whether a unit that becomes one is royal".into())
}

fn lacks_sequence(variant: &Variant) -> Option<&'static str> {
    lacks_officers(variant).filter(|_| named_sequence(variant).is_empty())
}

/// The pieces that follow either condition's name. They serve all chameleons.
fn named_sequence(variant: &Variant) -> Vec<Kind> {
    let names = [CHESS_WORD.name(), SEQUENCE_WORD.name()];
    let mut lists = variant.conditions.iter().filter(|used| names.contains(&used.name));
    let Some(used) = lists.rfind(|used| !used.arguments.is_empty()) else { return Vec::new() };
    let kind = |text| variant.kind_of(used.letters.iter().find(|(symbol, _)| symbol == text)?.1);
    used.arguments.iter().filter_map(kind).collect()
}

struct Chameleons {
    binds_all: bool,
}

impl Condition for Chameleons {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for Chameleons {
    fn install(&self, hooks: &mut Hooks<I>) {
        let next = sequences::chameleon(&hooks.variant, &named_sequence(&hooks.variant));
        let cycle = Cycle { next, binds_all: self.binds_all };
        if !self.binds_all {
            hooks.promotions.push(Box::new(cycle.clone()));
        }
        hooks.effects.push(Box::new(cycle));
    }
}

#[derive(Clone)]
struct Cycle {
    next: Vec<Kind>,
    binds_all: bool,
}

impl<I: Instance> Effects<I> for Cycle {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Landing)
    }

    fn triggers(&self, rules: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(match self.binds_all {
            true => rules.units_of(position, |kind| self.next[kind.index()] != kind),
            false => position.marked(Attributes::CHAMELEON),
        })
    }

    fn apply(&self, play: &mut Play<I>) {
        if let Some(mover) = play.mover()
            && (self.binds_all || play.leg().unit.attributes.contains(Attributes::CHAMELEON))
        {
            play.transform(mover, Change::Piece, |kind| self.next[kind.index()]);
        }
    }
}

/// Where there are chameleons, a pawn may promote to one.
impl<I: Instance> Promotion<I> for Cycle {
    fn afterwards(&self, play: &mut Play<I>, square: Square) {
        let (kind, chameleons) =
            (play.position().kind_on(square), play.position().marked(Attributes::CHAMELEON));
        if self.next[kind.index()] != kind && !chameleons.contains(square) && play.offer("chameleon") {
            let marked = |unit: Unit| Unit { attributes: unit.attributes | Attributes::CHAMELEON, ..unit };
            play.change(square, Change::Attributes, marked);
        }
    }
}
