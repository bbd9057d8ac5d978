//! Whether a move reaches a goal, and which moves do.

use std::ops::ControlFlow::{self, Break, Continue};

use mab_board::SquareSet;
use mab_model::{Aim, Finish, Goal, Side, Square};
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
        Aim::Armed { mover } => {
            let (position, variant) = (now.position, rules.variant());
            let side = if *mover { !position.turn() } else { position.turn() };
            rules.units_of(position, |kind| !variant.piece(kind).royal).meets(position.side(side))
        }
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
        Aim::Not(_) | Aim::Armed { .. } => vec![None],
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
        Goal::AutoStalemate => {
            !rules.in_check(position, position.turn())
                && rules.is_reached(&position.passed(), Finish::Stalemate)
        }
        Goal::AutoMate => rules.in_check(position, !position.turn()) && is_mated(rules, &position.passed()),
        Goal::Check => rules.in_check(position, position.turn()),
        _ => last.is_some_and(|(before, made)| is_deed_done(rules, goal, before, made, position)),
    }
}

/// Whether `made` reached a goal that the position after it does not show.
fn is_deed_done<I: Instance>(
    rules: &Rules<I>,
    goal: Goal,
    before: &Position<I>,
    made: Move,
    after: &Position<I>,
) -> bool {
    let (board, side) = (&rules.variant().geometry, before.turn());
    let mover = || rules.resting_place(before, made);
    let reborn = || rules.rebirths(before, made).into_iter().flatten().next();
    let origin = |square| after.attributes(square).origin();
    let is_home = |square| origin(square) == Some(square);
    let has_exchanged = |square, side: Side| {
        let partner = origin(square).filter(|&home| home != square && after.side(side).contains(home));
        partner.and_then(origin) == Some(square)
    };
    match goal {
        Goal::Capture => rules.captures(before, made),
        Goal::WinAPiece => rules.wins_a_piece(before, made),
        Goal::EnPassant => made.is_en_passant(),
        Goal::Castling => rules.castles(made),
        Goal::Target(target) => mover().is_some_and(|square| board.coordinates(square) == target),
        Goal::Chess81 => mover().is_some_and(|square| board.rank_for(side, square) == board.ranks()),
        Goal::Kiss(home) => mover().is_some_and(|kisser| {
            let company = |square| rules.neighbours(square) & after.occupied();
            let is_wanted = |square: Square| origin(square).is_some_and(|it| board.coordinates(it) == home);
            company(kisser).into_iter().any(|square| is_wanted(square) && !company(square).has_several())
        }),
        Goal::Circuit => mover().is_some_and(is_home),
        Goal::CircuitByRebirth => reborn().is_some_and(is_home),
        Goal::Exchange => mover().is_some_and(|square| has_exchanged(square, side)),
        Goal::ExchangeByRebirth => reborn().is_some_and(|square| has_exchanged(square, !side)),
        // A task here names no position to reach. Proof games have their own search.
        _ => goal == Goal::AnyMove,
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

/// The moves that reach `aim`, sorted. They are legal, but for a check that the goal asks for.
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
        Aim::Not(_) | Aim::Armed { .. } => {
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
        Goal::AutoMate if rules.ending(position).is_some() => Vec::new(),
        Goal::DoubleMate | Goal::CounterMate | Goal::AutoMate => {
            // A move that mates its own side is compared with the legal ones.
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

/// Neither side could escape from check, even by moving first.
fn are_both_mated<I: Instance>(rules: &Rules<I>, position: &Position<I>) -> bool {
    let sides = [*position, position.passed()];
    sides.iter().all(|position| rules.in_check(position, position.turn()))
        && sides.iter().all(|position| is_mated(rules, position))
}

/// Whether the side to move, which is in check, is mated. Taking the other king may be a way out.
fn is_mated<I: Instance>(rules: &Rules<I>, position: &Position<I>) -> bool {
    let side = position.turn();
    let kings = position.royal(side);
    let escapes = |made: Move| {
        let after = rules.play(position, made);
        // To take a neutral king is to take one's own.
        let is_suicide = kings.contains(made.to()) && after.royal(side).len() < kings.len();
        rules.allows(&after) && !is_suicide
    };
    let is_stuck = || !moves_ignoring_check(rules, position).into_iter().any(escapes);
    rules.is_reached_if(position, Finish::Mate, &|goal| goal == Finish::Mate && is_stuck())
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
