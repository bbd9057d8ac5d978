//! Contact chess from Cologne, and its relatives: a move is judged by the mover's new neighbours.

use crate::prelude::*;

const NEIGHBOUR: Keyword = Keyword::new(
    "Neighbour",
    "Followed by a piece. A square is next to those that this piece would observe from it, in place of a king.",
);

const fn entry(name: &'static str, definition: &'static str) -> ConditionEntry {
    ConditionEntry {
        modifiers: &[NEIGHBOUR],
        details: &[("Neighbour", Arguments::Pieces)],
        ..ConditionEntry::new(Keyword::new(name, definition))
    }
}

pub const KOEKO: Definition = Definition {
    objection,
    ..Definition::of(
        entry("KoeKo", "Every move, even the capture of a king, must end next to another unit."),
        |terms| Contact::of(Rule::Always, terms),
    )
    .example("pieces white Kf2 Rf3 Be3 black Kh1 stipulation h#1 condition KoeKo")
};

pub const ANTI_KOEKO: Definition = Definition {
    objection,
    ..Definition::of(
        entry("AntiKoeko", "No move, not even the capture of a king, may end next to another unit."),
        |terms| Contact::of(Rule::Never, terms),
    )
    .example("pieces white Ka6 Qe2 black Ka8 Pb6 stipulation h#1 condition AntiKoeko")
};

pub const NEW_KOEKO: Definition = Definition::new(
    Keyword::new(
        "NewKoeko",
        "A move, even the capture of a king, must end next to another unit if it began next to one, and may not \
         otherwise.",
    ),
    |terms| Contact::of(Rule::AsBefore, terms),
)
.example("pieces white Kd6 Bc8 Qb5 black Ka8 stipulation h#1 condition NewKoeko");

pub const JIGGER: Definition = Definition::implied(
    "jiggers",
    |_, attributes| attributes.contains(Attributes::JIGGER),
    |terms| Contact::of(Rule::ForJiggers, terms),
);

fn objection(terms: &Terms, _: &Variant) -> Option<String> {
    terms
        .after(NEIGHBOUR)
        .is_some_and(|it| it.kinds.is_empty())
        .then(|| "needs a piece after Neighbour".into())
}

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Always,
    Never,
    AsBefore,
    ForJiggers,
}

#[derive(Clone)]
struct Contact {
    rule: Rule,
    /// The pieces that say what is next to what, if not the king's step.
    feelers: Vec<Kind>,
}

impl Contact {
    fn of(rule: Rule, terms: &Terms) -> Box<dyn Condition> {
        Box::new(Self { rule, feelers: terms.after(NEIGHBOUR).map_or(Vec::new(), |it| it.kinds.clone()) })
    }

    #[inline(always)]
    fn touches<I: Instance>(&self, play: &Play<I>, position: &Position<I>, square: Square) -> bool {
        let others = position.occupied() - I::Set::of(square);
        let feels =
            |&kind| play.rules.army().attacks(Unit::new(play.side(), kind), square, others).meets(others);
        match self.feelers.is_empty() {
            true => play.rules.neighbours(square).meets(others),
            false => self.feelers.iter().any(feels),
        }
    }
}

condition!(Contact: effects; Guarantees::CHECK_NEEDS_ATTACK; Upshot::Forbids);

impl<I: Instance> Effects<I> for Contact {
    fn timing(&self) -> Timing {
        Timing { trial: Trial::Observations, ..Timing::always(Phase::Close) }
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        if self.rule == Rule::ForJiggers {
            Triggers::by(position.marked(Attributes::JIGGER))
        } else {
            Triggers::ALL
        }
    }

    fn apply(&self, play: &mut Play<I>) {
        let is_wanted = match self.rule {
            Rule::Always => true,
            Rule::Never => false,
            Rule::AsBefore => self.touches(play, play.before(), play.first_leg().from),
            Rule::ForJiggers if play.first_leg().unit.attributes.contains(Attributes::JIGGER) => true,
            Rule::ForJiggers => return,
        };
        let obeys = |square| self.touches(play, play.position(), square) == is_wanted;
        let is_legal = match self.rule {
            Rule::Always => play.movers().chain(play.displaced()).all(obeys),
            _ => play.mover().is_none_or(obeys),
        };
        if !is_legal {
            play.forbid(if is_wanted {
                "it does not end next to another unit"
            } else {
                "it ends next to another unit"
            });
        }
    }
}
