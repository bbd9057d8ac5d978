use std::sync::Arc;

use mab_model::{BySide, Kind, Side, Square};

/// Where a unit of this side and kind is reborn after a capture on this square.
pub type Home = Arc<dyn Fn(Side, Kind, Square) -> Option<Square> + Send + Sync>;

/// All that a condition does to where units stand and whose they are, beyond forbidding moves.
/// The bounds on proof games rest on it.
#[derive(Clone)]
pub enum Upshot {
    /// Nothing.
    Forbids,
    /// A unit that is taken may be reborn at home, if that is empty.
    VictimReborn {
        /// Where.
        home: Home,
        /// Whether royal units are too.
        royals: bool,
    },
    /// A unit that captures ends at home. A pawn promotes first.
    CapturerReborn(Home),
    /// A unit that captures changes sides, unless it is royal. A pawn promotes first.
    CapturerDefects,
    /// A unit that captures goes on by a step of its victim's, and promotes only where it ends.
    CapturerGoesOn,
    /// A unit makes a step of its victim's before it captures.
    CapturerSetsOut,
    /// A unit may pass through others on its way.
    WalksThrough,
    /// A royal unit may move as a unit of another kind would.
    RoyalsBorrow,
    /// The susceptible units next to where an enemy's move ends change sides. Castling ends where
    /// the king does.
    Contagion {
        /// The sides that can be infected.
        susceptible: BySide<bool>,
        /// Whether their royal units can.
        royals: bool,
        /// Whether a unit that can may not land next to an enemy, except as the partner in castling.
        distancing: bool,
    },
}
