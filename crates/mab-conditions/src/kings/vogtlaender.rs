use super::inviolable::Inviolable;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new(
    Keyword::new("VogtlaenderChess", "A side is in check if it attacks the enemy king, and not if its own is attacked. Kings cannot be taken."),
    |_| Box::new(Vogtlaender),
)
.example("pieces white Kg8 Sb8 Rb5 black Ke8 Bh8 stipulation #1 condition VogtlaenderChess");

struct Vogtlaender;

impl Condition for Vogtlaender {}

impl<I: Instance> Install<I> for Vogtlaender {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.perils.push(Box::new(Vogtlaender));
        hooks.bans.push(Box::<Inviolable>::default());
    }
}

impl<I: Instance> Peril<I> for Vogtlaender {
    fn is_in_check(&self, _: &Rules<I>, _: &Position<I>, side: Side, usual: &dyn Fn(Side) -> bool) -> bool {
        usual(!side)
    }

    fn reason(&self) -> &'static str {
        "who attacks the enemy king"
    }
}
