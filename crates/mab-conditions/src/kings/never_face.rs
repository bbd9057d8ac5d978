//! The rule of the generals in Chinese chess.

use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "KingsNeverFace",
    "The kings may not share a file or a rank with nothing between them. It counts as a check to both.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(NeverFace)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kd1 Ra2 black Ke8 stipulation ze2 1 condition KingsNeverFace";

#[derive(Clone)]
struct NeverFace;

condition!(NeverFace: checks; Guarantees::ATTACK_IS_CHECK | Guarantees::RIGHTS_NEVER_RETURN);

impl<I: Instance> Check<I> for NeverFace {
    fn is_check(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        side: Side,
        king: Square,
        usual: &dyn Fn(&Position<I>, Square) -> bool,
    ) -> bool {
        let (board, vacant) = (&rules.variant().geometry, rules.vacant(position) - I::Set::of(king));
        let faces = |(file, rank)| {
            let step = mab_board::Step::flat(file, rank);
            let mut line = std::iter::successors(board.step(king, step), |&at| board.step(at, step));
            line.find(|&at| !vacant.contains(at))
                .is_some_and(|at| at != king && position.royal(!side).contains(at))
        };
        usual(position, king) || [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().any(faces)
    }

    fn keeps_usual(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "who faces the other king"
    }
}
