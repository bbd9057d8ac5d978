use mab_board::{Paths, Purpose};
use mab_model::{Unit, Variant};

/// A walk's paths, for the rules that need more than where they end. A pawn's may begin on its
/// baseline.
pub(crate) struct WalkPaths {
    moves: Paths,
    captures: Paths,
    pub long_steps: Paths,
}

impl WalkPaths {
    pub fn new(variant: &Variant, unit: Unit) -> Self {
        let mut free = variant.clone();
        free.pawns.moves_from_baseline = true;
        let lay = |walk, purpose| Paths::new(&variant.geometry, &walk, unit.side, purpose);
        Self {
            moves: lay(free.walk(unit.kind), Purpose::Move),
            captures: lay(free.walk(unit.kind), Purpose::Capture),
            long_steps: lay(variant.double_steps(unit.kind), Purpose::Move),
        }
    }

    pub fn of(&self, purpose: Purpose) -> &Paths {
        match purpose {
            Purpose::Move => &self.moves,
            Purpose::Capture => &self.captures,
        }
    }
}
