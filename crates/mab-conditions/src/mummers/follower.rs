//! Mummers that answer the last move, which in a series is their own. After a pass, any move will do.

use std::sync::Arc;

use mab_board::Step;
use mab_model::Geometry;

use super::mummer::{Bound, Gauge, Measure, mummer};
use crate::prelude::*;

pub const BLACK: Definition = Definition::new(
    Keyword::new(
        "BlackFollowMyLeader",
        "Black must move to the square that the last move left, if he legally can. In a series that move is his own.",
    ),
    |terms| follower(Bound::Black, Answer::Follow, terms),
)
.example("pieces white Kc7 Qe6 black Ka8 Bd8 stipulation #2 condition BlackFollowMyLeader");

pub const WHITE: Definition =
    Definition::new(Keyword::new("WhiteFollowMyLeader", "As BlackFollowMyLeader, for White."), |terms| {
        follower(Bound::White, Answer::Follow, terms)
    })
    .example("pieces white Ka3 Rd4 Qe2 black Ka1 Se3 stipulation h#1 condition WhiteFollowMyLeader");

pub const BLACK_SYNCHRON: Definition = Definition::new(
    Keyword::new("BlackSynchronMover", "Black must move as far as the last move went, and in the same direction, if he legally can. Castling counts as the king's move."),
    |terms| follower(Bound::Black, Answer::Copy, terms),
)
.example("pieces white Kh6 Rd5 black Kh8 Sf5 stipulation #2 condition BlackSynchronMover");

pub const WHITE_SYNCHRON: Definition =
    Definition::new(Keyword::new("WhiteSynchronMover", "As BlackSynchronMover, for White."), |terms| {
        follower(Bound::White, Answer::Copy, terms)
    })
    .example("pieces white Kh3 Rf3 black Kh1 Rg2 stipulation h#1 condition WhiteSynchronMover");

pub const BLACK_ANTI_SYNCHRON: Definition = Definition::new(
    Keyword::new("BlackAntiSynchronMover", "Black must move as far as the last move went, in the opposite direction, if he legally can. Castling counts as the king's move."),
    |terms| follower(Bound::Black, Answer::Reverse, terms),
)
.example("pieces white Kf3 Rf1 black Kh5 Be7 stipulation #2 condition BlackAntiSynchronMover");

pub const WHITE_ANTI_SYNCHRON: Definition = Definition::new(
    Keyword::new("WhiteAntiSynchronMover", "As BlackAntiSynchronMover, for White."),
    |terms| follower(Bound::White, Answer::Reverse, terms),
)
.example("pieces white Kc1 Qe4 black Ka1 Re5 stipulation h#1 condition WhiteAntiSynchronMover");

#[derive(Clone, Copy)]
enum Answer {
    Follow,
    Copy,
    Reverse,
}

fn follower(bound: Bound, answer: Answer, terms: &Terms) -> Box<dyn Condition> {
    mummer(answer, bound, terms, "another move answers the last one")
}

impl Answer {
    /// All that it needs to know of a move, as a number that is not zero.
    fn cue(self, board: &Geometry, from: Square, to: Square) -> u64 {
        let pack = |Step { file, rank, level }| u32::from_le_bytes([file, rank, level, 1].map(|by| by as u8));
        match self {
            Answer::Follow => from.index() as u64 + 1,
            Answer::Copy => pack(board.vector(from, to)).into(),
            Answer::Reverse => pack(board.vector(to, from)).into(),
        }
    }

    /// Where the unit on `from` has to go on `cue`.
    fn destination(self, board: &Geometry, cue: u64, from: Square) -> Option<Square> {
        let [file, rank, level, ..] = cue.to_le_bytes().map(|by| by as i8);
        match self {
            _ if cue == 0 => None,
            Answer::Follow => Some(Square::new(cue as usize - 1)),
            Answer::Copy | Answer::Reverse => board.step(from, Step { file, rank, level }),
        }
    }
}

impl Measure for Answer {
    fn gauge<I: Instance>(&self, hooks: &mut Hooks<I>) -> Gauge<I> {
        let (answer, slot) = (*self, hooks.claim());
        hooks.effects.push(Box::new(Cue(answer, slot)));
        Arc::new(move |rules, position, made| {
            let wanted = answer.destination(&rules.variant().geometry, position.recall(slot), made.from());
            wanted.is_some_and(|to| to == rules.destination(position, made)).into()
        })
    }
}

/// Remembers the move that the follower has to answer.
struct Cue(Answer, Slot);

impl Cue {
    fn note<I: Instance>(&self, play: &mut Play<I>, from: Square, to: Square) {
        play.remember(self.1, self.0.cue(&play.rules.variant().geometry, from, to));
    }
}

impl<I: Instance> Effects<I> for Cue {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::NONE
    }

    fn begin(&self, play: &mut Play<I>) {
        let (board, position) = (&play.rules.variant().geometry, play.position());
        if let Some(step) = position.en_passant()
            && let Some(from) = board.step(step.skipped, board.vector(step.victim, step.skipped))
        {
            self.note(play, from, step.victim);
        }
    }

    fn apply(&self, play: &mut Play<I>) {
        let leg = *play.first_leg();
        // A pass has already let the cue lapse.
        if leg.from != leg.to || play.mover().is_some() {
            self.note(play, leg.from, leg.to);
        }
    }

    fn lapse(&self, play: &mut Play<I>) {
        play.remember(self.1, 0);
    }
}
