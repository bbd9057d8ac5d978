//! Whether a move reaches a goal, and which moves do.

use std::ops::ControlFlow::{self, Break, Continue};

use mab_board::SquareSet;
use mab_model::{Aim, Finish, Goal};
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

/// Whether the last move reached `aim`.
#[inline(always)]
pub fn is_reached<I: Instance>(rules: &Rules<I>, aim: &Aim, now: Moment<I>) -> bool {
    match aim {
        Aim::Goal(Goal::Mate) => rules.is_reached(now.position, Finish::Mate),
        _ => is_aim_reached(rules, aim, now),
    }
}

#[inline(never)]
fn is_aim_reached<I: Instance>(rules: &Rules<I>, aim: &Aim, now: Moment<I>) -> bool {
    match aim {
        Aim::Goal(goal) => is_goal_reached(rules, *goal, now),
        Aim::Not(aim) => !is_aim_reached(rules, aim, now),
        Aim::Both(aims) => aims.iter().all(|aim| is_aim_reached(rules, aim, now)),
        Aim::Either(aims) => aims.iter().any(|aim| is_aim_reached(rules, aim, now)),
    }
}

/// The goals by which the last move reached `aim`. A goal that it had to miss stands as `None`.
pub fn goals_reached<I: Instance>(rules: &Rules<I>, aim: &Aim, now: Moment<I>) -> Vec<Option<Goal>> {
    match aim {
        _ if !is_aim_reached(rules, aim, now) => Vec::new(),
        Aim::Goal(goal) => vec![Some(*goal)],
        Aim::Not(_) => vec![None],
        Aim::Both(aims) => aims.iter().flat_map(|aim| goals_reached(rules, aim, now)).collect(),
        Aim::Either(aims) => {
            goals_reached(rules, &aims[usize::from(!is_aim_reached(rules, &aims[0], now))], now)
        }
    }
}

#[inline(never)]
fn is_goal_reached<I: Instance>(rules: &Rules<I>, goal: Goal, Moment { position, last }: Moment<I>) -> bool {
    let is = |finish| rules.is_reached(position, finish);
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
        Goal::Capture => last.is_some_and(|(before, made)| rules.captures(before, made)),
        Goal::EnPassant => last.is_some_and(|(_, made)| made.is_en_passant()),
        Goal::Castling => last.is_some_and(|(_, made)| made.is_castling()),
        Goal::Target(target) => {
            let target = rules.variant().geometry.square(target);
            target.is_some() && last.is_some_and(|(before, made)| rules.resting_place(before, made) == target)
        }
        Goal::AnyMove => last.is_some(),
        // A task here names no position to reach. Proof games have their own search.
        Goal::ProofGame | Goal::AToB => false,
    }
}

/// Whether the side to move can reach `aim` with one move.
#[inline(always)]
pub fn can_reach<I: Instance>(rules: &Rules<I>, aim: &Aim, position: &Position<I>) -> bool {
    match aim {
        Aim::Goal(Goal::Mate) => rules.can_reach(position, Finish::Mate),
        Aim::Goal(Goal::Stalemate) => rules.can_reach(position, Finish::Stalemate),
        _ => visit_aim(rules, aim, position, &mut |_| Break(())).is_break(),
    }
}

/// The moves that reach `aim`, sorted. They are legal, but for a mutual mate's own check.
pub fn reaching_moves<I: Instance>(rules: &Rules<I>, aim: &Aim, position: &Position<I>) -> Vec<Move> {
    let mut moves = Vec::new();
    let _ = visit_aim(rules, aim, position, &mut |made| {
        moves.push(made);
        Continue(())
    });
    moves.sort_unstable();
    moves.dedup();
    moves
}

type Visit<'a> = &'a mut dyn FnMut(Move) -> ControlFlow<()>;

#[inline(never)]
fn visit_aim<I: Instance>(
    rules: &Rules<I>,
    aim: &Aim,
    position: &Position<I>,
    visit: Visit,
) -> ControlFlow<()> {
    let reaches =
        |aim, made| is_aim_reached(rules, aim, Moment::after(position, made, &rules.play(position, made)));
    match aim {
        Aim::Goal(goal) => visit_goal(rules, *goal, position, visit),
        Aim::Not(_) => {
            legal_moves(rules, position).into_iter().filter(|&made| reaches(aim, made)).try_for_each(visit)
        }
        Aim::Both(aims) => {
            let mut test = |made| if reaches(&aims[1], made) { visit(made) } else { Continue(()) };
            visit_aim(rules, &aims[0], position, &mut test)
        }
        Aim::Either(aims) => aims.iter().try_for_each(|aim| visit_aim(rules, aim, position, visit)),
    }
}

fn visit_goal<I: Instance>(
    rules: &Rules<I>,
    goal: Goal,
    position: &Position<I>,
    visit: Visit,
) -> ControlFlow<()> {
    let reaches =
        |made| is_goal_reached(rules, goal, Moment::after(position, made, &rules.play(position, made)));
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
        Goal::DoubleMate | Goal::CounterMate => {
            // A move that mates both sides is compared with the legal ones.
            let mut moves = moves_ignoring_check(rules, position);
            moves.retain(|&made| reaches(made) || rules.allows(&rules.play(position, made)));
            rules.select(position, &mut moves);
            moves
        }
        _ => legal_moves(rules, position),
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

/// Neither side could escape from check, even by moving first. Taking the king may be an escape.
fn are_both_mated<I: Instance>(rules: &Rules<I>, position: &Position<I>) -> bool {
    let sides = [*position, position.passed()];
    let is_stuck = |position: &Position<I>| {
        let side = position.turn();
        // To take a neutral king is to take one's own.
        let escapes = |after: Position<I>| {
            rules.allows(&after) && after.royal(side).len() >= position.royal(side).len()
        };
        !moves_ignoring_check(rules, position).into_iter().any(|made| escapes(rules.play(position, made)))
    };
    sides.iter().all(|position| rules.in_check(position, position.turn())) && sides.iter().all(is_stuck)
}

fn moves_ignoring_check<I: Instance>(rules: &Rules<I>, position: &Position<I>) -> Vec<Move> {
    let mut moves = Vec::new();
    rules.candidates(position, &mut moves);
    moves
}

fn legal_moves<I: Instance>(rules: &Rules<I>, position: &Position<I>) -> Vec<Move> {
    let mut moves = Vec::with_capacity(64);
    rules.moves(position, &mut moves);
    moves
}
