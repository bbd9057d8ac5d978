//! What went wrong, shown with its place.

use std::process::ExitCode;

use annotate_snippets::{Level, Renderer};
use mab_model::{Fault, FaultKind};
use serde::{Deserialize, Serialize};

use crate::output::place::Place;
use crate::source::Source;

/// How a run ended. When several things happened, the later kind here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Done,
    Unsupported,
    BadInput,
    CutShort,
    CannotWrite,
}

impl Status {
    pub const fn code(self) -> u8 {
        match self {
            Status::Done => 0,
            Status::CannotWrite => 1,
            Status::BadInput => 2,
            Status::Unsupported => 3,
            Status::CutShort => 4,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}

/// A fault with the line that it points at.
#[derive(Clone, Debug)]
pub struct Failure {
    pub fault: Fault,
    /// Where it is, and then the lines of other texts that led there.
    pub places: Vec<Place>,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { fault, places: Vec::new() }
    }
}

impl Failure {
    /// `fault`, whose span is in `source`.
    pub fn new(mut fault: Fault, source: &Source) -> Self {
        let place = fault.span.as_ref().and_then(|span| source.place(span));
        if place.is_none() {
            fault.message = format!("{}: {}", source.name, fault.message);
        }
        Self { fault, places: Vec::from_iter(place) }
    }

    pub fn status(&self) -> Status {
        match self.fault.kind {
            FaultKind::Invalid => Status::BadInput,
            FaultKind::Unsupported => Status::Unsupported,
        }
    }

    /// A fault that carries its place in its words, for when one text names another.
    pub fn to_fault(&self) -> Fault {
        let message = match self.places.first() {
            Some(place) => format!("{}:{}:{}: {}", place.name, place.line, place.column, self.fault.message),
            None => self.fault.message.clone(),
        };
        Fault { message, span: None, ..self.fault.clone() }
    }

    /// The message, the line with the word marked, and what to try.
    pub fn render(&self, level: Level, colour: bool) -> String {
        let snippets = self.places.iter().flat_map(Place::elements);
        let help = self.fault.help.as_ref().map(|help| Level::HELP.message(crate::output::printable(help)));
        let report = level.primary_title(&self.fault.message).elements(snippets).elements(help);
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[report])
    }
}
