//! Solutions for people, in Popeye's layout.

use std::time::Duration;

use mab_diagram::{Diagram, Header, Mark};
use mab_engine::{Completion, Summary};
use mab_model::{Arguments, Fault, Sides, Variant};
use mab_notation::popeye::{self, Notation, Problem, SolutionWriter, Twin};

use super::{Listener, Report};
use crate::output::printable;

/// The name of `variant`, unless it is chess, and its conditions.
pub fn rule_names(variant: &Variant) -> Vec<String> {
    let game = (variant.name != "chess").then(|| variant.name.clone());
    game.into_iter().chain(variant.conditions.iter().map(ToString::to_string)).collect()
}

/// The squares that the conditions of `variant` name, but for holes, which its board shows.
pub fn marks(variant: &Variant) -> Vec<Mark> {
    let (entries, board) = (mab_engine::conditions(), &variant.geometry);
    let marks = variant.conditions.iter().filter_map(|condition| {
        let entry = entries.iter().find(|entry| entry.keyword.name() == condition.name)?;
        let named = condition.arguments.iter().filter_map(|name| board.parse(name));
        let squares: Vec<_> = named.filter(|&square| !board.is_hole(square)).collect();
        let is_occupant = entry.arguments == Arguments::Occupants;
        (!squares.is_empty()).then(|| Mark { name: condition.name.into(), squares, is_occupant })
    });
    marks.collect()
}

/// The diagram of `problem`, on the board of `variant`.
pub fn diagram<'a>(problem: &'a Problem, variant: &'a Variant) -> Diagram<'a> {
    let credits = problem.credits.clone();
    let sides = match problem.options.sides {
        Sides::Usual => None,
        Sides::Exchanged => Some("HalfDuplex".into()),
        Sides::Both => Some("Duplex".into()),
        Sides::FirstToMove(side) => Some(format!("{side} moves first")),
    };

    Diagram {
        symbols: Some(&problem.symbols),
        header: Header {
            authors: credits.authors,
            origins: credits.origins,
            awards: credits.awards,
            titles: credits.titles,
        },
        stipulation: problem.diagram.stipulation.with(problem.options).to_string(),
        conditions: rule_names(variant).into_iter().chain(sides).collect(),
        marks: marks(variant),
        ..Diagram::new(variant, &problem.diagram.setup)
    }
}

/// What stands above the solution.
pub fn heading(problem: &Problem, variant: &Variant) -> Result<String, Fault> {
    let mut text: String =
        problem.credits.remarks.iter().map(|remark| format!("{}\n", printable(remark))).collect();
    if problem.show_board {
        text += &format!("\n{}", diagram(problem, variant).text()?);
    }
    if problem.zero_position {
        text += &format!("\n{}\n", popeye::zero_position(problem.language));
    }
    Ok(text)
}

pub struct TextReport<'a> {
    pub problem: &'a Problem,
    /// In print, a complete solution needs no closing line.
    pub is_for_print: bool,
    pub write: &'a mut (dyn FnMut(&str) + Send),
}

impl Report for TextReport<'_> {
    fn twin<'a>(&'a mut self, twin: &'a Twin) -> Listener<'a> {
        if !twin.label.is_empty() {
            (self.write)(&format!("\n{}\n", format!("{} {}", twin.label, twin.changes).trim_end()));
        }
        let notation = Notation {
            variant: &twin.variant,
            symbols: &self.problem.symbols,
            language: self.problem.language,
        };
        let mut writer = SolutionWriter::new(notation);
        Box::new(move |finding| (self.write)(&writer.write(finding)))
    }

    fn end(&mut self, summary: Summary, time: Duration) {
        let complete = summary.completion == Completion::Complete;
        if complete && self.is_for_print {
            return;
        }
        (self.write)(&format!("\n{}\n", popeye::closing_line(self.problem.language, complete, time)));
    }
}
