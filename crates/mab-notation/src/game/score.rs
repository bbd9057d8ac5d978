//! Keeping the score of a game as it is played.

use std::collections::HashMap;

use mab_model::{Fault, Outcome, Played, Referee, Setup};

use super::find::read_move;
use super::record::{Game, GameResult, Line, Ply};
use super::spell::{Turn, long};
use crate::fen;

/// A game in progress. It adds the draws that need a memory to what a [`Referee`] knows.
pub struct Score<'a> {
    referee: &'a dyn Referee,
    start: Setup,
    setup: Setup,
    legal: Vec<Played>,
    /// How often each position has stood on the board.
    seen: HashMap<(String, Vec<u64>), u32>,
    occurrence: u32,
    pub(super) line: Line,
}

impl<'a> Score<'a> {
    /// A game from `start`, which the referee must have been made for.
    pub fn new(referee: &'a dyn Referee, start: Setup) -> Self {
        let (legal, seen, line) = Default::default();
        let mut score = Self { referee, setup: start.clone(), start, legal, seen, occurrence: 0, line };
        score.arrive();
        score
    }

    /// The position now.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The legal moves now. There are some after a draw that needs a claim.
    pub fn legal_moves(&self) -> &[Played] {
        &self.legal
    }

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// If it is none of the [`legal_moves`](Self::legal_moves).
    pub fn play(&mut self, played: &Played) -> Result<(), Fault> {
        if !self.legal.contains(played) {
            let text = played.coordinates(self.referee.variant());
            let refusal =
                read_move(&text, self.referee, &self.setup).err().map(|it| Fault { span: None, ..it });
            return Err(
                refusal.unwrap_or_else(|| Fault::invalid(format!("{text} is a move of another position")))
            );
        }
        self.advance(played.clone(), Vec::new());
        Ok(())
    }

    /// How the game stands: ended, or drawn if a player claims it. Earlier claims have lapsed.
    pub fn outcome(&self) -> Option<Outcome> {
        let ending = self.referee.variant().ending;
        if self.legal.is_empty() {
            self.referee.outcome(&self.setup)
        } else if ending.move_rule.is_some_and(|limit| self.setup.quiet_plies / 2 >= limit) {
            let reason = if ending.move_rule == Some(50) { "fifty moves" } else { "move rule" };
            Some(Outcome { winner: ending.draw_odds, reason })
        } else if ending.repetition.is_some_and(|limit| self.occurrence >= limit) {
            Some(Outcome { winner: ending.repetition_winner(self.setup.turn), reason: "repetition" })
        } else {
            None
        }
    }

    /// The record of the game so far, without tags.
    pub fn into_game(self) -> Game {
        let outcome = self.outcome();
        Game {
            tags: Vec::new(),
            variant: self.referee.variant().clone(),
            start: self.start,
            line: self.line,
            end: self.setup,
            result: outcome.map_or(GameResult::Open, GameResult::from),
            reason: outcome.map(|outcome| outcome.reason),
            warnings: Vec::new(),
        }
    }

    pub(super) fn turn(&self) -> Turn<'_> {
        Turn { referee: self.referee, setup: &self.setup, legal: &self.legal }
    }

    /// Makes a legal move, and returns the position that it left.
    pub(super) fn advance(&mut self, played: Played, nags: Vec<u8>) -> Setup {
        let (san, long) = (self.turn().san(&played), long(self.referee, &self.setup, &played));
        let after = self.referee.after(&self.setup, &played);
        self.line.plies.push(Ply { played, san, long, nags, comment: String::new(), variations: Vec::new() });
        let before = std::mem::replace(&mut self.setup, after);
        self.arrive();
        before
    }

    fn arrive(&mut self) {
        self.legal = self.referee.moves(&self.setup);
        let variant = self.referee.variant();
        // A FEN may name a double step that no pawn can take.
        let mut key = if self.setup.en_passant.is_some() && !self.legal.iter().any(Played::is_en_passant) {
            fen::write(&Setup { en_passant: None, ..self.setup.clone() }, variant)
        } else {
            fen::write(&self.setup, variant)
        };
        key.truncate(key.match_indices(' ').nth(3).map_or(key.len(), |(counters, _)| counters));
        let count = self.seen.entry((key, self.setup.memory.clone())).or_default();
        *count += 1;
        self.occurrence = *count;
    }
}
