use crate::prelude::*;

/// Keeps kings from being taken, where an attack on one need not be a check.
pub struct Inviolable;

impl<I: Instance> Ban<I> for Inviolable {
    fn barred(&self, _: &Rules<I>, position: &Position<I>) -> Barred<I::Set> {
        Barred { units: I::Set::ALL, squares: position.royals() }
    }

    fn explain(&self, _: &Rules<I>, _: &Position<I>, _: Square) -> String {
        "a king cannot be taken".into()
    }
}
