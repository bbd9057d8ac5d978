//! The tree of play that every stipulation comes down to.

use crate::{Goal, Side};

/// What a move must bring about: a goal, or several in a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Aim {
    Goal(Goal),
    /// The side that has moved, or else the other, has more than kings.
    Armed {
        mover: bool,
    },
    Not(Box<Aim>),
    Both(Box<[Aim; 2]>),
    Either(Box<[Aim; 2]>),
}

/// What the sides must be able to do from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Nothing more: the last move has done it.
    Aim(Aim),
    /// Some moves.
    Branch(Box<Branch>),
    /// `!`
    Not(Box<Plan>),
    /// `&`
    Both(Box<[Plan; 2]>),
    /// `|`
    Either(Box<[Plan; 2]>),
    /// `-`: the side to move passes, which it cannot in check.
    Pass(Box<Plan>),
    /// `/`: the moves are no part of the solution.
    Hidden(Box<Plan>),
}

/// What the side that begins a branch wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// `ad`: to come to an end against any defence.
    Attack,
    /// `da`: to avoid one. The branch is solved if it has a move, and no move does.
    Defence,
    /// `hh` and `s`: to come to one with the other side's help.
    Help,
}

/// When the defender, or the second side of help play, moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The sides take turns.
    Always,
    /// A parry series.
    InCheck,
    /// A series, in which only the last move may check.
    Never,
}

/// What follows each move of one side in a branch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    /// The branch ends if the move reaches this.
    pub aim: Option<Aim>,
    /// It may end if this can follow.
    pub end: Option<Plan>,
    /// It must end if this can follow.
    pub forced: Option<Plan>,
    /// It goes on only if this holds. For the turn before its first move, that is also at its start.
    pub demand: Option<Plan>,
}

/// Moves in which the sides keep their roles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// What the side that begins wants.
    pub stance: Stance,
    /// When the other side moves.
    pub reply: Reply,
    /// The most half-moves, counting those that a series leaves out.
    pub plies: u16,
    /// The fewest, counted in the same way.
    pub least: u16,
    /// The attacker's and the defender's; in help play, the first side's and the second's.
    pub turns: [Turn; 2],
}

impl Aim {
    /// The goals that it names.
    pub fn goals(&self) -> Vec<Goal> {
        match self {
            Aim::Goal(goal) => vec![*goal],
            Aim::Armed { .. } => Vec::new(),
            Aim::Not(aim) => aim.goals(),
            Aim::Both(aims) | Aim::Either(aims) => aims.iter().flat_map(Aim::goals).collect(),
        }
    }
}

impl Plan {
    /// The goals that it names.
    pub fn goals(&self) -> Vec<Goal> {
        match self {
            Plan::Aim(aim) => aim.goals(),
            Plan::Not(plan) | Plan::Pass(plan) | Plan::Hidden(plan) => plan.goals(),
            Plan::Both(plans) | Plan::Either(plans) => plans.iter().flat_map(Plan::goals).collect(),
            Plan::Branch(branch) => branch.turns.iter().flat_map(Turn::goals).collect(),
        }
    }

    /// Whether the side that is to move leaves the first move to the other.
    pub fn passes_first(&self) -> bool {
        match self {
            Plan::Aim(_) | Plan::Branch(_) => false,
            Plan::Pass(plan) => !plan.passes_first(),
            Plan::Not(plan) | Plan::Hidden(plan) => plan.passes_first(),
            Plan::Both(plans) | Plan::Either(plans) => plans[0].passes_first(),
        }
    }

    /// The side that a condition binds if it names none, with `side` to move: the defender of the
    /// first branch, or the helper who does not make its last move.
    pub fn defender(&self, side: Side) -> Side {
        match self {
            Plan::Aim(_) => side,
            Plan::Branch(branch) => match branch.stance {
                Stance::Defence => side,
                Stance::Help if branch.plies.is_multiple_of(2) => side,
                Stance::Help | Stance::Attack => !side,
            },
            Plan::Pass(plan) => plan.defender(!side),
            Plan::Not(plan) | Plan::Hidden(plan) => plan.defender(side),
            Plan::Both(plans) | Plan::Either(plans) => plans[0].defender(side),
        }
    }

    /// What is left of it once the key is made, if it starts with an attack.
    pub fn after_key(&self) -> Option<Plan> {
        let rest = match self {
            Plan::Pass(plan) => plan.after_key()?,
            Plan::Branch(branch) if branch.stance == Stance::Attack => Branch {
                stance: Stance::Defence,
                plies: branch.plies.saturating_sub(1),
                least: branch.least.saturating_sub(1),
                ..(**branch).clone()
            }
            .into(),
            _ => return None,
        };
        Some(Plan::Pass(rest.into()))
    }
}

impl From<Branch> for Plan {
    fn from(branch: Branch) -> Self {
        Plan::Branch(branch.into())
    }
}

impl Turn {
    fn goals(&self) -> Vec<Goal> {
        let plans = [&self.end, &self.forced, &self.demand].into_iter().flatten();
        self.aim.iter().flat_map(Aim::goals).chain(plans.flat_map(Plan::goals)).collect()
    }
}
