//! The moves from the diagram to the position in hand, and how they become findings.

use mab_model::{Finding, Goal, Line, Mark, Role, Side, TreeMove};
use mab_rules::{Instance, Move, Position};

use crate::search::{Halt, Search};

/// How a phase is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Each move once, below the one before it.
    Tree,
    /// Each solution from its first move to its last.
    Lines,
}

#[derive(Clone)]
struct Step<I: Instance> {
    position: Position<I>,
    made: Move,
    /// Without one, it defends or continues, whichever the move before it did not.
    role: Option<Role>,
    mark: Option<Mark>,
    /// Whether the move numbers start again after it.
    ends_introduction: bool,
}

impl<I: Instance> Step<I> {
    #[inline(always)]
    fn new(position: &Position<I>, made: Move) -> Self {
        Self { position: *position, made, role: None, mark: None, ends_introduction: false }
    }
}

#[derive(Clone)]
pub struct Trail<I: Instance> {
    pub layout: Layout,
    /// The side that moves first, and the half-moves that are left out before it does.
    first: Side,
    skipped: u16,
    steps: Vec<Step<I>>,
    /// The ply and the role of each step that a tree has shown.
    shown: Vec<(u16, Role)>,
}

impl<I: Instance> Trail<I> {
    pub fn new(layout: Layout, first: Side, skipped: u16) -> Self {
        Self { layout, first, skipped, steps: Vec::new(), shown: Vec::new() }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    #[inline(always)]
    pub fn push(&mut self, position: &Position<I>, made: Move) {
        self.steps.push(Step::new(position, made));
    }

    pub fn push_as(&mut self, position: &Position<I>, made: Move, role: Role) {
        self.steps.push(Step { role: Some(role), ..Step::new(position, made) });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.truncate(self.steps.len().saturating_sub(1));
    }

    #[inline(always)]
    pub fn truncate(&mut self, steps: usize) {
        self.steps.truncate(steps);
        self.shown.truncate(steps);
    }

    /// Says what the last move relies on. A tree must not have shown it yet.
    pub fn mark_last(&mut self, mark: Option<Mark>) {
        if let Some(step) = self.steps.last_mut() {
            step.mark = mark;
        }
    }

    /// Says whether the move numbers start again after the last move.
    pub fn end_introduction(&mut self, ends: bool) {
        if let Some(step) = self.steps.last_mut() {
            step.ends_introduction = ends;
        }
    }

    fn numbers(&self) -> Vec<Option<u16>> {
        let first = self.steps.first().map_or(self.first, |step| step.position.turn());
        let mut numbered = if self.skipped.is_multiple_of(2) { first } else { !first };
        let (mut number, mut restarts) = (self.skipped.div_ceil(2), false);
        let number = |step: &Step<I>| {
            if std::mem::replace(&mut restarts, step.ends_introduction) {
                (numbered, number) = (step.position.turn(), 0);
            }
            number += u16::from(step.position.turn() == numbered);
            (step.position.turn() == numbered).then_some(number)
        };
        self.steps.iter().map(number).collect()
    }
}

impl<I: Instance> Search<'_, I> {
    /// Reports that the trail is a solution, whose last move reaches `goals`.
    pub fn conclude(&mut self, goals: &[Option<Goal>]) -> Result<(), Halt> {
        if self.trail.layout == Layout::Tree {
            self.show_trail(goals);
            return Ok(());
        }
        let trail = &self.trail;
        for &goal in goals.iter().filter(|_| trail.len() > 0) {
            (self.report)(Finding::Line(Line {
                skips_first_move: trail.skipped >= 2,
                moves: trail.steps.iter().map(|step| self.rules.record(&step.position, step.made)).collect(),
                numbers: trail.numbers(),
                goal,
            }));
        }
        self.count_solution()
    }

    /// In a tree, reports the moves so far, which are known to belong in it.
    pub fn commit(&mut self) {
        if self.trail.layout == Layout::Tree {
            self.show_trail(&[]);
        }
    }

    /// Reports the moves that no tree has shown yet. The last reaches `goals`.
    pub fn show_trail(&mut self, goals: &[Option<Goal>]) {
        let Trail { steps, shown, first, skipped, .. } = &mut self.trail;
        for (index, step) in steps.iter().enumerate().skip(shown.len()) {
            let (ply, role) = shown.last().copied().unwrap_or((*skipped, Role::Key));
            let side = if index == 0 { !*first } else { steps[index - 1].position.turn() };
            let ply = ply + if side == step.position.turn() { 2 } else { 1 };
            let role =
                step.role.unwrap_or(if role == Role::Defence { Role::Continuation } else { Role::Defence });
            shown.push((ply, role));
            let goal = goals.iter().find_map(|&goal| goal).filter(|_| index + 1 == steps.len());
            let played = self.rules.record(&step.position, step.made);
            let meanwhile = match step.mark {
                Some(Mark::Threat) => self.rules.record_skip(&self.rules.play(&step.position, step.made)),
                _ => Vec::new(),
            };
            (self.report)(Finding::Move(TreeMove { ply, role, played, goal, mark: step.mark, meanwhile }));
        }
    }
}
