use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "Take&MakeChess",
    "After it captures, a unit must go on as its victim would, without capturing. A pawn may not end on its first \
     rank, and promotes only where it ends. Checks are as usual. By Hartmut Laue.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(TakeAndMake)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Ka6 Rg3 black Ka8 Bg8 stipulation h#1 condition Take&MakeChess";

#[derive(Clone)]
struct TakeAndMake;

condition!(TakeAndMake: effects; Guarantees::USUAL_KINGS; Upshot::CapturerGoesOn);

impl<I: Instance> Effects<I> for TakeAndMake {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Travel)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (leg, variant) = (*play.leg(), play.rules.variant());
        let Some(taken) = leg.capture.filter(|_| !play.is_trial()) else { return };
        let sight = play.rules.sight(play.position());
        let gaits = sight.natural_gaits(!play.side(), taken.unit.kind, leg.to);
        let mut ends = gaits.iter().fold(I::Set::EMPTY, |all, gait| all | sight.walk(gait, Purpose::Move));
        if variant.piece(leg.unit.kind).pawn && !crate::army::normal_pawn::is_in_force(variant) {
            ends = ends.into_iter().filter(|&end| variant.geometry.rank_for(play.side(), end) > 1).collect();
        }
        if let Some(end) = play.choose_square(ends, "the capturer cannot go on as its victim would") {
            play.travel(end);
        }
    }
}
