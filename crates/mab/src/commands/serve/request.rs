//! What requests say about games and problems. No name in them is ever taken for a path.

use std::collections::BTreeMap;
use std::fmt::Display;

use mab_model::{Fault, Side, Variant};
use mab_notation::popeye::Problem;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::failure::Failure;
use crate::game::GameArgs;
use crate::solving;
use crate::source::Source;
use crate::variants;

pub fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Fault> {
    serde_json::from_slice(body).map_err(puzzling)
}

pub fn puzzling(cause: impl Display) -> Fault {
    Fault::invalid(format!("the request is not understood: {cause}")).help("see docs/api.md")
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    White,
    Black,
    Neutral,
}

impl Colour {
    /// A neutral unit is White's in a position.
    pub fn side(self) -> Side {
        if self == Self::Black { Side::Black } else { Side::White }
    }
}

/// The rules and the start of a game.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    variant: Option<String>,
    /// The text of a variant file.
    design: Option<String>,
    pub conditions: Vec<String>,
    fen: Option<String>,
}

impl Game {
    /// As the command line would give it, after `moves`.
    pub fn arguments(&self, moves: &[String]) -> Result<GameArgs, Failure> {
        let variant = match (&self.design, &self.variant) {
            (Some(_), Some(_)) => {
                return Err(Fault::invalid("a game has a variant or a design")
                    .help("give one of them")
                    .into());
            }
            (Some(text), None) => variants::design(text)?,
            (None, name) => {
                variants::with_board_of_conditions(variants::built_in(name.as_deref().unwrap_or("chess"))?)
            }
        };
        Ok(GameArgs {
            variant: None,
            given: Some(variant),
            condition: self.conditions.clone(),
            fen: self.fen.clone(),
            after: Some(moves.join(" ")),
        })
    }
}

/// One problem of a text.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    pub text: String,
    number: Option<std::num::NonZeroUsize>,
    /// A variant file that the text may call by its name.
    design: Option<String>,
}

impl Text {
    pub fn number(&self) -> usize {
        self.number.map_or(1, usize::from)
    }

    pub fn design(&self) -> Result<Option<Variant>, Failure> {
        self.design.as_deref().map(variants::design).transpose()
    }

    pub fn source(&self) -> Result<Source, Failure> {
        Ok(Source::sealed("problem", &self.text, self.design()?))
    }
}

/// Problem `number` of `source` with the variant of its diagram, and how many problems there are.
pub fn choose(source: &Source, number: usize) -> (Result<(Problem, Variant), Failure>, usize) {
    let (mut chosen, mut count) = (Err(Fault::invalid(format!("there is no problem {number}")).into()), 0);
    solving::each_problem(source, |problem| {
        count += 1;
        if count == number {
            chosen = problem;
        }
    });
    (chosen, count)
}

/// Moves from the start of a game, or from a problem.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Line {
    pub game: Option<Game>,
    pub problem: Option<Text>,
    /// Which twin, from 0, if not the diagram.
    pub twin: Option<usize>,
    /// Who begins in a solution. A proof game then starts from its first position.
    pub first: Option<Colour>,
    pub moves: Vec<String>,
    /// What no route knows. Serde cannot refuse it where this is flattened into a request.
    #[serde(flatten)]
    pub strays: BTreeMap<String, IgnoredAny>,
}
