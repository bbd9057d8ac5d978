use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition::new(Keyword::new("NoCapture", "No move may capture. Checks are as usual."), |_| {
        Box::new(NoCapture(&Side::BOTH))
    })
    .example("pieces white Kf6 Rb8 black Kh8 Pc4 stipulation h#1 condition NoCapture");

pub const WHITE: Definition =
    Definition::new(Keyword::new("NoWhiteCapture", "White may not capture. Checks are as usual."), |_| {
        Box::new(NoCapture(&[Side::White]))
    })
    .example("pieces white Kc7 Rc6 Qd7 Rb7 black Ka8 Sb8 stipulation h#1 condition NoWhiteCapture");

pub const BLACK: Definition =
    Definition::new(Keyword::new("NoBlackCapture", "Black may not capture. Checks are as usual."), |_| {
        Box::new(NoCapture(&[Side::Black]))
    })
    .example("pieces white Kg4 Rf4 Sh2 Re2 black Kh1 Rf2 stipulation h#1 condition NoBlackCapture");

#[derive(Clone)]
struct NoCapture(&'static [Side]);

condition!(NoCapture: limits; Guarantees::OF_A_LIMIT_ON_CAPTURES | Guarantees::ATTACK_IS_CHECK);

impl<I: Instance> Limit<I> for NoCapture {
    fn level(&self) -> Level {
        Level::Move
    }

    fn prey(&self, _: Sight<I>, gait: &Gait<I::Set>, victims: I::Set) -> I::Set {
        if self.0.contains(&gait.side) { I::Set::EMPTY } else { victims }
    }

    fn reason(&self) -> &'static str {
        "this side may not capture"
    }
}
