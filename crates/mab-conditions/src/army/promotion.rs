//! Where pawns promote, to what, and whether they may.

use crate::prelude::*;

const ONLY_ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Pieces,
    ..ConditionEntry::new(Keyword::new("PromOnly", "Pawns promote to these pieces, and to no others."))
};

pub const ONLY: Definition = Definition {
    objection: |terms, _| terms.kinds.is_empty().then(|| "needs a list of pieces".into()),
    ..Definition::of(ONLY_ENTRY, |terms| {
        let kinds = terms.kinds.clone();
        Box::new(Edit(move |variant: &mut Variant| {
            variant.pawns.promotions = variant.kinds().filter(|kind| kinds.contains(kind)).collect();
            variant.pawns.own_promotions.clear();
        }))
    })
    .example("pieces white Kh1 Pc7 black Ka8 stipulation +1 condition PromOnly R")
};

const GLASGOW_KEYWORD: Keyword = Keyword::new(
    "GlasgowChess",
    "Pawns promote on their last rank but one, and only there. Fairy pieces are reborn on that rank.",
);

pub const GLASGOW: Definition = Definition::new(GLASGOW_KEYWORD, |_| {
    Box::new(Edit(|variant: &mut Variant| {
        let Variant { geometry: board, pawns, .. } = variant;
        for side in Side::BOTH.into_iter().filter(|_| pawns.promotion_ranks > 0) {
            let rank = board.squares().filter(|&square| board.rank_for(!side, square) == 2);
            pawns.promotion_squares[side] = Some(rank.collect());
        }
    }))
})
.example("pieces white Kh1 Pc6 black Ka6 stipulation +1 condition GlasgowChess");

pub const WHITE_SQUARES: Definition = Definition::with_squares(
    Keyword::new("WhitePromSquares", "White's pawns promote on these squares, and on no others."),
    |terms| on_squares(Side::White, terms),
)
.example("pieces white Kh1 Pc4 black Ka6 stipulation +1 condition WhitePromSquares c5");

pub const BLACK_SQUARES: Definition = Definition::with_squares(
    Keyword::new("BlackPromSquares", "Black's pawns promote on these squares, and on no others."),
    |terms| on_squares(Side::Black, terms),
)
.example("pieces white Ka3 black Kh8 Pc5 stipulation +1 option HalfDuplex condition BlackPromSquares c4");

fn on_squares(side: Side, terms: &Terms) -> Box<dyn Condition> {
    let squares = terms.squares.clone();
    Box::new(Edit(move |variant: &mut Variant| variant.pawns.promotion_squares[side] = Some(squares.clone())))
}

pub const NO_WHITE: Definition = Definition::new(
    Keyword::new(
        "NoWhitePromotion",
        "No move may make a white pawn promote. It still checks on the last rank.",
    ),
    |_| Box::new(NoPromotion(Side::White)),
)
.example("pieces white Kh2 Pc7 Bh3 black Ka8 stipulation +1 condition NoWhitePromotion");

pub const NO_BLACK: Definition = Definition::new(
    Keyword::new(
        "NoBlackPromotion",
        "No move may make a black pawn promote. It still checks on the first rank.",
    ),
    |_| Box::new(NoPromotion(Side::Black)),
)
.example("pieces white Kb3 Rh4 black Ka1 Pc2 stipulation #1 condition NoBlackPromotion");

#[derive(Clone)]
struct NoPromotion(Side);

condition!(NoPromotion: promotions; Guarantees::USUAL_KINGS | Guarantees::RIGHTS_NEVER_RETURN);

impl<I: Instance> Promotion<I> for NoPromotion {
    fn instead(&self, play: &mut Play<I>, square: Square) -> bool {
        let pawn = play.position().unit_of(self.0, square);
        let is_barred = (play.rules.promotion_zone_of(pawn) & play.position().side(self.0)).contains(square);
        if is_barred && !play.is_trial() {
            play.forbid("the pawn may not promote");
        }
        is_barred
    }
}
