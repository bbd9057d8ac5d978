//! From a plan to its nodes: what each branch is, and how all its solutions end.

use mab_model::{Aim, Branch, Finish, Goal, Plan, Reply, Side, Stance};

use super::{Battle, Close, Help, Hunt, Node, Script, Span, Turn, ends_game, moves_in};
use crate::bound::Moves;

impl Script {
    /// `plan`, with `side` to move. Each battle starts with `spare` for its [`Span`].
    pub fn new(plan: &Plan, side: Side, spare: u16) -> Self {
        let mut compiler = Compiler { hunt: None, most_attacks: 0, ids: 0, spare };
        let root = compiler.node(plan, side, true);
        Self { root, hunt: compiler.hunt, most_attacks: compiler.most_attacks }
    }
}

struct Compiler {
    hunt: Option<Hunt>,
    most_attacks: u16,
    ids: u16,
    spare: u16,
}

impl Compiler {
    /// At the root even one move is a branch, as it has keys and set play.
    fn node(&mut self, plan: &Plan, side: Side, is_root: bool) -> Node {
        let mut pair =
            |plans: &[Plan; 2]| Box::new(plans.each_ref().map(|plan| self.node(plan, side, is_root)));
        match plan {
            Plan::Aim(aim) => Node::Aim(aim.clone()),
            Plan::Both(plans) => Node::Both(pair(plans)),
            Plan::Either(plans) => Node::Either(pair(plans)),
            Plan::Not(plan) => Node::Not(self.node(plan, side, is_root).into()),
            Plan::Hidden(plan) => Node::Hidden(self.node(plan, side, is_root).into()),
            Plan::Pass(plan) => Node::Pass(self.node(plan, !side, is_root).into()),
            Plan::Branch(branch) => match (one_move(branch).filter(|_| !is_root), branch.stance) {
                (Some(aim), _) => Node::OneMove(aim.clone()),
                (None, Stance::Help) => Node::Help(self.help(branch, side).into()),
                (None, _) => Node::Battle(self.battle(branch, side).into()),
            },
        }
    }

    fn turn(&mut self, turn: &mab_model::Turn, mover: Side) -> Turn {
        let [end, forced, demand] = [&turn.end, &turn.forced, &turn.demand]
            .map(|plan| plan.as_ref().map(|plan| self.node(plan, !mover, false)));
        let obligation = match &demand {
            Some(Node::Not(node)) => match &**node {
                Node::OneMove(aim) => Some(aim.clone()),
                _ => None,
            },
            _ => None,
        };
        Turn {
            aim: turn.aim.clone(),
            end,
            forced,
            demand: demand.filter(|_| obligation.is_none()),
            obligation,
        }
    }

    fn battle(&mut self, branch: &Branch, side: Side) -> Battle {
        let defence_begins = branch.stance == Stance::Defence;
        let attacker = if defence_begins { !side } else { side };
        // Lengths are counted from the attack, even if that has been made.
        let [plies, least] = [branch.plies, branch.least].map(|plies| plies + u16::from(defence_begins));
        let span = Span { most: plies.div_ceil(2), least: least.min(plies - 1) / 2 + 1, spare: self.spare };
        self.most_attacks = self.most_attacks.max(span.most);
        let (attack, defence) =
            (self.turn(&branch.turns[0], attacker), self.turn(&branch.turns[1], !attacker));
        let (defence_closes, has_ends) = (plies % 2 == 0, attack.end.is_some() || attack.forced.is_some());
        // A defender who may go anywhere is nearly always able to help the hunter.
        let hunt = ends(branch, attacker).filter(|(hunt, _)| hunt.quarry == attacker && span.most > 1);
        let own = Moves { hunter: defence_closes.into(), quarry: 1 };
        let is_direct = !defence_closes && !has_ends && defence.obligation.is_none();
        let finish = match attack.aim {
            _ if !is_direct || branch.turns[1] != mab_model::Turn::default() => None,
            Some(Aim::Goal(Goal::Mate)) => Some(Finish::Mate),
            Some(Aim::Goal(Goal::Stalemate)) => Some(Finish::Stalemate),
            _ => None,
        };
        let has_verdicts = has_ends || attack.demand.is_some() || attack.obligation.is_some();
        let is_parry = branch.reply == Reply::InCheck;
        let has_other_wins = has_ends || is_parry || defence.end.is_some();
        Battle {
            forces_mate: defence_closes && !has_other_wins && defence.aim == Some(Aim::Goal(Goal::Mate)),
            id: self.id(),
            plies: branch.plies,
            span: if defence_begins { span.after_attack() } else { span },
            defence_begins,
            defence_closes,
            is_parry,
            is_direct,
            finish,
            has_verdicts,
            tail: self.bounded(hunt).map(|tail| tail + own),
            attack,
            defence,
        }
    }

