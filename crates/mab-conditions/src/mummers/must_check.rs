//! Conditions under which a side moves only to give check.

use super::mummer::Bound;
use crate::prelude::*;

pub const DEFENDER: Definition = Definition::new(
    Keyword::new("UltraSchachZwang", "Every move of the defender, as in Maximummer, must give check. Without one he is stalemated; but he is not mated if any move would parry."),
    |_| Box::new(MustCheck(Bound::Defender)),
)
.example("pieces white Kf3 Rf4 black Kh1 Bg5 stipulation #2 condition UltraSchachZwang");

pub const BLACK: Definition = Definition::new(
    Keyword::new("BlackUltraSchachZwang", "Every black move must give check, as in UltraSchachZwang."),
    |_| Box::new(MustCheck(Bound::Black)),
)
.example("pieces white Kf6 Qa5 black Ke8 Rd4 Bc5 stipulation #2 condition BlackUltraSchachZwang");

pub const WHITE: Definition =
    Definition::new(Keyword::new("WhiteUltraSchachZwang", "As BlackUltraSchachZwang, for White."), |_| {
        Box::new(MustCheck(Bound::White))
    })
    .example("pieces white Kg7 Bh5 Qa5 black Ke8 stipulation h#2 condition WhiteUltraSchachZwang");

#[derive(Clone)]
struct MustCheck(Bound);

condition!(MustCheck: selections; Guarantees::OF_A_REFEREE);

impl<I: Instance> Selection<I> for MustCheck {
    fn binds(&self, position: &Position<I>) -> bool {
        self.0.is_to_move(position)
    }

    fn select(&self, rules: &Rules<I>, position: &Position<I>, moves: &mut Vec<Move>) {
        moves.retain(|&made| rules.in_check(&rules.play(position, made), !position.turn()));
    }

    fn may_leave_none(&self) -> bool {
        true
    }

    fn is_waived(&self, goal: Finish) -> bool {
        goal == Finish::Mate
    }

    fn reason(&self) -> &'static str {
        "it gives no check"
    }
}
