//! Direct, self and reflex play: whether the attacker wins, and in how many moves.

use mab_board::SquareSet;
use mab_rules::{Instance, Move, Position};

use crate::bound::Moves;
use crate::goal::Moment;
use crate::node::{Battle, Span};
use crate::search::{Halt, Search};

impl<I: Instance> Search<'_, I> {
    /// Whether the attacker, to move, wins.
    #[inline(always)]
    pub fn wins(&mut self, battle: &Battle, now: Moment<I>, span: Span) -> Result<bool, Halt> {
        if span.most == 0 || !self.meets(&battle.defence.demand, now)? {
            return Ok(false);
        }
        if span.most == 1 && battle.is_direct {
            return Ok(self.can_reach(&battle.attack.aim, now.position));
        }
        Ok(self.shortest_win(battle, now.position, span)?.is_some())
    }

    /// The fewest moves in which the attacker wins, from a position that meets the demand.
    pub fn shortest_win(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        span: Span,
    ) -> Result<Option<u16>, Halt> {
        let (limit, barred) = (span.most, span.least.saturating_sub(1));
        let key = self.rules.key(position, u64::from(battle.id) << 16 | u64::from(barred));
        // The shortest win, if known, and the most moves that are known to be too few.
        let [win, mut too_few] = self.table.get(key).unwrap_or([0, 0]);
        if win > 0 || too_few >= limit {
            return Ok((1..=limit).contains(&win).then_some(win));
        }
        if too_few == 0 {
            if self.can_reach(&battle.defence.obligation, position) {
                return Ok(None);
            }
            if barred == 0 && self.can_reach(&battle.attack.aim, position) {
                return Ok(Some(1));
            }
            too_few = barred.max(battle.is_direct.into());
        }
        let mut shortest = None;
        while too_few < limit && shortest.is_none() {
            if self.any_wins(battle, position, span.within(too_few + 1))? {
                shortest = Some(too_few + 1);
            } else {
                too_few += 1;
            }
        }
        self.table.set(key, [shortest.unwrap_or(0), too_few]);
        Ok(shortest)
    }

    /// Whether an attack wins, where none wins by reaching its aim.
    fn any_wins(&mut self, battle: &Battle, position: &Position<I>, span: Span) -> Result<bool, Halt> {
        let (left, slot) = (span.after_attack(), usize::from(span.most));
        let moves = battle.tail.map(|tail| tail + Moves { hunter: left.most, quarry: left.most });
        if self.is_hopeless(position, moves) {
            return Ok(false);
        }
        let moves = self.generate_hopeful(position, moves.is_some())?;
        let killer = self.killers.attacks[slot];
        if let Some(index) = self.moves[moves.clone()].iter().position(|&made| Some(made) == killer) {
            self.moves.swap(moves.start, moves.start + index);
        }
        let mut winner = None;
        for index in moves.clone() {
            let made = self.moves[index];
            let after = self.play(position, made);
            if self.is_lost(battle, Moment::after(position, made, &after), left)? {
                winner = Some(made);
                break;
            }
        }
        self.moves.truncate(moves.start);
        if winner.is_some() && !self.rules.is_plain() {
            self.killers.attacks[slot] = winner;
        }
        Ok(winner.is_some())
    }

    /// Whether the defender, to move, loses.
    #[inline(always)]
    pub fn is_lost(&mut self, battle: &Battle, now: Moment<I>, span: Span) -> Result<bool, Halt> {
        if battle.has_verdicts
            && let Some(verdict) = self.verdict(battle, now, span)?
        {
            return Ok(verdict);
        }
        if span.most == 0 && !battle.defence_closes {
            return Ok(false);
        }
        if self.is_restricted && self.is_too_slow(battle, now.position, span)? {
            return Ok(false);
        }
        self.has_no_defence(battle, now.position, span)
    }

    /// Whether the attack has won or failed already, so that the defences do not count.
    #[inline(always)]
    pub fn verdict(&mut self, battle: &Battle, now: Moment<I>, span: Span) -> Result<Option<bool>, Halt> {
        let turn = &battle.attack;
        Ok(if span.may_end() && self.leads_to(&turn.end, now)? {
            Some(true)
        } else if !self.meets(&turn.demand, now)? || self.can_reach(&turn.obligation, now.position) {
            Some(false)
        } else {
            (span.may_end() && self.leads_to(&turn.forced, now)?).then_some(true)
        })
    }

    /// Whether the options give up on an attack that leaves many flights, or no short threat.
    #[cold]
    pub fn is_too_slow(&mut self, battle: &Battle, position: &Position<I>, span: Span) -> Result<bool, Halt> {
        let (options, side) = (self.task.options, position.turn());
        if let Some(most) = options.max_flights.filter(|_| span.most >= 2) {
            let (kings, moves) = (position.royal(side), self.legal_moves(position)?);
            let flees = |&made: &Move| !(kings - self.rules.play(position, made).royal(side)).is_empty();
            if moves.into_iter().filter(flees).count() > most as usize {
                return Ok(true);
            }
        }
        match options.max_threat {
            Some(length) if length <= span.most && !self.rules.in_check(position, side) => {
                let length = length.saturating_sub(battle.defence_closes.into());
                Ok(!self.wins(
                    battle,
                    Moment::at(&self.rules.skip(position)),
                    Span { most: length, least: 0 },
                )?)
            }
            _ => Ok(false),
        }
    }

    /// Whether the defender has a move, but none that saves him.
    pub fn has_no_defence(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        span: Span,
    ) -> Result<bool, Halt> {
        if battle.is_parry && !self.rules.in_check(position, position.turn()) {
            return self.wins_again(battle, position, span);
        }
        let killers = self.killers.refutations[usize::from(span.most)];
        for &killer in &killers {
            let Some(killer) = killer else { break };
            if let Some(after) = self.rules.try_play(position, killer) {
                self.nodes += 1;
                if self.has_escaped(battle, Moment::after(position, killer, &after), span)? {
                    self.killers.note_refutation(span.most, killer);
                    return Ok(false);
                }
            }
        }
        let defences = self.generate(position)?;
        if defences.is_empty() {
            // A countermate is no legal move.
            return Ok(span.may_end() && self.can_reach(&battle.defence.aim, position));
        }
        if span.most > 1 {
            self.order_defences(position, defences.start);
        }
        let mut lost = true;
        for index in defences.clone() {
            let made = self.moves[index];
            if !killers.contains(&Some(made)) && self.refutes(battle, position, made, span)? {
                if !self.rules.is_plain() {
                    self.killers.note_refutation(span.most, made);
                }
                lost = false;
                break;
            }
        }
        self.moves.truncate(defences.start);
        Ok(lost)
    }

    /// Whether the attacker wins when the defender passes.
    #[inline(never)]
    fn wins_again(&mut self, battle: &Battle, position: &Position<I>, span: Span) -> Result<bool, Halt> {
        Ok(self.rules.ending(position).is_none()
            && self.wins(battle, Moment::at(&self.rules.skip(position)), span)?)
    }

    /// Whether `defence` saves the defender.
    #[inline(always)]
    pub fn refutes(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        defence: Move,
        span: Span,
    ) -> Result<bool, Halt> {
        let after = self.play(position, defence);
        self.has_escaped(battle, Moment::after(position, defence, &after), span)
    }

    #[inline(always)]
    fn has_escaped(&mut self, battle: &Battle, now: Moment<I>, span: Span) -> Result<bool, Halt> {
        if let (Some(finish), 1) = (battle.finish, span.most) {
            return Ok(!self.rules.can_reach(now.position, finish));
        }
        let turn = &battle.defence;
        let has_ended =
            span.may_end() && (self.is_reached(&turn.aim, now) || self.leads_to(&turn.end, now)?);
        Ok(!has_ended && !self.wins(battle, now, span)?)
    }
}
