//! A problem's commands, collected. Squares and piece letters are still words, since the
//! command that gives them their meaning may come last.

use std::ops::Range;

use mab_model::{Arguments, Attributes, ConditionUse, Fault, Side, Stipulation};

use super::options::Choices;
use super::words::Word;
use crate::popeye::Credits;

/// Like units of one side: `Rc2c4`.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub side: Side,
    pub attributes: Attributes,
    /// The piece's symbol, followed by its squares unless they are `squares`.
    pub piece: Word<'a>,
    pub squares: Option<Word<'a>>,
}

/// A condition, as one place in the input names it.
pub struct Mention<'a> {
    /// Without its squares.
    pub condition: ConditionUse,
    pub arguments: Arguments,
    pub squares: Vec<Word<'a>>,
    /// The symbols among its arguments, and those of its modifiers.
    pub pieces: Vec<Word<'a>>,
    /// The modifiers that have arguments.
    pub details: Vec<Mention<'a>>,
}

impl Mention<'_> {
    pub fn new(name: &'static str, arguments: Arguments) -> Self {
        let condition = ConditionUse::new(name);
        Self { condition, arguments, squares: Vec::new(), pieces: Vec::new(), details: Vec::new() }
    }
}

/// A command that puts units on the board.
pub enum Source<'a> {
    Pieces(Vec<Placement<'a>>),
    Forsyth(Word<'a>),
    GameArray(Word<'a>),
}

/// One step from the diagram to a twin.
pub enum Change<'a> {
    Move(Word<'a>, Word<'a>),
    Exchange(Word<'a>, Word<'a>),
    Remove(Word<'a>),
    Add(Vec<Placement<'a>>),
    Substitute(Word<'a>, Word<'a>),
    Rotate(Word<'a>),
    Mirror(Word<'a>),
    Shift(Word<'a>, Word<'a>),
    PolishType,
    Stipulation(Stipulation),
    Conditions(Vec<Mention<'a>>),
}

/// A `twin` or `ZeroPosition` command.
pub struct Twinning<'a> {
    pub span: Range<usize>,
    pub continued: bool,
    pub changes: Vec<Change<'a>>,
}

/// Where a command stands, with its arguments.
pub struct Clause {
    /// Its English name.
    pub command: &'static str,
    pub keyword: Range<usize>,
    pub end: usize,
}

#[derive(Default)]
pub struct Draft<'a> {
    /// Each command, in order, for a text that is to be edited.
    pub clauses: Vec<Clause>,
    /// Where each option and each condition begins.
    pub items: Vec<usize>,
    /// The text of the diagram, without the twins. Absent if there are only remarks.
    pub span: Option<Range<usize>>,
    pub credits: Credits,
    pub variant: Option<Word<'a>>,
    pub definitions: Vec<Word<'a>>,
    pub fen: Option<Word<'a>>,
    pub sources: Vec<Source<'a>>,
    pub stipulation: Option<Stipulation>,
    /// How many sources and conditions stand before the stipulation.
    pub before_stipulation: (usize, usize),
    /// The length in Jacobi's `play help`.
    pub play: Option<Word<'a>>,
    pub conditions: Vec<Mention<'a>>,
    pub choices: Choices<'a>,
    /// The first word that stands without its command, as in print.
    pub printed: Option<Word<'a>>,
    /// The number of units that is printed below a diagram: `(9+3)`.
    pub count: Option<Word<'a>>,
    pub zero_position: bool,
    pub twinnings: Vec<Twinning<'a>>,
    pub warnings: Vec<Fault>,
}
