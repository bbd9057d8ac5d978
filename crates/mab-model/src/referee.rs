use crate::{Fault, Kind, Played, Setup, Side, Square, Variant};

/// The two ways to have no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// In check.
    Mate,
    /// Not in check.
    Stalemate,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Nobody, in a draw.
    pub winner: Option<Side>,
    /// In a word or two: `mate`, `bare king`.
    pub reason: &'static str,
}

/// Why a move is legal or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The move, if it is legal.
    pub played: Option<Played>,
    /// The cells it passes or would pass, from origin to destination. Empty if there is no path.
    pub path: Vec<Square>,
    /// What forbids it, or what it does: lower case, no full stop.
    pub remarks: Vec<String>,
}

/// Compiled rules, seen through plain data. Every `Setup` must fit the variant.
pub trait Referee {
    /// The variant, with what its conditions changed.
    fn variant(&self) -> &Variant;

    /// The legal moves. A finished game has none, but draws by repetition and by the move
    /// rule are left to whoever keeps the score.
    fn moves(&self, setup: &Setup) -> Vec<Played>;

    /// The position after one of the [`moves`](Self::moves).
    fn after(&self, setup: &Setup, played: &Played) -> Setup;

    /// What the rules have had to assume so far, where they did not decide.
    ///
    /// # Errors
    ///
    /// If some move has been left out because it was beyond one of Mab's limits.
    fn caveat(&self) -> Result<Option<Fault>, Fault>;

    /// Whether `side` is in check.
    fn in_check(&self, setup: &Setup, side: Side) -> bool;

    /// How the game has ended, if there are no [`moves`](Self::moves).
    fn outcome(&self, setup: &Setup) -> Option<Outcome>;

    /// Why the move is legal or not. Castling is named as in [`Played::named_target`].
    fn explain(&self, setup: &Setup, from: Square, to: Square, promotion: Option<Kind>) -> Explanation;

    /// What one of the [`moves`](Self::moves) does, with the choices that it makes.
    fn explain_played(&self, setup: &Setup, played: &Played) -> Explanation;
}
