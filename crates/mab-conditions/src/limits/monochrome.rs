use crate::prelude::*;

const KEYWORD: Keyword =
    Keyword::new("MonochromChess", "A move or a check must end on a square of the colour that it began on.");

pub const DEFINITION: Definition =
    Definition::new(KEYWORD, |_| Box::new(Colours { stay: true })).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc5 Qb5 Bd7 black Kd5 stipulation #1 condition MonochromChess";

pub const BICHROME: Definition = Definition::new(
    Keyword::new(
        "BichromChess",
        "A move or a check must end on a square of the other colour than it began on.",
    ),
    |_| Box::new(Colours { stay: false }),
)
.example("pieces white Kb6 Sa7 Qd8 black Ka8 Pc6 stipulation h#1 condition BichromChess");

#[derive(Clone)]
struct Colours {
    stay: bool,
}

condition!(Colours: limits; Guarantees::OF_A_LIMIT);

impl<I: Instance> Limit<I> for Colours {
    fn level(&self) -> Level {
        Level::Geometry
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        let board = &sight.rules.variant().geometry;
        targets
            .into_iter()
            .filter(|&to| (board.is_dark(to) == board.is_dark(gait.from)) == self.stay)
            .collect()
    }

    fn permits_castling(&self, sight: Sight<I>, _: &Gait<I::Set>, it: mab_model::Castling) -> bool {
        let board = &sight.rules.variant().geometry;
        let moves = [(it.king_from, it.king_to), (it.partner_from, it.partner_to)];
        moves.into_iter().all(|(from, to)| (board.is_dark(from) == board.is_dark(to)) == self.stay)
    }

    fn judges_destination(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        if self.stay { "it ends on the other colour" } else { "it ends on the same colour" }
    }
}
