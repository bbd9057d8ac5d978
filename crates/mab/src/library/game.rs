use std::fmt;
use std::time::Duration;

use mab_engine::Limits;
use mab_model::Fault;
use mab_notation::fen;
use mab_notation::game::{self, Style};

use super::Error;
use crate::course::{Course, verdict};
use crate::game::GameArgs;
use crate::mind::{Mind, MindArgs};
use crate::output::Output;
use crate::watch::Watch;

/// A game under way. Moves come back as coordinate moves, such as `e2e4` or `e7e8q`.
///
/// ```
/// let mut game = mab::Game::from_fen("cylinder", "4k3/8/8/8/8/8/8/K7 w - - 0 1")?;
/// assert_eq!(game.legal_moves(), ["a1a2", "a1b1", "a1b2", "a1h1", "a1h2"]);
/// assert!(game.play("Kc3").is_err());
/// game.play("Kh2")?;
/// assert_eq!(game.fen(), "4k3/8/8/8/8/8/7K/8 b - - 1 1");
/// assert!(game.pgn().contains("1. Kh2"));
/// assert!(game.undo() && !game.undo());
/// # Ok::<(), mab::Error>(())
/// ```
#[derive(Clone)]
pub struct Game(Course);

impl Game {
    /// The start of `variant`: the name of a built-in game, or the path of a variant file.
    ///
    /// # Errors
    ///
    /// If there is no such variant, or its file has a fault.
    pub fn new(variant: &str) -> Result<Self, Error> {
        Self::start(variant, None)
    }

    /// As [`new`](Self::new), from another position.
    ///
    /// # Errors
    ///
    /// Also if `fen` is no position of that variant.
    pub fn from_fen(variant: &str, fen: &str) -> Result<Self, Error> {
        Self::start(variant, Some(fen.into()))
    }

    fn start(variant: &str, fen: Option<String>) -> Result<Self, Error> {
        let args =
            GameArgs { variant: Some(variant.into()), condition: Vec::new(), fen, after: None, given: None };
        args.course(false, &Output::silent()).map(Self).map_err(Error::new)
    }

    /// The legal moves, sorted. A draw by repetition or by the count of moves does not empty it.
    pub fn legal_moves(&self) -> Vec<String> {
        let engine = &self.0.engine;
        let mut moves: Vec<_> =
            engine.moves(self.0.setup()).iter().map(|played| played.coordinates(engine.variant())).collect();
        moves.sort();
        moves
    }

    /// Makes a move, given in SAN, in long notation or as a coordinate move.
    ///
    /// # Errors
    ///
    /// If it is no legal move. The error says why, and the game is as it was.
    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        let played = self.0.read_move(text).map_err(Error::new)?;
        self.0.play(played);
        Ok(())
    }

    /// Takes back the last move, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.0.moves().len().checked_sub(1).inspect(|&plies| self.0.truncate(plies)).is_some()
    }

    /// The position now.
    pub fn fen(&self) -> String {
        fen::write(self.0.setup(), self.0.engine.variant())
    }

    /// The game so far.
    pub fn pgn(&self) -> String {
        game::write(&self.0.score().into_game(), Style::San)
    }

    /// The result with its reason, such as `1-0 {mate}`, once the game is over.
    pub fn result(&self) -> Option<String> {
        self.0.score().outcome().map(verdict)
    }

    /// The move that Mab would play after about this much `time` on one thread, if there is a move.
    /// The search prunes, so it proves nothing.
    ///
    /// # Errors
    ///
    /// If Mab cannot play under these rules.
    pub fn best_move(&self, time: Duration) -> Result<Option<String>, Error> {
        let (engine, output) = (&self.0.engine, Output::silent());
        let mut mind = Mind::new(engine, &MindArgs::default()).map_err(Error::new)?;
        let limits = Limits { time: Some(time), ..Limits::default() };
        let thought: Result<_, Fault> = Watch::new(&output, None)
            .run("", None, |control| mind.think(self.0.question(limits, control), &mut |_| {}));
        Ok(thought.map_err(Error::new)?.best().map(|played| played.coordinates(engine.variant())))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.0.engine.variant().name).field(&self.fen()).finish()
    }
}
