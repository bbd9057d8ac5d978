use super::inviolable::Inviolable;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new(
    Keyword::new("AntiKings", "A king is in check if no enemy attacks him. He cannot be taken."),
    |_| Box::new(AntiKings),
)
.example("pieces white Kc1 Pg4 black Kh5 Rc7 Ph6 stipulation #1 condition AntiKings");

struct AntiKings;

impl Condition for AntiKings {}

impl<I: Instance> Install<I> for AntiKings {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.checks.push(Box::new(AntiKings));
        hooks.bans.push(Box::<Inviolable>::default());
    }
}

impl<I: Instance> Check<I> for AntiKings {
    fn is_check(
        &self,
        _: &Rules<I>,
        position: &Position<I>,
        _: Side,
        king: Square,
        usual: &dyn Fn(&Position<I>, Square) -> bool,
    ) -> bool {
        !usual(position, king)
    }

    fn keeps_usual(&self) -> bool {
        false
    }

    fn reason(&self) -> &'static str {
        "whom no enemy attacks"
    }
}
