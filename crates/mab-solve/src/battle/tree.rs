//! What a problemist wants to see of battle play: keys, tries, threats and variations.

use mab_model::{Aim, Finding, Mark, Role};
use mab_rules::{Instance, Move, Position};

use crate::goal::{self, Moment};
use crate::node::{Battle, Span};
use crate::search::{Halt, Search};
use crate::team::Round;
use crate::trail::Layout;

/// The attacking moves that win soonest.
struct Attacks {
    moves: Vec<Move>,
    span: Span,
}

/// Which defences to show, beside those that lose.
#[derive(Clone, Copy)]
enum Refutations {
    Skip,
    /// After a key that is given.
    Show,
}

impl<I: Instance> Search<'_, I> {
    /// Shows every first move that solves, and the tries.
    pub fn show_keys(&mut self, battle: &Battle, position: &Position<I>) -> Result<(), Halt> {
        if !self.meets(&battle.defence.demand, Moment::at(position))?
            || self.show_obligations(&battle.defence.obligation, position)
        {
            return Ok(());
        }
        let span = battle.span.after_attack();
        let mut moves = self.moves_or_aim(position, &battle.attack.aim, span)?;
        if !self.leads {
            moves.reverse();
        }
        let (key, eldest) = (self.rules.key(position, 0), if self.leads { usize::MAX } else { 0 });
        let mut round = Round::new(0..moves.len(), Some(key), eldest);
        self.moves = moves;
        while let Some((made, _claim)) = self.take(&mut round) {
            if self.leads {
                let (taken, all) = round.count();
                self.task.control.set_done(self.progress.part(taken - 1, all).start);
            }
            let after = self.play(position, made);
            let now = Moment::after(position, made, &after);
            if !self.is_due_attack(battle, now, span)? {
                continue;
            }
            if let Some(span) = self.resistance(battle, now, span)? {
                self.show_attack(battle, position, made, Role::Key, span)?;
                self.trail.pop();
                if self.trail.layout == Layout::Tree {
                    self.count_solution()?;
                }
            } else if let Some(refutations) = self.few_refutations(battle, now, span)? {
                self.show_attack(battle, position, made, Role::Try, span)?;
                for refutation in refutations {
                    self.push_shown(&after, refutation, Role::Refutation, &battle.defence.aim);
                    self.show_obligations(&battle.defence.obligation, &self.rules.play(&after, refutation));
                    self.trail.pop();
                }
                self.trail.pop();
            }
        }
        Ok(())
    }

    /// Shows the defences that already have an answer in the diagram.
    pub fn show_set_play(&mut self, battle: &Battle, position: &Position<I>) -> Result<(), Halt> {
        let (now, span) = (Moment::at(position), battle.span.after_attack());
        // What ends play at once is shown even if it is too short to be exact.
        if self.show_verdict(battle, now, Span { least: 0, ..span })? || battle.is_parry {
            return Ok(());
        }
        let Some(left) = self.restricted(battle, position, span)? else { return Ok(()) };
        let span = self.resistance(battle, now, span)?.map_or(left, |least| left.within(least.most));
        self.show_defences(battle, position, span, None, Refutations::Skip)
    }

    /// Shows the threats and the defences after a key that is given, whether or not it solves.
    pub fn show_post_key_play(&mut self, battle: &Battle, position: &Position<I>) -> Result<(), Halt> {
        let options = self.task.options;
        let is_wanted = options.variations || options.post_key_play;
        if options.post_key_play && self.rules.in_check(position, position.turn()) {
            (self.report)(Finding::Mark(Mark::Check, Vec::new()));
        }
        if !is_wanted || self.show_verdict(battle, Moment::at(position), battle.span)? {
            return Ok(());
        }
        let span = self.spend(battle, position, battle.span)?.unwrap_or(battle.span);
        let (mark, threats) = self.threats(battle, position, span)?;
        if let Some(mark) = mark {
            let meanwhile = if mark == Mark::Threat { self.rules.record_skip(position) } else { Vec::new() };
            (self.report)(Finding::Mark(mark, meanwhile));
        }
        self.show_variations(battle, position, span, threats, Refutations::Show)
    }

    /// Shows a battle that is won, and follows other play.
    pub fn show_battle(&mut self, battle: &Battle, now: Moment<I>) -> Result<(), Halt> {
        if !battle.defence_begins {
            return self.show_continuations(battle, now, battle.span);
        }
        if self.show_verdict(battle, now, battle.span)? {
            return Ok(());
        }
        let span = self.spend(battle, now.position, battle.span)?.unwrap_or(battle.span);
        let span = self.shortest_loss(battle, now.position, span)?.unwrap_or(span);
        let (mark, threats) = self.threats(battle, now.position, span)?;
        self.trail.mark_last(mark);
        self.show_variations(battle, now.position, span, threats, Refutations::Skip)
    }

    /// The legal moves, and those that reach `aim` although they are not legal.
    fn moves_or_aim(
        &mut self,
        position: &Position<I>,
        aim: &Option<Aim>,
        left: Span,
    ) -> Result<Vec<Move>, Halt> {
        let mut moves = self.legal_moves(position)?;
        if let Some(aim) = aim
            && left.may_end()
            && aim.goals().iter().any(|goal| goal.ignores_check())
        {
            moves.extend(goal::reaching_moves(self.rules, aim, position));
            moves.sort_unstable();
            moves.dedup();
        }
        Ok(moves)
    }

    /// The least of `limit` that the attack just made needs, if it wins.
    fn resistance(&mut self, battle: &Battle, now: Moment<I>, limit: Span) -> Result<Option<Span>, Halt> {
        if limit.may_end() && self.is_reached(&battle.attack.aim, now) {
            return Ok(Some(limit.within(0)));
        }
        if let Some(wins) = self.verdict(battle, now, limit)? {
            return Ok(wins.then_some(limit.within(0)));
        }
        let Some(left) = self.restricted(battle, now.position, limit)? else { return Ok(None) };
        Ok(self.shortest_loss(battle, now.position, left)?.map(|least| limit.within(least.most)))
    }

    /// The least of `limit` in which every defence loses.
    fn shortest_loss(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        limit: Span,
    ) -> Result<Option<Span>, Halt> {
        for most in limit.least.max((!battle.defence_closes).into())..=limit.most {
            if self.has_no_defence(battle, position, limit.within(most))? {
                return Ok(Some(limit.within(most)));
            }
        }
        Ok(None)
    }

    /// The refutations of a first move, if they are few enough to make it a try.
    fn few_refutations(
        &mut self,
        battle: &Battle,
        now: Moment<I>,
        span: Span,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let most = self.task.options.refutations as usize;
        if most == 0
            || self.trail.layout == Layout::Lines
            || (span.most == 0 && !battle.defence_closes)
            || self.verdict(battle, now, span)?.is_some()
        {
            return Ok(None);
        }
        let Some(span) = self.restricted(battle, now.position, span)? else { return Ok(None) };
        let mut refutations = Vec::new();
        for defence in self.legal_moves(now.position)? {
            if self.refutes(battle, now.position, defence, span)? {
                refutations.push(defence);
            }
            if refutations.len() > most {
                return Ok(None);
            }
        }
        let is_check = || self.rules.in_check(now.position, now.position.turn());
        let is_trivial = self.task.options.no_trivial_tries && refutations.len() == 1 && is_check();
        Ok((!refutations.is_empty() && !is_trivial).then_some(refutations))
    }

    /// Shows an attack, which leaves `span`, and the play after it. It stays on the trail.
    fn show_attack(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        made: Move,
        role: Role,
        span: Span,
    ) -> Result<(), Halt> {
        let after = self.rules.play(position, made);
        let now = Moment::after(position, made, &after);
        if let Some(aim) = &battle.attack.aim
            && span.may_end()
            && goal::is_reached(self.rules, aim, now)
        {
            self.trail.push_as(position, made, role);
            return self.show_aim(aim, now);
        }
        let goes_on = self.task.options.variations
            || self.trail.layout == Layout::Lines
            || !matches!(role, Role::Key | Role::Try);
        self.trail.push_as(position, made, role);
        if !goes_on || self.show_verdict(battle, now, span)? {
            self.commit();
            return Ok(());
        }
        let span = self.spend(battle, &after, span)?.unwrap_or(span);
        let (mark, threats) = self.threats(battle, &after, span)?;
        self.trail.mark_last(mark);
        self.commit();
        self.show_variations(battle, &after, span, threats, Refutations::Skip)
    }

    /// Shows what ends play before any defence, and says if anything does.
    fn show_verdict(&mut self, battle: &Battle, now: Moment<I>, span: Span) -> Result<bool, Halt> {
        let (turn, verdict) = (&battle.attack, self.verdict(battle, now, span)?);
        if verdict == Some(true) {
            let end = if self.leads_to(&turn.end, now)? { &turn.end } else { &turn.forced };
            end.iter().try_for_each(|end| self.show_end(end, now))?;
        }
        Ok(verdict.is_some())
    }

    /// What the attacker would do if the defender passed, where that is to be shown.
    fn threats(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        span: Span,
    ) -> Result<(Option<Mark>, Option<Attacks>), Halt> {
        if self.task.options.no_threat
            || self.trail.layout == Layout::Lines
            || span.most == 0
            || self.rules.in_check(position, position.turn())
        {
            return Ok((None, None));
        }
        let threats = self.best_attacks(battle, Moment::at(&self.rules.skip(position)), span)?;
        Ok((Some(if threats.is_some() { Mark::Threat } else { Mark::Zugzwang }), threats))
    }

    fn show_variations(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        span: Span,
        threats: Option<Attacks>,
        refutations: Refutations,
    ) -> Result<(), Halt> {
        if let Some(threats) = &threats {
            self.show_attacks(battle, &self.rules.skip(position), threats, Role::Threat)?;
        }
        self.show_defences(battle, position, span, threats.as_ref(), refutations)
    }

    fn show_attacks(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        attacks: &Attacks,
        role: Role,
    ) -> Result<(), Halt> {
        for &made in &attacks.moves {
            self.show_attack(battle, position, made, role, attacks.span.after_attack())?;
            self.trail.pop();
        }
        Ok(())
    }

    fn show_continuations(&mut self, battle: &Battle, now: Moment<I>, span: Span) -> Result<(), Halt> {
        match self.best_attacks(battle, now, span)? {
            Some(attacks) => self.show_attacks(battle, now.position, &attacks, Role::Continuation),
            None => Ok(()),
        }
    }

    fn show_defences(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        span: Span,
        threats: Option<&Attacks>,
        refutations: Refutations,
    ) -> Result<(), Halt> {
        if battle.is_parry && !self.rules.in_check(position, position.turn()) {
            return self.show_continuations(battle, Moment::at(&self.rules.skip(position)), span);
        }
        if span.most == 0 && !battle.defence_closes {
            return Ok(());
        }
        let (options, turn) = (self.task.options, &battle.defence);
        let is_tree = self.trail.layout == Layout::Tree;
        for defence in self.moves_or_aim(position, &turn.aim, span)? {
            let after = self.play(position, defence);
            if self.leaves_defence(&after) {
                continue;
            }
            let now = Moment::after(position, defence, &after);
            let aim = turn.aim.as_ref().filter(|_| span.may_end() && self.is_reached(&turn.aim, now));
            let has_ended = aim.is_some() || span.may_end() && self.leads_to(&turn.end, now)?;
            let length = if has_ended { Some(0) } else { self.length_of_win(battle, now, span)? };
            let is_shown = match length {
                Some(length) if is_tree && options.no_short_variations && length < span.most => false,
                Some(_) if aim.is_some() => span.most == 0 || options.mates_in_one || !is_tree,
                Some(length) => self.parries(battle, position, &after, length, threats)?,
                None => {
                    if let Refutations::Show = refutations {
                        self.show_alone(position, defence, Role::Unanswered, &None);
                    }
                    false
                }
            };
            if !is_shown {
                continue;
            }
            self.trail.push_as(position, defence, Role::Defence);
            match (aim, &turn.end) {
                (Some(aim), _) => self.show_aim(aim, now)?,
                (None, Some(end)) if has_ended => self.show_end(end, now)?,
                _ => self.show_continuations(battle, now, span)?,
            }
            self.trail.pop();
        }
        Ok(())
    }

    /// Whether a defence that loses in `length` delays the threats, or defeats one of them.
    fn parries(
        &mut self,
        battle: &Battle,
        before: &Position<I>,
        after: &Position<I>,
        length: u16,
        threats: Option<&Attacks>,
    ) -> Result<bool, Halt> {
        let Some(threats) = threats else { return Ok(true) };
        if length != threats.span.most {
            return Ok(length > threats.span.most);
        }
        let left = threats.span.after_attack();
        let moves = self.moves_or_aim(after, &battle.attack.aim, left)?;
        for &threat in &threats.moves {
            let Some(threat) = self.rules.counterpart(&self.rules.skip(before), threat, after, &moves) else {
                return Ok(true);
            };
            let carried_out = self.rules.play(after, threat);
            if self.resistance(battle, Moment::after(after, threat, &carried_out), left)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn length_of_win(&mut self, battle: &Battle, now: Moment<I>, limit: Span) -> Result<Option<u16>, Halt> {
        match self.meets(&battle.defence.demand, now)? {
            true => self.shortest_win(battle, now.position, limit),
            false => Ok(None),
        }
    }

    fn best_attacks(
        &mut self,
        battle: &Battle,
        now: Moment<I>,
        limit: Span,
    ) -> Result<Option<Attacks>, Halt> {
        let Some(length) = self.length_of_win(battle, now, limit)? else { return Ok(None) };
        let (position, span, mut moves) = (now.position, limit.within(length), Vec::new());
        for made in self.moves_or_aim(position, &battle.attack.aim, span.after_attack())? {
            let after = self.play(position, made);
            if self.resistance(battle, Moment::after(position, made, &after), span.after_attack())?.is_some()
            {
                moves.push(made);
            }
        }
        Ok(Some(Attacks { moves, span }))
    }
}
