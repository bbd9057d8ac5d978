//! A game as plain data.

use std::fmt;

use mab_model::{Fault, Outcome, Played, Setup, Side, Variant};

/// A game whose every move is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Names and values, in the order read. `Result`, `Variant`, `SetUp` and `FEN` are not among
    /// them: the fields below say that.
    pub tags: Vec<(String, String)>,
    /// The rules, as the referee has them.
    pub variant: Variant,
    /// The position before the first move.
    pub start: Setup,
    /// The main line.
    pub line: Line,
    /// The position after it.
    pub end: Setup,
    /// What the final position decides, or else what the score says.
    pub result: GameResult,
    /// `mate`, `repetition` and so on, if the final position decides the result.
    pub reason: Option<&'static str>,
    /// What the score says that is untrue, but does not change the moves.
    pub warnings: Vec<Fault>,
}

impl Game {
    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = &Played> {
        self.line.plies.iter().map(|ply| &ply.played)
    }
}

/// The main line, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The words before the first move.
    pub comment: String,
    /// The moves.
    pub plies: Vec<Ply>,
}

/// One move with its notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    /// The move.
    pub played: Played,
    /// In standard algebraic notation.
    pub san: String,
    /// In long notation.
    pub long: String,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`.
    pub nags: Vec<u8>,
    /// The words after it.
    pub comment: String,
    /// What could have been played instead.
    pub variations: Vec<Line>,
}

/// The result of a game. It displays as in PGN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Side),
    /// `1/2-1/2`.
    Draw,
    /// `*`: unfinished or unknown.
    Open,
}

impl GameResult {
    pub(super) fn parse(text: &str) -> Option<Self> {
        match text.chars().take(8).map(crate::print::plain).collect::<String>().as_str() {
            "1-0" => Some(Self::Win(Side::White)),
            "0-1" => Some(Self::Win(Side::Black)),
            "1/2-1/2" | "½-½" | "1/2" => Some(Self::Draw),
            "*" => Some(Self::Open),
            _ => None,
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner.map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Win(Side::White) => "1-0",
            Self::Win(Side::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Open => "*",
        })
    }
}

/// `12.` for White's move and `12...` for Black's.
pub(super) fn move_number(number: u32, side: Side) -> String {
    format!("{number}{}", if side == Side::White { "." } else { "..." })
}

/// The words of a comment, whatever parts them.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| sign == ' ' || sign.is_control()).filter(|word| !word.is_empty())
}
