//! Diagrams of positions and problems: as text, SVG, PNG and LaTeX.
//!
//! ```
//! use mab_diagram::Diagram;
//! use mab_model::Variant;
//!
//! let chess = Variant::chess();
//! let diagram = Diagram { stipulation: "h#2".into(), ..Diagram::new(&chess, &chess.start) };
//! assert!(diagram.text()?.ends_with("  h#2                       16 + 16\n"));
//! # Ok::<(), mab_model::Fault>(())
//! ```
//!
//! SVG and PNG are written from one scene, so they show the same picture. Lettering in a PNG is
//! set in the DejaVu fonts (Bitstream Vera licence), which the `dejavu` crate embeds.

mod figurine;
mod latex;
mod picture;
mod text;
mod trail;
mod view;
mod words;

use mab_model::{Fault, Kind, Setup, Square, Variant};

pub use crate::figurine::sprite::figurine;
use crate::picture::{png, svg};
use crate::view::View;

/// The lines above the board, in the order they are shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// Who composed it.
    pub authors: Vec<String>,
    /// Where it was published.
    pub origins: Vec<String>,
    /// What it won.
    pub awards: Vec<String>,
    /// Its motto or dedication.
    pub titles: Vec<String>,
}

/// Squares that a condition singles out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// What the legend calls them.
    pub name: String,
    /// Where they are.
    pub squares: Vec<Square>,
    /// Whether something that is no unit stands on them.
    pub is_occupant: bool,
}

/// A position and what is printed round it.
///
/// Every format refuses a position, path or shift that does not fit the board, and shows
/// control characters in text as `\u{1b}`.
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    /// The board and the pieces. Its conditions are named only if they are in `conditions`.
    pub variant: &'a Variant,
    /// What stands where.
    pub setup: &'a Setup,
    /// How each kind is written, by [`Kind::index`], if not by its letter.
    pub symbols: Option<&'a [String]>,
    /// The lines above the board.
    pub header: Header,
    /// What stands below the board, to the left of the piece count.
    pub stipulation: String,
    /// One line each.
    pub conditions: Vec<String>,
    /// The squares that the conditions name.
    pub marks: Vec<Mark>,
    /// One line each, with its label: `b) wKe1-->e2`.
    pub twins: Vec<String>,
    /// Preformatted lines.
    pub solution: Option<String>,
    /// Each from origin to destination, with every cell that it passes.
    pub paths: Vec<Vec<Square>>,
    /// By how many files the picture rolls to the right, and by how many ranks upwards.
    pub shift: (i32, i32),
}

impl<'a> Diagram<'a> {
    /// The bare position.
    pub fn new(variant: &'a Variant, setup: &'a Setup) -> Self {
        Self {
            variant,
            setup,
            symbols: None,
            header: Header::default(),
            stipulation: String::new(),
            conditions: Vec::new(),
            marks: Vec::new(),
            twins: Vec::new(),
            solution: None,
            paths: Vec::new(),
            shift: (0, 0),
        }
    }

    /// Popeye's layout, from the first credit (or the frame) to a final newline.
    ///
    /// | mark | meaning |
    /// |---|---|
    /// | `<` `>`, `^` `v` | joined edges |
    /// | `~` | the peace bump |
    /// | `*`, `@` | an empty cell that a path passes, or ends on |
    /// | `-K`, `=K` | a black unit, a neutral one |
    /// | blank | a hole |
    pub fn text(&self) -> Result<String, Fault> {
        Ok(text::write(&View::new(self)?))
    }

    /// A picture in the style of a problem magazine. Fails if the text makes it too large.
    pub fn svg(&self) -> Result<String, Fault> {
        Ok(svg::write(&picture::lay_out(&View::new(self)?)?))
    }

    /// The picture of [`svg`](Self::svg) at twice its size. Also fails on a character that the
    /// fonts lack: they have Latin, Greek and Cyrillic.
    pub fn png(&self) -> Result<Vec<u8>, Fault> {
        png::write(&picture::lay_out(&View::new(self)?)?)
    }

    /// A document for `pdflatex` and the `diagram` package. Fails on what these cannot set, such
    /// as text that is not in Latin letters.
    pub fn latex(&self) -> Result<String, Fault> {
        latex::write(&View::new(self)?)
    }

    fn symbol(&self, kind: Kind) -> String {
        match self.symbols {
            Some(symbols) => words::visible(&symbols[kind.index()]),
            None => words::visible(&self.variant.piece(kind).letter.to_string()),
        }
    }
}
