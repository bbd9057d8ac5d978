//! Solutions for a page: each move as soon as it is proved, with all that is needed to replay it.

use std::time::Duration;

use mab_engine::{Completion, Summary};
use mab_model::{Finding, Goal, Mark, Played, TreeMove};
use mab_notation::popeye::{Notation, Problem, SolutionWriter, Twin};
use serde_json::{Value, json};

use crate::json;
use crate::output::Output;
use crate::solving::{Listener, Report};

pub struct PageReport<'a> {
    pub problem: &'a Problem,
    pub output: &'a Output,
}

impl Report for PageReport<'_> {
    fn twin<'a>(&'a mut self, twin: &'a Twin) -> Listener<'a> {
        let Self { problem, output } = *self;
        let changes = twin.changes.split_whitespace().collect::<Vec<_>>().join(" ");
        let label = format!("{} {changes}", twin.label).trim().to_owned();
        let print = if label.is_empty() { String::new() } else { format!("\n{label}\n") };
        output.object(&json!({ "type": "twin", "label": label, "print": print }));
        let notation =
            Notation { variant: &twin.variant, symbols: &problem.symbols, language: problem.language };
        let mut writer = SolutionWriter::new(notation);
        Box::new(move |finding| {
            let mut object = describe(finding, notation);
            object["print"] = writer.write(finding).into();
            output.object(&object);
        })
    }

    fn end(&mut self, summary: Summary, time: Duration) {
        self.output.object(&json!({
            "type": "end",
            "complete": summary.completion == Completion::Complete,
            "nodes": summary.nodes,
            "seconds": time.as_secs_f64(),
        }));
    }
}

fn describe(finding: &Finding, notation: Notation) -> Value {
    let step = |played: &Played, goal: Option<Goal>, number: Option<u16>| {
        let text = notation.long_move(played, goal);
        json!([json::side(played.unit.side), played.coordinates(notation.variant), number, text])
    };
    match finding {
        Finding::Phase(phase) => {
            json!({ "type": "phase", "set_play": phase.set_play, "first": json::side(phase.first) })
        }
        Finding::Line(line) => {
            let steps = line.moves.iter().zip(&line.numbers).enumerate().map(|(index, (played, &number))| {
                step(played, line.goal.filter(|_| index + 1 == line.moves.len()), number)
            });
            json!({ "type": "line", "steps": steps.collect::<Value>() })
        }
        &Finding::Move(TreeMove { ply, role, ref played, goal, mark, .. }) => {
            let role = json::role(role);
            let (step, zugzwang) = (step(played, goal, Some(ply.div_ceil(2))), mark == Some(Mark::Zugzwang));
            json!({ "type": "node", "ply": ply, "role": role, "zugzwang": zugzwang, "step": step })
        }
        Finding::Count { games, .. } => json!({ "type": "count", "games": games.to_string() }),
        Finding::KingEnPrise | Finding::Mark(..) => json!({ "type": "remark" }),
    }
}
