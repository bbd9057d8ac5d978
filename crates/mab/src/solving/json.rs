//! Solutions for programs. `docs/commands.md` describes the objects.

use std::time::Duration;

use mab_engine::{Completion, Summary};
use mab_model::{Finding, Line, Mark, Phase, Role, TreeMove};
use mab_notation::fen;
use mab_notation::popeye::{Notation, Problem, Twin};
use serde_json::{Value, json};

use super::{Job, Listener, Report};
use crate::json;
use crate::output::Output;

pub struct JsonReport<'a> {
    problem: &'a Problem,
    number: usize,
    output: &'a Output,
}

impl<'a> JsonReport<'a> {
    pub fn begin(job: &Job<'a>) -> Self {
        let Job { problem, number, source, output, .. } = *job;
        let credits = &problem.credits;
        output.object(&json!({
            "type": "problem",
            "problem": number,
            "file": source.name,
            "authors": credits.authors,
            "origins": credits.origins,
            "awards": credits.awards,
            "titles": credits.titles,
            "remarks": credits.remarks,
            "warnings": json::warnings(&problem.warnings),
        }));
        Self { problem, number, output }
    }
}

impl Report for JsonReport<'_> {
    fn twin<'a>(&'a mut self, twin: &'a Twin) -> Listener<'a> {
        let label = twin.letter();
        let position = fen::write(&twin.setup, &twin.variant);
        self.output.object(&json!({
            "type": "twin",
            "problem": self.number,
            "twin": label,
            "changes": twin.changes.split_whitespace().collect::<Vec<_>>().join(" "),
            "continued": twin.label.starts_with('+'),
            "stipulation": twin.stipulation.with(self.problem.options).to_string(),
            "variant": twin.variant.name,
            "conditions": twin.variant.conditions.iter().map(ToString::to_string).collect::<Value>(),
            "pieces": twin.variant.pieces.iter().map(|piece| (piece.letter.to_string(), &*piece.name)).collect::<Value>(),
            "board": position.split(' ').next(),
        }));
        let notation = Notation {
            variant: &twin.variant,
            symbols: &self.problem.symbols,
            language: self.problem.language,
        };
        let mut writer = TwinWriter { report: self, twin, label, notation, phase: None, open: Vec::new() };
        Box::new(move |finding| writer.write(finding))
    }

    fn end(&mut self, summary: Summary, time: Duration) {
        self.output.object(&json!({
            "type": "end",
            "problem": self.number,
            "complete": summary.completion == Completion::Complete,
            "nodes": summary.nodes,
            "seconds": time.as_secs_f64(),
        }));
    }
}

struct TwinWriter<'a> {
    report: &'a JsonReport<'a>,
    twin: &'a Twin,
    label: Option<&'a str>,
    notation: Notation<'a>,
    phase: Option<Phase>,
    /// The branch of the tree that is still growing, from its root.
    open: Vec<(TreeMove, Vec<Value>)>,
}

impl Drop for TwinWriter<'_> {
    fn drop(&mut self) {
        self.close_from(0);
    }
}

impl TwinWriter<'_> {
    fn write(&mut self, finding: &Finding) {
        match finding {
            Finding::Move(node) => {
                self.close_from(node.ply);
                self.open.push((node.clone(), Vec::new()));
            }
            Finding::Line(line) => self.emit("solution", "moves", self.line(line)),
            Finding::Count { games, listed, is_exact } => {
                // As text, since it may be beyond the numbers of JSON.
                let count = json!({ "games": games.to_string(), "listed": listed, "exact": is_exact });
                self.emit("count", "count", count);
            }
            // The threats that follow tell the same.
            Finding::Mark(..) => {}
            Finding::KingEnPrise => self.emit("unplayable", "reason", "king en prise".into()),
            Finding::Phase(phase) => {
                self.close_from(0);
                self.phase = Some(*phase);
            }
        }
    }

    fn line(&self, line: &Line) -> Value {
        let moves = line.moves.iter().enumerate().map(|(index, played)| {
            let goal = line.goal.filter(|_| index + 1 == line.moves.len());
            json::played(played, &self.twin.variant, &self.notation.long_move(played, goal))
        });
        moves.collect()
    }

    /// Finishes the moves at `ply` and deeper. A root that is finished is printed.
    fn close_from(&mut self, ply: u16) {
        while let Some((node, replies)) = self.open.pop_if(|(node, _)| node.ply >= ply) {
            let role = json::role(node.role);
            let mut object = json::played(
                &node.played,
                &self.twin.variant,
                &self.notation.long_move(&node.played, node.goal),
            );
            object["role"] = role.into();
            object["goal"] = node.goal.is_some().into();
            object["zugzwang"] = (node.mark == Some(Mark::Zugzwang)).into();
            object["next"] = replies.into();
            match (self.open.last_mut(), node.role) {
                (Some((_, siblings)), _) => siblings.push(object),
                (None, Role::Try | Role::Obligation | Role::Threat | Role::Unanswered) => {
                    self.emit(role, "tree", object)
                }
                (None, _) => self.emit("solution", "tree", object),
            }
        }
    }

    fn emit(&self, kind: &str, field: &str, value: Value) {
        let is_set_play = self.phase.is_some_and(|phase| phase.set_play);
        self.report.output.object(&json!({
            "type": if is_set_play && kind == "solution" { "set_play" } else { kind },
            "problem": self.report.number,
            "twin": self.label,
            "first": self.phase.map(|phase| json::side(phase.first)),
            field: value,
        }));
    }
}
