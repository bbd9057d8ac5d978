//! Players and tuners for compiled rules.

use mab_endgame::{Library, Reader, Shelf};
use mab_model::{Control, Fault, Setup};
use mab_play::{Player, Score, Tables, Tuner, Weights};

use crate::Engine;

impl Engine {
    /// A player under these rules, with a hash table of at most `memory` bytes. It may outlive
    /// the engine. Without `weights` it has Mab's own for the rules.
    ///
    /// # Errors
    ///
    /// If the weights are for other rules, or the system has not that much memory.
    pub fn player(&self, weights: Option<&Weights>, memory: usize) -> Result<Player, Fault> {
        Player::new(self.0.clone(), weights, memory)
    }

    /// A tuner for games from `start`, which begins with the weights of [`player`](Self::player).
    ///
    /// # Errors
    ///
    /// If the weights are for other rules.
    pub fn tuner(&self, start: Setup, weights: Option<&Weights>, seed: u64) -> Result<Tuner, Fault> {
        Tuner::new(self.0.clone(), start, weights, seed)
    }

    /// The endgame tables of up to this many `men` that are on `shelf`, for a player. None is built.
    ///
    /// # Errors
    ///
    /// If there can be no tables under these rules.
    pub fn tables(&self, shelf: Box<dyn Shelf + Send>, men: usize) -> Result<Box<dyn Tables + Send>, Fault> {
        Library::new(self.analysis(), &*shelf, &Control::default())?;
        Ok(Box::new(Shelved { engine: self.clone(), shelf, reader: Reader::default(), men }))
    }

    /// Whether a move can do more to the units than move, capture and promote.
    pub fn has_effects(&self) -> bool {
        self.0.laws().has_effects
    }
}

struct Shelved {
    engine: Engine,
    shelf: Box<dyn Shelf + Send>,
    reader: Reader,
    men: usize,
}

impl Tables for Shelved {
    fn men(&self) -> usize {
        self.men
    }

    fn probe(&self, setup: &Setup) -> Option<Score> {
        let value = self.reader.value(self.engine.analysis(), &*self.shelf, setup)?;
        Some(match value.plies() {
            None => Score::Centipawns(0),
            Some(plies) if value.is_win() => Score::Win(plies.into()),
            Some(plies) => Score::Loss(plies.into()),
        })
    }
}
