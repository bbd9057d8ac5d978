use crate::prelude::*;

/// Keeps kings from being taken.
#[derive(Default)]
pub struct Inviolable {
    /// Whether a diagram may show the side that is not to move in check.
    pub allows_standing_check: bool,
}

impl<I: Instance> Ban<I> for Inviolable {
    fn barred(&self, _: &Rules<I>, position: &Position<I>) -> Barred<I::Set> {
        Barred { units: I::Set::ALL, squares: position.royals() }
    }

    fn spares_kings(&self) -> bool {
        self.allows_standing_check
    }

    fn explain(&self, _: &Rules<I>, _: &Position<I>, _: Square) -> String {
        "a king cannot be taken".into()
    }
}
