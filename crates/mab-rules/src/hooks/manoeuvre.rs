//! Moves of a new kind, which no walk makes.

use mab_board::{Purpose, SquareSet};
use mab_model::{Manner, Square};

use crate::generate::special::FewMoves;
use crate::{Gait, Instance, Level, Move, Play, Position, Rules};

/// Gives the players moves of another kind. None captures or checks, and each is played to learn
/// if it is legal.
pub trait Manoeuvre<I: Instance>: Send + Sync {
    /// How such a move is written.
    fn manner(&self) -> Manner;

    /// Passes on each origin, with the squares that name its moves.
    fn offer(&self, rules: &Rules<I>, position: &Position<I>, offer: &mut dyn FnMut(Square, I::Set));

    /// Moves the units. The mover still stands on its origin. If no mover is left, only the
    /// effects of the last phase follow.
    fn perform(&self, play: &mut Play<I>);

    /// The square of the move's length.
    fn squared_length(&self, _rules: &Rules<I>, _position: &Position<I>, _made: Move) -> u32 {
        0
    }

    /// Whether a side that has it is neither mated nor stalemated.
    fn is_escape(&self) -> bool {
        true
    }
}

impl<I: Instance> Position<I> {
    /// The unit that names a manoeuvre of the whole side to move: its king, or else any.
    pub fn figurehead(&self) -> Option<Square> {
        [self.royal(self.turn), self.side(self.turn), self.occupied()]
            .into_iter()
            .find_map(|units| units.first())
    }
}

impl<I: Instance> Rules<I> {
    pub(crate) fn add_manoeuvres(&self, position: &Position<I>, moves: &mut FewMoves) {
        for (index, hook) in self.hooks.manoeuvres.iter().enumerate() {
            hook.offer(self, position, &mut |from, targets| {
                moves.extend(targets.into_iter().map(|to| Move::new(from, to).manoeuvring_by(index)));
            });
        }
    }

    /// The hook that offered `made`, if one did.
    #[inline(always)]
    pub fn manoeuvre_of(&self, made: Move) -> Option<&dyn Manoeuvre<I>> {
        made.manoeuvre().filter(|_| !I::ORTHODOX).map(|index| self.hooks.manoeuvres[index].as_ref())
    }

    /// Which new kind of move `made` is, if any.
    pub fn manner_of(&self, made: Move) -> Option<Manner> {
        self.manoeuvre_of(made).map(Manoeuvre::manner)
    }

    /// Whether `made` is a castling, or what a condition puts in its place.
    pub fn castles(&self, made: Move) -> bool {
        made.is_castling()
            || matches!(
                self.manner_of(made),
                Some(Manner::Castling | Manner::CastlingSwap | Manner::RebornCastling)
            )
    }

    /// Whether `made` counts for nothing against mate and stalemate.
    #[inline(always)]
    pub(crate) fn is_no_escape(&self, made: Move) -> bool {
        self.manoeuvre_of(made).is_some_and(|hook| !hook.is_escape())
    }

    /// Those of `targets` that bans and limits would let the unit on `from` reach without capturing.
    pub fn permitted(&self, position: &Position<I>, from: Square, targets: I::Set) -> I::Set {
        let gait = Gait::new(position.turn, position.kind_on(from), from);
        self.sight(position).limited(&gait, Purpose::Move, targets - self.barred(position, from), Level::Move)
    }
}
