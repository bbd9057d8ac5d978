//! The root of a stipulation: the parts that start from the diagram, each with its set play.

use mab_model::{Finding, Phase, Side};
use mab_rules::{Instance, Position};

use crate::goal::Moment;
use crate::help::Purpose;
use crate::node::Node;
use crate::search::{Halt, Search};
use crate::trail::{Layout, Trail};

/// Who is to move in the diagram, and how many half-moves are left out before.
#[derive(Clone, Copy)]
pub struct Start {
    pub side: Side,
    pub skipped: u16,
    /// See [`Plan::defender`](mab_model::Plan::defender).
    pub defender: Side,
}

impl Start {
    fn passed(self) -> Self {
        Self { side: !self.side, skipped: self.skipped + 1, ..self }
    }
}

impl<I: Instance> Search<'_, I> {
    /// Shows all that `node` asks for. A limit on solutions ends one phase, and not the others.
    pub fn show_phases(&mut self, node: &Node, start: Start) -> Result<(), Halt> {
        match node {
            Node::Pass(node) => self.show_phases(node, start.passed()),
            Node::Not(node) | Node::Hidden(node) => self.show_phases(node, start),
            Node::Both(nodes) if self.holds_in_diagram(node, start)? => {
                nodes.iter().try_for_each(|node| self.show_phases(node, start))
            }
            Node::Either(nodes) => {
                let is_first = self.holds_in_diagram(&nodes[0], start)?;
                self.show_phases(&nodes[usize::from(!is_first)], start)
            }
            Node::Battle(_) | Node::Help(_) => {
                let is_post_key = matches!(node, Node::Battle(battle) if battle.defence_begins);
                if self.task.options.set_play && !is_post_key {
                    self.show_phase(node, start.passed(), true)?;
                }
                self.show_phase(node, start, false)
            }
            Node::Both(_) | Node::Aim(_) | Node::OneMove(_) => {
                self.begin(node, start, false);
                Ok(())
            }
        }
    }

    /// Unlike a pass in the course of play, one at the start keeps a right to take en passant.
    fn holds_in_diagram(&mut self, node: &Node, start: Start) -> Result<bool, Halt> {
        Ok(match node {
            Node::Pass(node) => self.holds_in_diagram(node, start.passed())?,
            Node::Not(node) => !self.holds_in_diagram(node, start)?,
            Node::Both(nodes) => {
                self.holds_in_diagram(&nodes[1], start)? && self.holds_in_diagram(&nodes[0], start)?
            }
            Node::Either(nodes) => {
                self.holds_in_diagram(&nodes[0], start)? || self.holds_in_diagram(&nodes[1], start)?
            }
            _ => {
                let position = self.diagram(start);
                !self.rules.is_en_prise(&position) && self.holds(node, Moment::at(&position))?
            }
        })
    }

    fn show_phase(&mut self, node: &Node, start: Start, set_play: bool) -> Result<(), Halt> {
        let Some(position) = &self.begin(node, start, set_play) else { return Ok(()) };
        let shown = match node {
            Node::Battle(battle) => self.with_helpers(&|search| {
                match set_play {
                    true => search.show_set_play(battle, position)?,
                    false if battle.defence_begins => search.show_post_key_play(battle, position)?,
                    false => search.show_keys(battle, position)?,
                }
                Ok(true)
            }),
            Node::Help(help) if !self.show_obligations(&help.turn_before(position).obligation, position) => {
                let share = if set_play { self.progress.between(0.0, 0.0) } else { self.progress };
                self.search_help(help, Moment::at(position), Purpose::Show, Some(share))
            }
            _ => Ok(false),
        };
        if let Err(Halt::SolutionLimit) = shown {
            self.has_reached_limit = true;
            return Ok(());
        }
        shown.map(drop)
    }

    fn diagram(&self, start: Start) -> Position<I> {
        self.rules.position(self.task.setup, start.side).defended_by(start.defender)
    }

    /// Opens a phase, and gives its position if that can be played from.
    fn begin(&mut self, node: &Node, start: Start, set_play: bool) -> Option<Position<I>> {
        let is_tree = matches!(node, Node::Battle(battle) if !battle.is_parry);
        self.trail =
            Trail::new(if is_tree { Layout::Tree } else { Layout::Lines }, start.side, start.skipped);
        self.solutions = 0;
        self.moves.clear();
        (self.report)(Finding::Phase(Phase { set_play, first: start.side }));
        let position = self.diagram(start);
        if self.rules.is_en_prise(&position) {
            (self.report)(Finding::KingEnPrise);
            return None;
        }
        Some(position)
    }
}
