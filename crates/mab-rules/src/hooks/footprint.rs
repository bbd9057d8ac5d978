use mab_model::{BySide, Square};

/// All that a condition's hooks can do to squares and material. By giving one, a condition
/// promises that they never add or move a unit, and that they tell squares apart only by walks,
/// by who is next to whom, and by the landmarks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    /// Sets of squares that it singles out.
    pub landmarks: Vec<Vec<Square>>,
    /// The sides whose units it can hand to the side that has just moved.
    pub converts: BySide<bool>,
    /// Whether those may be royal.
    pub converts_royals: bool,
    /// Whether it can make a king an ordinary piece, judging by the material alone.
    pub dethrones: bool,
}

impl Footprint {
    /// What either can do.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            landmarks: [self.landmarks, other.landmarks].concat(),
            converts: BySide::from_fn(|side| self.converts[side] || other.converts[side]),
            converts_royals: self.converts_royals || other.converts_royals,
            dethrones: self.dethrones || other.dethrones,
        }
    }
}
