//! A plan made ready for the search: each branch knows its sides, and what the bound may assume.

mod compile;
mod verdict;

use mab_model::{Aim, Finish, Reply, Side};

use crate::bound::Moves;

/// See [`mab_model::Plan`].
#[derive(Clone)]
pub enum Node {
    Aim(Aim),
    /// The side to move reaches the aim with one move.
    OneMove(Aim),
    Battle(Box<Battle>),
    Help(Box<Help>),
    Not(Box<Node>),
    Both(Box<[Node; 2]>),
    Either(Box<[Node; 2]>),
    Pass(Box<Node>),
    Hidden(Box<Node>),
}

/// See [`mab_model::Turn`].
#[derive(Clone)]
pub struct Turn {
    pub aim: Option<Aim>,
    pub end: Option<Node>,
    pub forced: Option<Node>,
    pub demand: Option<Node>,
    /// The demand of reflex play: the next side to move must be unable to reach this. As it asks
    /// nothing of the last move, the hash table may answer first.
    pub obligation: Option<Aim>,
}

/// The attacking moves that are left.
#[derive(Clone, Copy)]
pub struct Span {
    pub most: u16,
    /// Those that must still be made before play can end.
    pub least: u16,
    /// See [`NonTrivial::spare`](mab_model::NonTrivial::spare). It is part of every question.
    pub spare: u16,
}

impl Span {
    #[inline(always)]
    pub fn after_attack(self) -> Self {
        Self { most: self.most - 1, least: self.least.saturating_sub(1), ..self }
    }

    #[inline(always)]
    pub fn within(self, most: u16) -> Self {
        Self { most, ..self }
    }

    #[inline(always)]
    pub fn may_end(self) -> bool {
        self.least == 0
    }
}

#[derive(Clone)]
pub struct Battle {
    /// Tells its entries in the hash table from those of other branches.
    pub id: u16,
    pub plies: u16,
    pub span: Span,
    pub defence_begins: bool,
    /// Whether the last attack still has to be answered, as in self play.
    pub defence_closes: bool,
    /// Whether the defender moves only when he is in check.
    pub is_parry: bool,
    pub attack: Turn,
    pub defence: Turn,
    /// Whether the last attack wins by reaching its aim, or not at all.
    pub is_direct: bool,
    /// Its goal, if it is no more than a direct mate or stalemate, which is worth a path of its own.
    pub finish: Option<Finish>,
    /// Whether an attack can be won or lost before any defence, other than by its aim.
    pub has_verdicts: bool,
    /// Whether the last attack wins only if every defence mates.
    pub forces_mate: bool,
    /// If the bound applies, the moves from the last attack on.
    pub tail: Option<Moves>,
}

#[derive(Clone)]
pub struct Help {
    pub first: Side,
    pub reply: Reply,
    pub plies: u16,
    pub least: u16,
    /// Without the aims and ends that cannot stop play early.
    pub turns: [Turn; 2],
    pub closes: Vec<Close>,
}

/// One way for help play to end.
#[derive(Clone)]
pub struct Close {
    pub id: u16,
    /// Whose move is the last of the branch.
    pub turn: usize,
    /// Whether `node` makes that move, or follows it.
    pub makes_last_move: bool,
    pub node: Node,
    /// If the bound applies, the moves of `node`.
    pub tail: Option<Moves>,
}

/// Who is mated or stalemated in every solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hunt {
    pub quarry: Side,
    pub finish: Finish,
}

/// A whole stipulation.
pub struct Script {
    pub root: Node,
    /// What the bound is for, if any branch can use one.
    pub hunt: Option<Hunt>,
    /// The most attacking moves of any branch.
    pub most_attacks: u16,
}

impl Node {
    /// Whether it is long enough to have move numbers of its own, after other play.
    pub fn starts_afresh(&self) -> bool {
        match self {
            Node::Aim(_) | Node::OneMove(_) => false,
            Node::Battle(battle) => battle.plies > 2,
            Node::Help(help) => help.plies > 2,
            Node::Not(node) | Node::Pass(node) | Node::Hidden(node) => node.starts_afresh(),
            Node::Both(nodes) | Node::Either(nodes) => nodes.iter().all(Node::starts_afresh),
        }
    }

    /// Whether it says that every move mates.
    #[inline(always)]
    pub fn is_forced_mate(&self) -> bool {
        matches!(self, Node::Battle(battle) if battle.defence_begins && battle.plies == 1 && battle.forces_mate)
    }

    /// Whether it says that every move ends the game.
    fn is_last_resort(&self) -> bool {
        matches!(self, Node::Battle(battle) if battle.defence_begins && battle.plies == 1 && !battle.is_parry
            && !battle.has_verdicts && battle.defence.end.is_none() && battle.defence.aim.as_ref().is_some_and(ends_game))
    }
}

fn ends_game(aim: &Aim) -> bool {
    match aim {
        Aim::Goal(goal) => goal.ends_game(),
        Aim::Not(_) | Aim::Armed { .. } => false,
        Aim::Both(aims) => aims.iter().any(ends_game),
        Aim::Either(aims) => aims.iter().all(ends_game),
    }
}

/// The moves that each side has in so many plies.
#[inline(always)]
pub fn moves_in(plies: u16, reply: Reply, quarry_begins: bool) -> Moves {
    let (first, second) = (plies.div_ceil(2), if reply == Reply::Never { 0 } else { plies / 2 });
    if quarry_begins {
        Moves { hunter: second, quarry: first }
    } else {
        Moves { hunter: first, quarry: second }
    }
}
