//! What the evaluation counts. Each term has a weight for the middlegame and one for the endgame.
//!
//! The names are those of the weights file. To change what a term counts changes its format.

use mab_model::Kind;

/// A run of weights.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub name: &'static str,
    start: usize,
    pub len: usize,
    /// By how many centipawns tuning is expected to move a weight.
    pub spread: f32,
}

impl Term {
    /// The number of its `step`th weight. The last stands for all steps beyond.
    #[inline(always)]
    pub const fn at(self, step: usize) -> usize {
        self.start + if step < self.len { step } else { self.len - 1 }
    }

    /// The same, for a term of which each kind has its own.
    #[inline(always)]
    pub const fn of(self, kind: Kind, step: usize) -> usize {
        SHARED_WEIGHTS + kind.index() * WEIGHTS_PER_KIND + self.at(step)
    }
}

macro_rules! terms {
    ($list:ident, $count:ident: $($(#[$doc:meta])* $id:ident $name:literal [$len:literal] $spread:literal,)*) => {
        terms!(@each 0, $($(#[$doc])* $id $name $len $spread)*);
        pub(crate) const $list: &[Term] = &[$($id),*];
        pub(crate) const $count: usize = 0 $(+ $len)*;
    };
    (@each $start:expr,) => {};
    (@each $start:expr, $(#[$doc:meta])* $id:ident $name:literal $len:literal $spread:literal $($rest:tt)*) => {
        $(#[$doc])*
        pub(crate) const $id: Term = Term { name: $name, start: $start, len: $len, spread: $spread };
        terms!(@each $id.start + $len, $($rest)*);
    };
}

terms! { SHARED, SHARED_WEIGHTS:
    /// For the side to move.
    TEMPO "tempo" [1] 15.0,
    /// For being this side. It cancels unless the rules are lopsided.
    BIRTHRIGHT "birthright" [1] 200.0,
    /// A passed pawn, by the moves it needs, from one.
    PASSED "passed" [6] 20.0,
    /// The same, if its next square is empty and not attacked.
    PASSED_FREE "passed-free" [6] 20.0,
    /// Its own king's distance from that square, times its urgency.
    PASSED_OWN_KING "passed-own-king" [1] 1.0,
    /// The enemy king's.
    PASSED_ENEMY_KING "passed-enemy-king" [1] 1.0,
    /// It cannot be caught by a king who has no officer.
    UNSTOPPABLE "unstoppable" [1] 60.0,
    ISOLATED "isolated" [1] 6.0,
    DOUBLED "doubled" [1] 8.0,
    /// No pawn can help it past an enemy pawn's attack.
    BACKWARD "backward" [1] 6.0,
    /// A pawn that a pawn guards, by the moves it needs.
    CHAINED "chained" [6] 8.0,
    /// A pawn beside another, likewise.
    ABREAST "abreast" [6] 8.0,
    /// For each file at the king, by the ranks to the own pawn in front, from none. The last is no pawn.
    SHELTER "shelter" [5] 10.0,
    /// The same for the enemy's pawn.
    STORM "storm" [5] 10.0,
    /// By the king's safe steps, from none.
    FLIGHTS "flights" [4] 12.0,
    /// An attacked square at the king that only he guards.
    WEAK_SQUARE "weak-square" [1] 5.0,
    /// The square of the whole attack on the enemy king.
    ASSAULT "assault" [1] 0.25,
    /// In a race: by the king's steps to the goal, from one.
    RACE "race" [7] 150.0,
    /// The same, if no attack bars his way.
    RACE_OPEN "race-open" [7] 120.0,
    /// The same, if he cannot take the next step.
    RACE_STUCK "race-stuck" [7] 60.0,
    /// Each step that he could take in a row.
    RACE_RUN "race-run" [1] 20.0,
    /// The same as `race-open`, if the other king cannot get there first.
    RACE_AHEAD "race-ahead" [7] 120.0,
    /// Under contagion: a square on which the enemy could infect, by the units next to it, from one.
    OUTBREAK "outbreak" [3] 25.0,
    /// Under distancing: a king who cannot be checked, as he has a neighbour.
    SHIELDED_KING "shielded-king" [1] 60.0,
    /// Any other unit that cannot be taken for that reason.
    SHIELDED "shielded" [1] 15.0,
}

terms! { PER_KIND, WEIGHTS_PER_KIND:
    MATERIAL "material" [1] 40.0,
    /// By the eighth of the board in which it stands, from its own side.
    RANK "rank" [8] 10.0,
    /// By its distance from the side edge.
    FILE "file" [4] 8.0,
    /// How far it usually sees from there, against its average. For a pawn: its advance in the centre.
    POST "post" [1] 1.0,
    /// Its moves that no pawn attacks, on a scale that flattens.
    MOBILITY "mobility" [1] 1.0,
    /// Its distance from its own king.
    OWN_KING "own-king" [1] 2.0,
    ENEMY_KING "enemy-king" [1] 2.0,
    /// Each square at the enemy king that it attacks.
    SIEGE "siege" [1] 4.0,
    /// It can check from a safe square.
    CHECK "check" [1] 15.0,
    /// A cheaper unit attacks it: with its own side to move, and with the enemy.
    HARRIED "harried" [2] 15.0,
    /// It is attacked and not guarded, likewise.
    LOOSE "loose" [2] 12.0,
    /// The enemy could infect it, likewise.
    EXPOSED "exposed" [2] 40.0,
    /// In the enemy's half, guarded by a pawn and beyond the enemy's pawns.
    OUTPOST "outpost" [1] 10.0,
    /// On a file without own pawns, and without any.
    OPEN_FILE "open-file" [2] 8.0,
    /// The side has two or more.
    PAIR "pair" [1] 15.0,
    /// If it is bound to one colour: each own pawn on that colour.
    HEMMED "hemmed" [1] 2.0,
}

/// The weights of one side, in a variant with this many kinds.
pub(crate) const fn count(kinds: usize) -> usize {
    SHARED_WEIGHTS + kinds * WEIGHTS_PER_KIND
}
