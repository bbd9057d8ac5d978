use mab_board::{Bits, SquareSet};
use mab_model::{Attributes, Kind};

use crate::army::{Army, OrthodoxArmy, TabledArmy};
use crate::position::extras::EXTRAS;
use crate::{Condition, Hooks, Install};

/// One compilation of the engine. All instances share their source; they differ in the width of
/// their sets, and in whether they can take any army and any hook.
pub trait Instance: Copy + Send + Sync + 'static {
    /// A set of squares.
    type Set: SquareSet;
    /// A set for each kind.
    type Kinds: Copy + Send + Sync + AsRef<[Self::Set]> + AsMut<[Self::Set]>;
    /// A kind for each cell.
    type Cells: Copy + Send + Sync + AsRef<[Kind]> + AsMut<[Kind]>;
    /// The attributes for each cell.
    type Marks: Copy + Send + Sync + AsRef<[Attributes]> + AsMut<[Attributes]>;
    /// The sets that only fairy chess needs: marked units, walls, and what conditions remember.
    type Extras: Copy + Send + Sync + AsRef<[Self::Set]> + AsMut<[Self::Set]>;
    /// How walks are looked up.
    type Army: Army<Self>;

    /// Whether it serves only orthodox pieces on the orthodox board, without hooks.
    const ORTHODOX: bool;
    /// An empty board.
    const EMPTY: (Self::Kinds, Self::Cells, Self::Marks, Self::Extras);

    /// Lets `condition` add its hooks.
    fn install(condition: &dyn Condition, hooks: &mut Hooks<Self>);
}

/// Orthodox pieces on the orthodox board. Hook calls compile to nothing.
#[derive(Clone, Copy, Debug)]
pub struct Orthodox;

impl Instance for Orthodox {
    type Set = Bits<1>;
    type Kinds = [Bits<1>; 6];
    type Cells = [Kind; 0];
    type Marks = [Attributes; 0];
    type Extras = [Bits<1>; 0];
    type Army = OrthodoxArmy;

    const ORTHODOX: bool = true;
    const EMPTY: (Self::Kinds, Self::Cells, Self::Marks, Self::Extras) = ([Bits::EMPTY; 6], [], [], []);

    // This instance is chosen only when no condition has a hook.
    fn install(_: &dyn Condition, _: &mut Hooks<Self>) {}
}

/// Any rules on a board of up to `64 * W` cells.
#[derive(Clone, Copy, Debug)]
pub struct General<const W: usize>;

macro_rules! general {
    ($($words:literal),*) => {$(
        impl Instance for General<$words> {
            type Set = Bits<$words>;
            type Kinds = [Bits<$words>; Kind::LIMIT];
            type Cells = [Kind; 64 * $words];
            type Marks = [Attributes; 64 * $words];
            type Extras = [Bits<$words>; EXTRAS];
            type Army = TabledArmy<Self>;

            const ORTHODOX: bool = false;
            const EMPTY: (Self::Kinds, Self::Cells, Self::Marks, Self::Extras) = (
                [Bits::EMPTY; Kind::LIMIT],
                [Kind(0); 64 * $words],
                [Attributes::empty(); 64 * $words],
                [Bits::EMPTY; EXTRAS],
            );

            fn install(condition: &dyn Condition, hooks: &mut Hooks<Self>) {
                Install::<Self>::install(condition, hooks);
            }
        }
    )*};
}

general!(1, 2, 4, 8);
