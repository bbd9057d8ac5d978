use crate::prelude::*;

const KEYWORD: Keyword =
    Keyword::new("MonochromChess", "A move or a check must end on a square of the colour that it began on.");

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Monochrome)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc5 Qb5 Bd7 black Kd5 stipulation #1 condition MonochromChess";

#[derive(Clone)]
struct Monochrome;

condition!(Monochrome: limits; Guarantees::OF_A_LIMIT);

impl<I: Instance> Limit<I> for Monochrome {
    fn level(&self) -> Level {
        Level::Geometry
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        let board = &sight.rules.variant().geometry;
        targets.into_iter().filter(|&to| board.is_dark(to) == board.is_dark(gait.from)).collect()
    }

    fn permits_castling(&self, sight: Sight<I>, _: &Gait<I::Set>, it: mab_model::Castling) -> bool {
        let board = &sight.rules.variant().geometry;
        let moves = [(it.king_from, it.king_to), (it.partner_from, it.partner_to)];
        moves.into_iter().all(|(from, to)| board.is_dark(from) == board.is_dark(to))
    }

    fn judges_destination(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "it ends on the other colour"
    }
}