    fn help(&mut self, branch: &Branch, first: Side) -> Help {
        let mut closes = Vec::new();
        let mut turns = [(0, first), (1, !first)].map(|(index, mover)| {
            let given = &branch.turns[index];
            let turn = self.turn(given, mover);
            let mut close = |node, makes_last_move, outlook| {
                let tail = self.bounded(outlook);
                closes.push(Close { id: self.id(), turn: index, makes_last_move, node, tail });
            };
            if let Some(aim) = &turn.aim {
                let outlook = hunt(aim, !mover).map(|hunt| (hunt, Moves { hunter: 1, quarry: 0 }));
                close(Node::OneMove(aim.clone()), true, outlook);
            }
            for (node, plan) in [(&turn.end, &given.end), (&turn.forced, &given.forced)] {
                if let (Some(node), Some(plan)) = (node, plan) {
                    close(node.clone(), false, outlook(plan, !mover));
                }
            }
            turn
        });
        for turn in &mut turns {
            turn.end = None;
            // The end of the game stops play by itself, and a series may go on after a stalemate.
            turn.aim.take_if(|aim| ends_game(aim));
            if branch.reply == Reply::Always && closes.len() == 1 {
                turn.forced.take_if(|node| node.is_last_resort());
            }
        }
        Help {
            first,
            reply: branch.reply,
            plies: branch.plies,
            least: branch.least.min(branch.plies),
            turns,
            closes,
        }
    }

    fn id(&mut self) -> u16 {
        self.ids += 1;
        self.ids
    }

    /// The moves of an outlook that the bound serves. The first to ask decides what it is for.
    fn bounded(&mut self, outlook: Outlook) -> Option<Moves> {
        let (hunt, moves) = outlook?;
        (*self.hunt.get_or_insert(hunt) == hunt).then_some(moves)
    }
}

/// The aim of a branch that is no more than one move to reach it.
fn one_move(branch: &Branch) -> Option<&Aim> {
    let [first, second] = &branch.turns;
    let is_bare = first.end.is_none() && first.forced.is_none() && *second == mab_model::Turn::default();
    first.aim.as_ref().filter(|_| is_bare && branch.plies == 1 && branch.stance != Stance::Defence)
}

/// How some line of every solution ends, and the most moves that it takes.
type Outlook = Option<(Hunt, Moves)>;

fn hunt(aim: &Aim, quarry: Side) -> Option<Hunt> {
    match aim {
        Aim::Goal(Goal::Mate) => Some(Hunt { quarry, finish: Finish::Mate }),
        Aim::Goal(Goal::Stalemate | Goal::DoubleStalemate) => {
            Some(Hunt { quarry, finish: Finish::Stalemate })
        }
        Aim::Both(aims) => aims.iter().find_map(|aim| hunt(aim, quarry)),
        _ => None,
    }
}

fn outlook(plan: &Plan, side: Side) -> Outlook {
    match plan {
        Plan::Aim(_) | Plan::Not(_) => None,
        Plan::Hidden(plan) => outlook(plan, side),
        Plan::Pass(plan) => outlook(plan, !side),
        Plan::Both(plans) => plans.iter().find_map(|plan| outlook(plan, side)),
        Plan::Either(plans) => either(outlook(&plans[0], side), outlook(&plans[1], side)),
        Plan::Branch(branch) => {
            let (hunt, tail) = ends(branch, if branch.stance == Stance::Defence { !side } else { side })?;
            Some((hunt, tail + moves_in(branch.plies, branch.reply, side == hunt.quarry)))
        }
    }
}

/// What all ends of `branch` have in common. Its first turn is that of `first`.
fn ends(branch: &Branch, first: Side) -> Outlook {
    let ends = branch.turns.iter().zip([!first, first]).flat_map(|(turn, next)| {
        let aim = turn.aim.iter().map(move |aim| Some((hunt(aim, next)?, Moves { hunter: 0, quarry: 0 })));
        aim.chain(turn.end.iter().chain(&turn.forced).map(move |plan| outlook(plan, next)))
    });
    ends.reduce(either)?
}

fn either(one: Outlook, other: Outlook) -> Outlook {
    let ((hunt, one), (other_hunt, other)) = (one?, other?);
    let most = Moves { hunter: one.hunter.max(other.hunter), quarry: one.quarry.max(other.quarry) };
    (hunt == other_hunt).then_some((hunt, most))
}
