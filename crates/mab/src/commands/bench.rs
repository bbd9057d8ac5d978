//! A fingerprint of the search: a refactoring keeps its node count.

use std::time::Instant;

use mab_engine::{Control, Engine, Shortcuts, Task, Team};
use serde_json::json;

use crate::Outcome;
use crate::failure::Status;
use crate::output::Output;
use crate::solving::each_problem;
use crate::source::Source;

const PROBLEMS: &str = include_str!("bench.inp");
/// Fixed, since a table that fills up changes the count.
const MEMORY: usize = 64 << 20;

pub fn run(output: &Output) -> Outcome {
    let mut problems = Vec::new();
    each_problem(&Source::new("bench", PROBLEMS), |problem| problems.push(problem));
    let (started, mut total) = (Instant::now(), 0);
    for problem in problems {
        let (problem, _) = problem?;
        let (twin, name) = (&problem.diagram, problem.credits.titles.concat());
        let engine = Engine::new(&twin.variant, &twin.setup, Shortcuts::default())?;
        let (options, control) = (problem.options, &Control::default());
        let task = Task {
            setup: &twin.setup,
            stipulation: &twin.stipulation,
            options,
            memory: MEMORY,
            team: Team::alone(),
            control,
        };
        let nodes = engine.solve(task, &mut drop).nodes;
        output.either(
            &json!({ "type": "search", "title": name, "nodes": nodes }),
            &format!("{name:32}{nodes:>12}"),
        );
        total += nodes;
    }
    let seconds = started.elapsed().as_secs_f64();
    output.either(
        &json!({ "type": "bench", "nodes": total, "seconds": seconds }),
        &format!("{seconds:.3} s\n{total}"),
    );
    Ok(Status::Done)
}
