use crate::prelude::*;

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Codes,
    ..ConditionEntry::new(Keyword::new(
        "CastlingMutuallyExclusive",
        "Each code names the squares of two rooks, as in a1h8. Once one of them has castled, the other cannot. \
         Popeye has it as an option, and so does Mab.",
    ))
};

pub const DEFINITION: Definition = Definition {
    objection: |terms, variant| {
        let is_sound =
            !terms.codes.is_empty() && terms.codes.iter().all(|code| pair(code, variant).is_some());
        (!is_sound).then(|| "needs the home squares of a white and a black rook, as in a1h8".into())
    },
    ..Definition::of(ENTRY, |terms| Box::new(Exclusive(terms.codes.clone()))).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Ke1 Ra1 Bb6 Pa2e6 black Ke8 Rh8 Pe7g7h7 stipulation #2 condition CastlingMutuallyExclusive a1h8";

fn pair(code: &str, variant: &Variant) -> Option<[Square; 2]> {
    let (board, rule) = (&variant.geometry, variant.castling.as_ref()?);
    let is_home = |side, square| {
        let is_on = |file| variant.castling_square(side, file) == Some(square);
        match rule.shuffled {
            true => (0..board.files()).any(is_on),
            false => is_on(rule.short.partner_from) || is_on(rule.long.partner_from),
        }
    };
    (1..code.len()).find_map(|index| {
        let (one, other) = code.split_at_checked(index)?;
        let (one, other) = (board.parse(one)?, board.parse(other)?);
        Side::BOTH.into_iter().any(|side| is_home(side, one) && is_home(!side, other)).then_some([one, other])
    })
}

struct Exclusive(Vec<String>);

impl Condition for Exclusive {
    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_REFEREE
    }
}

impl<I: Instance> Install<I> for Exclusive {
    fn install(&self, hooks: &mut Hooks<I>) {
        let pairs = self.0.iter().filter_map(|code| pair(code, &hooks.variant));
        let pairs = pairs.flat_map(|[one, other]| [(one, other), (other, one)]).collect();
        hooks.effects.push(Box::new(Forfeit(pairs)));
    }
}

/// A rook that may castle, and the one that then may not.
struct Forfeit(Vec<(Square, Square)>);

impl<I: Instance> Effects<I> for Forfeit {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::NONE
    }

    fn apply(&self, play: &mut Play<I>) {
        let Some(castling) = play.first_leg().castling else { return };
        for &(_, other) in self.0.iter().filter(|(rook, _)| *rook == castling.partner_from) {
            play.forfeit_castling(other);
        }
    }
}
