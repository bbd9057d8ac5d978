//! What a problemist wants to see of battle play: keys, tries, threats and variations.

use mab_model::{Finding, Mark, Play, Role, TreeMove};
use mab_rules::{Instance, Move, Position};

use crate::goal::{self, Moment};
use crate::search::{Halt, Search};

/// What an attacking move would follow up with.
struct Threats {
    moves: Vec<Move>,
    length: u16,
}

/// An attacking move that is to be shown.
#[derive(Clone, Copy)]
struct Attack<'a> {
    made: Move,
    role: Role,
    ply: u16,
    /// The attacker's moves after it.
    left: u16,
    refutations: &'a [Move],
}

impl<I: Instance> Search<'_, I> {
    /// Shows every first move that solves, and the tries.
    pub fn show_keys(&mut self, position: &Position<I>) -> Result<(), Halt> {
        if self.show_obligations(position, 1) {
            return Ok(());
        }
        let left = self.task.stipulation.moves - 1;
        let moves = self.legal_moves(position)?;
        for (index, &made) in moves.iter().enumerate() {
            self.task.control.set_done(self.progress.part(index, moves.len()).start);
            let after = self.play(position, made);
            if let Some(left) = self.resistance(Moment::after(position, made, &after), left)? {
                self.show_attack(position, Attack { made, role: Role::Key, ply: 1, left, refutations: &[] })?;
                self.count_solution()?;
            } else if let Some(refutations) = self.few_refutations(&after, left)? {
                self.show_attack(
                    position,
                    Attack { made, role: Role::Try, ply: 1, left, refutations: &refutations },
                )?;
                for refutation in refutations {
                    self.show(&after, refutation, Role::Refutation, 2, None);
                    self.show_obligations(&self.rules.play(&after, refutation), 3);
                }
            }
        }
        Ok(())
    }

    /// Shows the defences that already have an answer in the diagram.
    pub fn show_set_play(&mut self, position: &Position<I>) -> Result<(), Halt> {
        let limit = self.task.stipulation.moves - 1;
        if self.show_forced_goals(position, 2) {
            return Ok(());
        }
        let left = self.resistance(Moment::at(position), limit)?.unwrap_or(limit);
        self.show_defences(position, 2, left, None, &[])
    }

    /// The fewest further moves, up to `limit`, that the attacking move before `after` needs.
    fn resistance(&mut self, after: Moment<I>, limit: u16) -> Result<Option<u16>, Halt> {
        if self.task.stipulation.play == Play::Direct && goal::is_reached(self.rules, self.goal, after) {
            return Ok(Some(0));
        }
        for left in 0..=limit {
            if self.is_lost(after.position, left)? {
                return Ok(Some(left));
            }
        }
        Ok(None)
    }

    /// The refutations of a first move, if they are few enough to make it a try.
    fn few_refutations(&mut self, after: &Position<I>, left: u16) -> Result<Option<Vec<Move>>, Halt> {
        let most = self.task.options.refutations as usize;
        if most == 0 || (left == 0 && self.task.stipulation.play != Play::Selfish) {
            return Ok(None);
        }
        let mut refutations = Vec::new();
        for defence in self.legal_moves(after)? {
            if self.refutes(after, defence, left)? {
                refutations.push(defence);
            }
            if refutations.len() > most {
                return Ok(None);
            }
        }
        Ok((!refutations.is_empty()).then_some(refutations))
    }

    fn show_attack(&mut self, position: &Position<I>, attack: Attack) -> Result<(), Halt> {
        let Attack { made, role, ply, left, refutations } = attack;
        let (options, after) = (self.task.options, self.rules.play(position, made));
        let can_threaten = options.variations
            && !options.no_threat
            && left > 0
            && !self.rules.in_check(&after, after.turn());
        let passed = self.rules.skip(&after);
        let threats = if can_threaten { self.best_attacks(&passed, left)? } else { None };
        let mark = can_threaten.then_some(if threats.is_some() { Mark::Threat } else { Mark::Zugzwang });
        self.show(position, made, role, ply, mark);
        let goes_on = options.variations || !matches!(role, Role::Key | Role::Try);
        if !goes_on || self.show_forced_goals(&after, ply + 1) {
            return Ok(());
        }
        if let Some(threats) = &threats {
            self.show_attacks(&passed, threats, Role::Threat, ply + 2)?;
        }
        self.show_defences(&after, ply + 1, left, threats.as_ref(), refutations)
    }

    fn show_attacks(
        &mut self,
        position: &Position<I>,
        attacks: &Threats,
        role: Role,
        ply: u16,
    ) -> Result<(), Halt> {
        let left = attacks.length - 1;
        let attack = |made| Attack { made, role, ply, left, refutations: &[] };
        attacks.moves.iter().try_for_each(|&made| self.show_attack(position, attack(made)))
    }

    fn show_defences(
        &mut self,
        position: &Position<I>,
        ply: u16,
        left: u16,
        threats: Option<&Threats>,
        refutations: &[Move],
    ) -> Result<(), Halt> {
        let options = self.task.options;
        for defence in self.legal_moves(position)?.into_iter().filter(|made| !refutations.contains(made)) {
            let after = self.play(position, defence);
            if self.defender_reached_goal(Moment::after(position, defence, &after)) {
                if left == 0 || (options.mates_in_one && !options.no_short_variations) {
                    self.show(position, defence, Role::Defence, ply, None);
                }
                continue;
            }
            let Some(length) = self.shortest_win(&after, left)? else { continue };
            if (options.no_short_variations && length < left) || !self.parries(&after, length, threats)? {
                continue;
            }
            self.show(position, defence, Role::Defence, ply, None);
            if let Some(continuations) = self.best_attacks(&after, length)? {
                self.show_attacks(&after, &continuations, Role::Continuation, ply + 1)?;
            }
        }
        Ok(())
    }

    /// Whether a defence that loses in `length` delays the threats, or defeats one of them.
    fn parries(&mut self, after: &Position<I>, length: u16, threats: Option<&Threats>) -> Result<bool, Halt> {
        let Some(threats) = threats else { return Ok(true) };
        if length != threats.length {
            return Ok(length > threats.length);
        }
        for &threat in &threats.moves {
            let Some(carried_out) = self.rules.try_play(after, threat) else { return Ok(true) };
            if self.resistance(Moment::after(after, threat, &carried_out), length - 1)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The attacking moves that win soonest, within `limit`.
    fn best_attacks(&mut self, position: &Position<I>, limit: u16) -> Result<Option<Threats>, Halt> {
        let Some(length) = self.shortest_win(position, limit)? else { return Ok(None) };
        let mut moves = Vec::new();
        for made in self.legal_moves(position)? {
            let after = self.play(position, made);
            if self.resistance(Moment::after(position, made, &after), length - 1)?.is_some() {
                moves.push(made);
            }
        }
        Ok(Some(Threats { moves, length }))
    }

    /// In reflex play, shows the goals that the defender has to reach, if there are any.
    fn show_forced_goals(&mut self, position: &Position<I>, ply: u16) -> bool {
        matches!(self.task.stipulation.play, Play::Reflex | Play::SemiReflex)
            && self.show_goals(position, Role::Defence, ply)
    }

    /// In reflex play, shows the goals that the attacker has to reach, if there are any.
    pub fn show_obligations(&mut self, position: &Position<I>, ply: u16) -> bool {
        matches!(self.task.stipulation.play, Play::Reflex | Play::SeriesReflex)
            && self.show_goals(position, Role::Obligation, ply)
    }

    fn show_goals(&mut self, position: &Position<I>, role: Role, ply: u16) -> bool {
        let moves = self.reaching_moves(position);
        moves.iter().for_each(|&made| self.show(position, made, role, ply, None));
        !moves.is_empty()
    }

    fn show(&mut self, position: &Position<I>, made: Move, role: Role, ply: u16, mark: Option<Mark>) {
        let is_direct = self.task.stipulation.play == Play::Direct;
        let may_end = match role {
            Role::Key | Role::Threat | Role::Continuation => is_direct,
            Role::Defence => !is_direct,
            Role::Obligation => true,
            Role::Try | Role::Refutation => false,
        };
        let goal = (may_end
            && goal::is_reached(
                self.rules,
                self.goal,
                Moment::after(position, made, &self.rules.play(position, made)),
            ))
        .then_some(self.goal);
        (self.report)(Finding::Move(TreeMove {
            ply,
            role,
            played: self.rules.record(position, made),
            goal,
            mark,
        }));
    }
}
