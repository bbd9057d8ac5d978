//! The options that give up on slow attacks: `NonTrivial`, `MaxFlightsquares` and `Threat`.

use mab_board::SquareSet;
use mab_rules::{Instance, Move, Position};

use crate::goal::Moment;
use crate::node::{Battle, Span};
use crate::search::{Halt, Search};

impl<I: Instance> Search<'_, I> {
    /// What is left of `span` after the attack that led to `position`, unless the options give up on it.
    #[inline(always)]
    pub fn restricted(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        span: Span,
    ) -> Result<Option<Span>, Halt> {
        if self.is_restricted { self.restrict(battle, position, span) } else { Ok(Some(span)) }
    }

    #[cold]
    fn restrict(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        span: Span,
    ) -> Result<Option<Span>, Halt> {
        let Some(span) = self.spend(battle, position, span)? else { return Ok(None) };
        Ok((!self.is_too_slow(battle, position, span)?).then_some(span))
    }

    /// `span`, less the defences beyond the first that do not lose soon, if it has so many to spare.
    pub fn spend(
        &mut self,
        battle: &Battle,
        position: &Position<I>,
        span: Span,
    ) -> Result<Option<Span>, Halt> {
        let option = self.task.options.non_trivial.filter(|option| span.most > option.length);
        let is_asked = |_: &_| !battle.is_parry || self.rules.in_check(position, position.turn());
        let Some(option) = option.filter(is_asked) else { return Ok(Some(span)) };
        let soon =
            Span { spare: option.spare, ..span.within(option.length + u16::from(!battle.defence_closes)) };
        let mut count = 0;
        for defence in self.legal_moves(position)? {
            count += u16::from(self.refutes(battle, position, defence, soon)?);
            if count > span.spare + 1 {
                return Ok(None);
            }
        }
        Ok(Some(Span { spare: span.spare - count.saturating_sub(1), ..span }))
    }

    /// Whether the attack leaves many flights, or no short threat.
    fn is_too_slow(&mut self, battle: &Battle, position: &Position<I>, span: Span) -> Result<bool, Halt> {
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
                let threat =
                    Span { most: length.saturating_sub(battle.defence_closes.into()), least: 0, ..span };
                Ok(!self.wins(battle, Moment::at(&self.rules.skip(position)), threat)?)
            }
            _ => Ok(false),
        }
    }
}
