use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "LeseMajeste",
    "Kings cannot be taken, so the side that is not to move may be in check in the diagram.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(LeseMajeste)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc5 Rf7 black Ka5 Pb6 stipulation h#1 condition LeseMajeste";

#[derive(Clone)]
struct LeseMajeste;

condition!(LeseMajeste: bans; Guarantees::USUAL_KINGS | Guarantees::EFFECTS_NEVER_EXPOSE);

impl<I: Instance> Ban<I> for LeseMajeste {
    fn barred(&self, _: &Rules<I>, position: &Position<I>) -> Barred<I::Set> {
        Barred { units: I::Set::ALL, squares: position.royals() }
    }

    fn spares_kings(&self) -> bool {
        true
    }

    fn explain(&self, _: &Rules<I>, _: &Position<I>, _: Square) -> String {
        "a king cannot be taken".into()
    }
}
