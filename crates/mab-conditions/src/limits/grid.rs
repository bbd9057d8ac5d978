use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "GridChess",
    "The board is divided into blocks of two squares by two. A move or a check must end in another block. \
     By Walter Stead.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Grid)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf3 Rf6 black Kh1 Rh2 stipulation h#1 condition GridChess";

struct Grid;

impl Condition for Grid {
    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_LIMIT
    }
}

impl<I: Instance> Install<I> for Grid {
    fn install(&self, hooks: &mut Hooks<I>) {
        let board = &hooks.variant.geometry;
        let block = |square| {
            let at = board.coordinates(square);
            (at.file / 2, at.rank / 2, at.level / 2)
        };
        let fellows = |square| board.squares().filter(|&other| block(other) == block(square)).collect();
        hooks.limits.push(Box::new(Blocks(board.squares().map(fellows).collect::<Vec<I::Set>>())));
    }
}

/// The block of each square.
struct Blocks<S>(Vec<S>);

impl<I: Instance> Limit<I> for Blocks<I::Set> {
    fn level(&self) -> Level {
        Level::Geometry
    }

    fn permit(&self, _: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        targets - self.0[gait.from.index()]
    }

    fn judges_destination(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "it crosses no line of the grid"
    }
}
