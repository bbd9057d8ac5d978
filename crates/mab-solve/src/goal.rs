//! Whether a move reaches a goal, and which moves do.

use std::ops::ControlFlow::{self, Break, Continue};

use mab_board::SquareSet;
use mab_model::{Finish, Goal, Square};
use mab_rules::{Instance, Move, Position, Rules};

/// A position, and the move that led to it with the position before.
#[derive(Clone, Copy)]
pub struct Moment<'a, I: Instance> {
    pub position: &'a Position<I>,
    pub last: Option<(&'a Position<I>, Move)>,
}

impl<'a, I: Instance> Moment<'a, I> {
    /// The diagram, or the position after a pass.
    #[inline(always)]
    pub fn at(position: &'a Position<I>) -> Self {
        Self { position, last: None }
    }

    #[inline(always)]
    pub fn after(before: &'a Position<I>, made: Move, position: &'a Position<I>) -> Self {
        Self { position, last: Some((before, made)) }
    }
}

/// What a move did, as far as a goal can ask.
struct Deed {
    captured: Option<Square>,
    en_passant: bool,
    castled: bool,
    /// Where the unit that moved ended up, if it is still on the board.
    arrival: Option<Square>,
}

fn deed<I: Instance>(rules: &Rules<I>, position: &Position<I>, made: Move) -> Deed {
    let played = rules.record(position, made);
    Deed {
        captured: played.capture.map(|(square, _)| square),
        en_passant: played.is_en_passant(),
        castled: played.castling.is_some(),
        arrival: rules.resting_place(position, made),
    }
}

/// Whether the last move reached `goal`.
#[inline(always)]
pub fn is_reached<I: Instance>(rules: &Rules<I>, goal: Goal, now: Moment<I>) -> bool {
    match goal {
        Goal::Mate => rules.is_reached(now.position, Finish::Mate),
        _ => is_other_reached(rules, goal, now),
    }
}

#[inline(never)]
fn is_other_reached<I: Instance>(rules: &Rules<I>, goal: Goal, Moment { position, last }: Moment<I>) -> bool {
    let is = |finish| rules.is_reached(position, finish);
    let did =
        |test: &dyn Fn(Deed) -> bool| last.is_some_and(|(before, made)| test(deed(rules, before, made)));
    match goal {
        Goal::Mate => is(Finish::Mate),
        Goal::Stalemate => is(Finish::Stalemate),
        Goal::MateOrStalemate => is(Finish::Mate) || is(Finish::Stalemate),
        Goal::DoubleStalemate => {
            is(Finish::Stalemate) && rules.is_reached(&position.passed(), Finish::Stalemate)
        }
        Goal::DoubleMate | Goal::CounterMate => {
            are_both_mated(rules, position)
                && last.is_some_and(|(before, _)| may_mate_both(rules, goal, before))
        }
        Goal::Check => rules.in_check(position, position.turn()),
        Goal::Capture => did(&|deed| deed.captured.is_some()),
        Goal::EnPassant => did(&|deed| deed.en_passant),
        Goal::Castling => did(&|deed| deed.castled),
        Goal::Target(target) => {
            let target = rules.variant().geometry.square(target);
            did(&|deed| target.is_some() && deed.arrival == target)
        }
        Goal::AnyMove => last.is_some(),
    }
}

/// Whether the side to move can reach `goal` with one move.
#[inline(always)]
pub fn can_reach<I: Instance>(rules: &Rules<I>, goal: Goal, position: &Position<I>) -> bool {
    match goal {
        Goal::Mate => rules.can_reach(position, Finish::Mate),
        _ => reaching_moves(rules, goal, position, &mut |_| Break(())).is_break(),
    }
}

/// Visits the moves that reach `goal`. They are legal, but for a mutual mate's own check.
#[inline(never)]
pub fn reaching_moves<I: Instance>(
    rules: &Rules<I>,
    goal: Goal,
    position: &Position<I>,
    visit: &mut dyn FnMut(Move) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let reaches =
        |made| is_other_reached(rules, goal, Moment::after(position, made, &rules.play(position, made)));
    let candidates = match goal {
        Goal::Mate => return rules.reaching_moves(position, Finish::Mate, visit),
        Goal::Stalemate => return rules.reaching_moves(position, Finish::Stalemate, visit),
        Goal::MateOrStalemate => {
            rules.reaching_moves(position, Finish::Mate, visit)?;
            return rules.reaching_moves(position, Finish::Stalemate, visit);
        }
        Goal::DoubleStalemate => {
            let mut test = |made| if reaches(made) { visit(made) } else { Continue(()) };
            return rules.reaching_moves(position, Finish::Stalemate, &mut test);
        }
        Goal::DoubleMate | Goal::CounterMate if !may_mate_both(rules, goal, position) => Vec::new(),
        Goal::DoubleMate | Goal::CounterMate => moves_ignoring_check(rules, position),
        _ => {
            let mut moves = Vec::with_capacity(64);
            rules.moves(position, &mut moves);
            moves
        }
    };
    candidates.into_iter().filter(|&made| reaches(made)).try_for_each(visit)
}

/// Whether the side to move is as `goal` needs it before the move.
fn may_mate_both<I: Instance>(rules: &Rules<I>, goal: Goal, position: &Position<I>) -> bool {
    match goal {
        Goal::CounterMate => rules.ending(position).is_none() && rules.is_reached(position, Finish::Mate),
        _ => rules.first_move(position).is_some(),
    }
}

/// Neither side could escape from check, even by moving first. Taking the king is no escape.
fn are_both_mated<I: Instance>(rules: &Rules<I>, position: &Position<I>) -> bool {
    let sides = [*position, position.passed()];
    let is_stuck = |position: &Position<I>| {
        moves_ignoring_check(rules, position)
            .into_iter()
            .all(|made| !rules.allows(&rules.play(position, made)))
    };
    sides.iter().all(|position| rules.in_check(position, position.turn())) && sides.iter().all(is_stuck)
}

/// The moves that would be legal if a king could be left in check, but not taken.
fn moves_ignoring_check<I: Instance>(rules: &Rules<I>, position: &Position<I>) -> Vec<Move> {
    let (mut moves, kings) = (Vec::new(), position.royal(!position.turn()));
    rules.unchecked_moves(position, &mut moves);
    moves.retain(|&made| !deed(rules, position, made).captured.is_some_and(|square| kings.contains(square)));
    moves
}
