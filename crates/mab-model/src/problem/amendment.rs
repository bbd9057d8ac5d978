//! The options that change what is asked. Each gives nothing where it does not apply.

use crate::problem::formula::in_one;
use crate::{Aim, Branch, Goal, Plan, Side, Stance, Turn};

impl Plan {
    /// `Quodlibet`: the attacker may also reach the defender's goal himself.
    pub fn quodlibet(&self) -> Option<Plan> {
        let Plan::Branch(branch) = self else { return None };
        let (mut branch, goals) = (branch.clone(), self.achievers(Side::White));
        let &(goal, _) = goals.iter().rfind(|(_, side)| *side == Some(Side::Black))?;
        let [attack, defence] = &mut branch.turns;
        let own = defence.aim.clone().unwrap_or(Aim::Goal(goal));
        attack.aim = Some(attack.aim.take().into_iter().fold(own, |own, aim| Aim::Either([aim, own].into())));
        // In reflex play, what he is obliged to do now solves.
        defence.demand.take_if(|demand| *demand == Plan::Not(in_one(goal).into()));
        (branch.stance == Stance::Attack).then_some(Plan::Branch(branch))
    }

    /// `GoalIsEnd`: play fails if the wrong side reaches the goal.
    pub fn goal_is_end(&self) -> Option<Plan> {
        let goals = self.achievers(Side::White);
        let &(goal, side) = goals.first().filter(|first| goals.iter().all(|other| other == *first))?;
        let (winner, reached) = (side?, Aim::Both([Aim::Goal(Goal::AnyMove), Aim::Goal(goal)].into()));
        Some(self.demanding(&|mover, _| (mover != winner).then(|| Aim::Not(reached.clone().into()))))
    }

    /// `KeepMatingPiece`: play fails once the side that is to reach the goal has only kings.
    pub fn keep_mating_piece(&self) -> Option<Plan> {
        let goals = self.achievers(Side::White);
        let winner = goals.first().filter(|first| goals.iter().all(|other| other.1 == first.1))?.1?;
        Some(self.demanding(&|mover, stance| {
            let armed = Aim::Armed { mover: mover == winner };
            // Unlike help play, a battle may begin without.
            let is_start = Aim::Not(Aim::Goal(Goal::AnyMove).into());
            Some(if stance == Stance::Help { armed } else { Aim::Either([armed, is_start].into()) })
        }))
    }

    /// Its goals, with `side` to move, and who is to reach each. Nobody, if it is to be missed.
    fn achievers(&self, side: Side) -> Vec<(Goal, Option<Side>)> {
        match self {
            // A bare aim is a demand on a move, and ends nothing.
            Plan::Aim(_) => Vec::new(),
            Plan::Not(plan) | Plan::Hidden(plan) => plan.achievers(side),
            Plan::Pass(plan) => plan.achievers(!side),
            Plan::Both(plans) | Plan::Either(plans) => {
                plans.iter().flat_map(|plan| plan.achievers(side)).collect()
            }
            Plan::Branch(branch) => {
                let mut goals = Vec::new();
                for (turn, mover) in branch.turns.iter().zip(branch.movers(side)) {
                    let plans = [&turn.end, &turn.forced, &turn.demand].into_iter().flatten();
                    goals.extend(turn.aim.iter().flat_map(|aim| aim.achievers(mover)));
                    goals.extend(plans.flat_map(|plan| plan.achievers(!mover)));
                }
                goals
            }
        }
    }

    fn demanding(&self, demand: Demand) -> Plan {
        let mut plan = self.clone();
        plan.add_demands(Side::White, true, demand);
        plan
    }

    fn add_demands(&mut self, side: Side, is_root: bool, demand: Demand) {
        match self {
            Plan::Aim(_) => {}
            Plan::Not(plan) | Plan::Hidden(plan) => plan.add_demands(side, is_root, demand),
            Plan::Pass(plan) => plan.add_demands(!side, is_root, demand),
            Plan::Both(plans) | Plan::Either(plans) => {
                plans.iter_mut().for_each(|plan| plan.add_demands(side, is_root, demand));
            }
            Plan::Branch(branch) => {
                let (movers, stance, plies) = (branch.movers(side), branch.stance, branch.plies);
                for (Turn { end, forced, demand: old, .. }, mover) in branch.turns.iter_mut().zip(movers) {
                    let goes_on = is_root || plies > 1 || end.is_some() || forced.is_some();
                    end.iter_mut().chain(forced).for_each(|plan| plan.add_demands(!mover, false, demand));
                    let Some(new) = demand(mover, stance).filter(|_| goes_on) else { continue };
                    // In a battle, an end is looked at before the demand.
                    if stance != Stance::Help {
                        let unmet = Plan::Not(Plan::Aim(Aim::Not(new.clone().into())).into());
                        *end = end.take().map(|end| Plan::Both([end, unmet].into()));
                    }
                    let both = |new, old| Plan::Both([old, new].into());
                    *old = Some(old.take().into_iter().fold(Plan::Aim(new), both));
                }
            }
        }
    }
}

/// What a move by this side, in this kind of branch, must bring about for play to go on.
type Demand<'a> = &'a dyn Fn(Side, Stance) -> Option<Aim>;

impl Branch {
    /// Whose its turns are, with `side` to move.
    fn movers(&self, side: Side) -> [Side; 2] {
        if self.stance == Stance::Defence { [!side, side] } else { [side, !side] }
    }
}

impl Aim {
    fn achievers(&self, mover: Side) -> Vec<(Goal, Option<Side>)> {
        match self {
            Aim::Both(aims) | Aim::Either(aims) => aims.iter().flat_map(|aim| aim.achievers(mover)).collect(),
            Aim::Goal(goal) => vec![(*goal, Some(mover))],
            _ => self.goals().into_iter().map(|goal| (goal, None)).collect(),
        }
    }
}
