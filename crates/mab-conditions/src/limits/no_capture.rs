use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new("NoCapture", "No move may capture. Checks are as usual.");

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(NoCapture)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf6 Rb8 black Kh8 Pc4 stipulation h#1 condition NoCapture";

#[derive(Clone)]
struct NoCapture;

condition!(NoCapture: limits; Guarantees::OF_A_LIMIT_ON_CAPTURES | Guarantees::ATTACK_IS_CHECK);

impl<I: Instance> Limit<I> for NoCapture {
    fn level(&self) -> Level {
        Level::Move
    }

    fn permit(&self, _: Sight<I>, _: &Gait<I::Set>, purpose: Purpose, targets: I::Set) -> I::Set {
        if purpose == Purpose::Capture { I::Set::EMPTY } else { targets }
    }

    fn reason(&self) -> &'static str {
        "no move may capture"
    }
}
