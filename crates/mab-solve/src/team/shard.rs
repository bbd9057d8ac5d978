//! Where the work of a problem is split among shards. Stored shards depend on all of this.

use mab_model::Reply;
use mab_rules::{Instance, Key, Position};
use mab_team::Role;

use crate::goal::Moment;
use crate::node::{Battle, Help, Span};
use crate::search::{Halt, Search};
use crate::trail::Layout;

/// The most moves above the frontier of help play. Deeper, the shards would repeat too much.
const MOST_MOVES_ABOVE: u16 = 6;

impl<I: Instance> Search<'_, I> {
    /// The free plies that are left at the frontier of help play, or 0 if there is none.
    pub fn frontier(&self, help: &Help, free: u16) -> u16 {
        let step = if help.reply == Reply::Always { 1 } else { 2 };
        let above = (free / step).div_ceil(2).clamp(1, MOST_MOVES_ABOVE);
        if self.role() == Role::Whole { 0 } else { free.saturating_sub(above * step) }
    }

    /// Whether this run is to look into a position on the frontier.
    pub fn is_due(&self, key: Key, length: u16) -> bool {
        self.page.as_ref().is_none_or(|page| page.is_due(page.topic(key, length)))
    }

    /// In a shard, tells the merge to look into a position on the frontier.
    pub fn note_lead(&self, key: Key, length: u16) {
        self.page.iter().for_each(|page| page.note_lead(page.topic(key, length)));
    }

    /// Whether this run is to look into a first move of a battle, which leaves `span`.
    ///
    /// Most first moves fail, and the work lies in showing that nothing answers the refutation. So
    /// all shards guess the same refutation, and share out the answers. One that finds a good answer
    /// takes the first move over.
    pub fn is_due_attack(&mut self, battle: &Battle, now: Moment<I>, span: Span) -> Result<bool, Halt> {
        if self.role() == Role::Whole {
            return Ok(true);
        }
        let key = self.rules.key(now.position, battle.id.into());
        if self.role() == Role::Merge {
            return Ok(self.is_due(key, 0));
        }
        let is_due = match self.likely_refutations(battle, now, span)? {
            None => self.is_due(key, 0),
            Some(positions) => {
                let mut answers =
                    positions.iter().map(|position| self.has_own_answer(battle, position, span));
                answers.find(|answer| !matches!(answer, Ok(false))).unwrap_or(Ok(false))?
            }
        };
        if is_due {
            self.note_lead(key, 0);
        }
        Ok(is_due)
    }

    /// The positions after enough defences to rule out a try, which all hold for a move less.
    fn likely_refutations(
        &mut self,
        battle: &Battle,
        now: Moment<I>,
        span: Span,
    ) -> Result<Option<Vec<Position<I>>>, Halt> {
        if span.most < 2
            || self.trail.layout == Layout::Lines
            || self.is_reached(&battle.attack.aim, now)
            || self.verdict(battle, now, span)?.is_some()
        {
            return Ok(None);
        }
        let defences = self.generate(now.position)?;
        self.moves[defences.clone()].sort_unstable();
        self.order_defences(now.position, defences.start);
        let mut positions = Vec::new();
        for defence in self.moves.split_off(defences.start) {
            if self.refutes(battle, now.position, defence, span.within(span.most - 1))? {
                positions.push(self.play(now.position, defence));
            }
            if positions.len() > self.task.options.refutations as usize {
                return Ok(Some(positions));
            }
        }
        Ok(None)
    }

    fn has_own_answer(&mut self, battle: &Battle, position: &Position<I>, span: Span) -> Result<bool, Halt> {
        let Some(attacks) = self.hopeful_attacks(battle, position, span)? else { return Ok(false) };
        let mut attacks = self.moves.split_off(attacks.start);
        if !self.leads {
            attacks.reverse();
        }
        for made in attacks {
            let after = self.play(position, made);
            if self.is_due(self.rules.key(&after, 0), 0)
                && self.is_lost(battle, Moment::after(position, made, &after), span.after_attack())?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a shard leaves a defence in the diagram, as in set play, to another.
    pub fn leaves_defence(&self, after: &Position<I>) -> bool {
        self.trail.len() == 0
            && matches!(self.role(), Role::Shard { .. })
            && !self.is_due(self.rules.key(after, 0), 0)
    }
}
