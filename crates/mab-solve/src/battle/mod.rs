//! Direct, self and reflex play: whether the attacker wins, and in how many moves.

pub mod ordering;
mod restriction;
mod tree;

use std::ops::Range;

use mab_rules::{Instance, Key, Move, Position};

use crate::bound::Moves;
use crate::goal::Moment;
use crate::node::{Battle, Span};
use crate::search::{Halt, Search};
use crate::spoiler;
use crate::team::Round;
use ordering::{hint, hinted};

/// With fewer attacks left, a position is done before another thread could join in.
const ATTACKS_TO_SHARE: u16 = 3;
/// With fewer, a refutation is found again sooner than it is looked up.
const ATTACKS_TO_REMEMBER: u16 = 2;
/// Tells the defender's entries in the hash table from the attacker's.
const DEFENDER: u64 = 1 << 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Defence {
    By(Move),
    /// The game is over, and the attacker has not reached his aim.
    Needless,
    None,
}

/// What tells apart the entries for one position. `least` attacks must be made first.
#[inline(always)]
fn question(battle: &Battle, span: Span, least: u16) -> u64 {
    u64::from(span.spare) << 40 | u64::from(battle.id) << 16 | u64::from(least)
}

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
        let key = self.rules.key(position, question(battle, span, barred));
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
            let span = span.within(too_few + 1);
            if self.on_record(key, span.most, |search| search.any_wins(battle, position, key, span), true)? {
                shortest = Some(too_few + 1);
            } else {
                too_few += 1;
            }
        }
        self.table.set(key, [shortest.unwrap_or(0), too_few]);
        Ok(shortest)
    }

    /// Pushes the attacks that may win, and returns their place if there are any.
    #[inline(always)]
    pub fn hopeful_attacks(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        span: Span,
    ) -> Result<Option<Range<usize>>, Halt> {
        let left = span.after_attack();
        let moves = battle.tail.map(|tail| tail + Moves { hunter: left.most, quarry: left.most });
        if self.is_hopeless(position, moves) {
            return Ok(None);
        }
        let start = self.generate_hopeful(position, moves.is_some())?.start;
        if left.most == 0 && battle.forces_mate && self.has_spoilers {
            spoiler::sift(self.rules, position, &mut self.moves, start);
        }
        Ok(Some(start..self.moves.len()))
    }

    /// Whether an attack wins, where none wins by reaching its aim.
    fn any_wins(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        key: Key,
        span: Span,
    ) -> Result<bool, Halt> {
        let (left, slot) = (span.after_attack(), usize::from(span.most));
        let Some(moves) = self.hopeful_attacks(battle, position, span)? else { return Ok(false) };
        let killer = self.killers.attacks[slot];
        if let Some(index) = self.moves[moves.clone()].iter().position(|&made| Some(made) == killer) {
            self.moves.swap(moves.start, moves.start + index);
        }
        let shared = self.common.claims.and(Some(key)).filter(|_| span.most >= ATTACKS_TO_SHARE);
        let (mut round, mut winner) = (Round::new(moves.clone(), shared, 0), None);
        while let Some((made, _claim)) = self.take(&mut round) {
            // Another thread may have got there first.
            if let Some([win, too_few]) = shared.and_then(|key| self.table.get(key))
                && (win > 0 || too_few >= span.most)
            {
                self.moves.truncate(moves.start);
                return Ok((1..=span.most).contains(&win));
            }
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
        let Some(span) = self.restricted(battle, now.position, span)? else { return Ok(false) };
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
        if span.most < ATTACKS_TO_REMEMBER {
            return Ok(self.refutation(battle, position, span, None, None)? == Defence::None);
        }
        let key = self.rules.key(position, DEFENDER | question(battle, span, span.least));
        // A refutation, and the most attacks that it is known to hold out against.
        let known = self.table.get(key);
        if known.is_some_and(|[_, most]| most >= span.most) {
            return Ok(false);
        }
        let search = |search: &mut Self| {
            let (first, shared) = (known.and_then(|[code, _]| hinted(code)), span.most >= ATTACKS_TO_SHARE);
            let defence = search.refutation(battle, position, span, first, shared.then_some(key))?;
            if let Defence::By(made) = defence {
                search.table.set(key, [hint(made), span.most]);
            }
            Ok(defence == Defence::None)
        };
        self.on_record(key, span.most, search, true)
    }

    /// How the defender saves himself. He tries `first` first.
    #[inline(always)]
    fn refutation(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        span: Span,
        first: Option<Move>,
        shared: Option<Key>,
    ) -> Result<Defence, Halt> {
        let [killer, other] = self.killers.refutations[usize::from(span.most)];
        let tried = [first, killer.filter(|_| killer != first), other.filter(|_| other != first)];
        for made in tried.into_iter().flatten() {
            if let Some(after) = self.rules.try_play(position, made) {
                self.nodes += 1;
                if self.has_escaped(battle, Moment::after(position, made, &after), span)? {
                    self.killers.note_refutation(span.most, made);
                    return Ok(Defence::By(made));
                }
            }
        }
        let defences = self.generate(position)?;
        if defences.is_empty() {
            // A countermate is no legal move.
            let is_lost = span.may_end() && self.can_reach(&battle.defence.aim, position);
            return Ok(if is_lost { Defence::None } else { Defence::Needless });
        }
        if span.most > 1 {
            self.order_defences(position, defences.start);
        }
        // The first is likely to refute, so threads do not part before it has failed.
        let (mut round, mut defence) = (Round::new(defences.clone(), shared, 1), Defence::None);
        while let Some((made, _claim)) = self.take(&mut round) {
            if !tried.contains(&Some(made)) && self.refutes(battle, position, made, span)? {
                if !self.rules.is_plain() {
                    self.killers.note_refutation(span.most, made);
                }
                defence = Defence::By(made);
                break;
            }
        }
        self.moves.truncate(defences.start);
        Ok(defence)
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
