use crate::kings::inviolable::Inviolable;
use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "LeseMajeste",
    "Kings cannot be taken, so the side that is not to move may be in check in the diagram.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(LeseMajeste)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc5 Rf7 black Ka5 Pb6 stipulation h#1 condition LeseMajeste";

struct LeseMajeste;

impl Condition for LeseMajeste {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS | Guarantees::EFFECTS_NEVER_EXPOSE
    }
}

impl<I: Instance> Install<I> for LeseMajeste {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.bans.push(Box::new(Inviolable { allows_standing_check: true }));
    }
}
