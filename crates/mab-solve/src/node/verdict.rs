//! Any part of a stipulation: whether it holds, and the play that shows it.

use mab_model::{Aim, Role};
use mab_rules::{Instance, Move, Position};

use crate::goal::{self, Moment};
use crate::help::Purpose;
use crate::node::Node;
use crate::search::{Halt, Search};

impl<I: Instance> Search<'_, I> {
    /// Whether there is an aim, and the last move reached it.
    #[inline(always)]
    pub fn is_reached(&self, aim: &Option<Aim>, now: Moment<I>) -> bool {
        match aim {
            Some(aim) => goal::is_reached(self.rules, aim, now),
            None => false,
        }
    }

    /// Whether there is an aim, and one move can reach it.
    #[inline(always)]
    pub fn can_reach(&self, aim: &Option<Aim>, position: &Position<I>) -> bool {
        match aim {
            Some(aim) => goal::can_reach(self.rules, aim, position),
            None => false,
        }
    }

    /// Whether there is an end, and it holds.
    #[inline(always)]
    pub fn leads_to(&mut self, end: &Option<Node>, now: Moment<I>) -> Result<bool, Halt> {
        match end {
            Some(end) => self.holds(end, now),
            None => Ok(false),
        }
    }

    /// Whether the demand holds, if there is one.
    #[inline(always)]
    pub fn meets(&mut self, demand: &Option<Node>, now: Moment<I>) -> Result<bool, Halt> {
        match demand {
            Some(demand) => self.test(demand, now),
            None => Ok(true),
        }
    }

    /// Whether what `node` asks can be done.
    #[inline(always)]
    pub fn holds(&mut self, node: &Node, now: Moment<I>) -> Result<bool, Halt> {
        match node {
            Node::OneMove(aim) => Ok(goal::can_reach(self.rules, aim, now.position)),
            _ => self.test(node, now),
        }
    }

    #[inline(never)]
    fn test(&mut self, node: &Node, now: Moment<I>) -> Result<bool, Halt> {
        let position = now.position;
        Ok(match node {
            Node::Aim(aim) => goal::is_reached(self.rules, aim, now),
            Node::OneMove(aim) => goal::can_reach(self.rules, aim, position),
            Node::Battle(battle) if battle.defence_begins => self.is_lost(battle, now, battle.span)?,
            Node::Battle(battle) => self.wins(battle, now, battle.span)?,
            Node::Help(help) => self.search_help(help, now, Purpose::Test, None)?,
            Node::Not(node) => !self.test(node, now)?,
            // The second is often the shorter, as in reciprocal play.
            Node::Both(nodes) => self.test(&nodes[1], now)? && self.test(&nodes[0], now)?,
            Node::Either(nodes) => self.test(&nodes[0], now)? || self.test(&nodes[1], now)?,
            Node::Hidden(node) => self.test(node, now)?,
            Node::Pass(node) => {
                !self.rules.in_check(position, position.turn())
                    && self.rules.ending(position).is_none()
                    && self.test(node, Moment::at(&position.passed()))?
            }
        })
    }

    /// Shows the play of an end that holds, after the trail.
    pub fn show_end(&mut self, end: &Node, now: Moment<I>) -> Result<(), Halt> {
        if !end.starts_afresh() {
            return self.show(end, now);
        }
        self.trail.end_introduction(true);
        self.show(end, now)?;
        self.trail.end_introduction(false);
        Ok(())
    }

    /// Shows the trail, whose last move reached `aim`.
    pub fn show_aim(&mut self, aim: &Aim, now: Moment<I>) -> Result<(), Halt> {
        self.conclude(&goal::goals_reached(self.rules, aim, now))
    }

    fn show(&mut self, node: &Node, now: Moment<I>) -> Result<(), Halt> {
        let position = now.position;
        match node {
            Node::Aim(aim) => self.show_aim(aim, now),
            Node::Not(_) | Node::Hidden(_) => self.conclude(&[None]),
            Node::OneMove(aim) => {
                for made in goal::reaching_moves(self.rules, aim, position) {
                    self.trail.push(position, made);
                    self.show_aim(aim, Moment::after(position, made, &self.rules.play(position, made)))?;
                    self.trail.pop();
                }
                Ok(())
            }
            Node::Battle(battle) => self.show_battle(battle, now),
            Node::Help(help) => self.search_help(help, now, Purpose::Show, None).map(drop),
            // What cannot be done has no play to show.
            Node::Both(nodes) => match &**nodes {
                [Node::Not(_), node] | [node, Node::Not(_)] => self.show(node, now),
                nodes => nodes.iter().try_for_each(|node| self.show(node, now)),
            },
            Node::Either(nodes) => {
                let is_first = self.test(&nodes[0], now)?;
                self.show(&nodes[usize::from(!is_first)], now)
            }
            Node::Pass(node) => self.show(node, Moment::at(&position.passed())),
        }
    }

    /// In reflex play, shows the moves that reach a goal against their side's will, if any do.
    pub fn show_obligations(&mut self, obligation: &Option<Aim>, position: &Position<I>) -> bool {
        let Some(aim) = obligation else { return false };
        let moves = goal::reaching_moves(self.rules, aim, position);
        for &made in &moves {
            self.show_alone(position, made, Role::Obligation, obligation);
        }
        !moves.is_empty()
    }

    /// Shows a move that belongs to no solution, with the goal of `aim` if it reaches that.
    pub fn show_alone(&mut self, position: &Position<I>, made: Move, role: Role, aim: &Option<Aim>) {
        self.push_shown(position, made, role, aim);
        self.trail.pop();
    }

    /// As [`show_alone`](Self::show_alone), but it stays on the trail.
    pub fn push_shown(&mut self, position: &Position<I>, made: Move, role: Role, aim: &Option<Aim>) {
        let after = self.rules.play(position, made);
        let now = Moment::after(position, made, &after);
        let goals = aim.as_ref().map(|aim| goal::goals_reached(self.rules, aim, now));
        self.trail.push_as(position, made, role);
        self.show_trail(&goals.unwrap_or_default());
    }
}
