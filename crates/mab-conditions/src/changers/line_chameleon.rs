use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "LineChameleonChess",
    "A queen, rook, bishop or knight that moves becomes the one that begins the game on that file. On the king's \
     file it stays what it is.",
);

pub const DEFINITION: Definition = Definition {
    lacks: |variant| (!variant.has_game_array).then_some("a game array"),
    ..Definition::new(KEYWORD, |_| Box::new(LineChameleon)).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kc8 Be7 black Ka8 Sc6 stipulation h#1 condition LineChameleonChess";

struct LineChameleon;

impl Condition for LineChameleon {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for LineChameleon {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.effects.push(Box::new(Files::new(&hooks.variant)));
    }
}

/// The officer of each file, if it has one.
struct Files(Vec<Option<Kind>>);

impl Files {
    fn new(variant: &Variant) -> Self {
        // A king is no officer even where he is not royal.
        let king = kind_named(variant, "king").map(|king| variant.stand_in(king));
        let officer = |file| {
            let on_file = |square| variant.geometry.coordinates(square).file == file;
            let kinds = variant.start.units.iter().filter(|(square, _)| on_file(**square));
            kinds
                .map(|(_, unit)| unit.kind)
                .find(|&kind| !variant.piece(kind).pawn && !variant.piece(kind).royal && Some(kind) != king)
        };
        Self((0..variant.geometry.files()).map(officer).collect())
    }
}

impl<I: Instance> Effects<I> for Files {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, rules: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        let changes = |kind| self.0.contains(&Some(kind)) || rules.variant().piece(kind).pawn;
        Triggers::by(rules.units_of(position, changes))
    }

    fn apply(&self, play: &mut Play<I>) {
        if let Some(mover) = play.mover()
            && self.0.contains(&Some(play.position().kind_on(mover)))
            && let Some(kind) = self.0[usize::from(play.rules.variant().geometry.coordinates(mover).file)]
        {
            play.transform(mover, Change::Piece, |_| kind);
        }
    }
}
