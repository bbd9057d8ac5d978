mod json;
mod text;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use mab_engine::{Completion, Cores, Engine, Proof, Summary, Task, Team};
use mab_model::{Fault, Finding, Goal, Phase, Setup, Sides, Variant};
use mab_notation::popeye::{self, Context, Problem, Twin};

use crate::failure::{Failure, Status};
use crate::output::Output;
use crate::source::Source;
use crate::variants::{Named, with_board_of_conditions};
use crate::watch::Watch;
use crate::{Outcome, args, game};

pub use text::{TextReport, diagram, marks, rule_names};

#[derive(Args)]
pub struct Solve {
    /// Problem files [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Args)]
pub struct Limits {
    /// Stop the whole run after this many seconds, and print what was found
    #[arg(long, value_name = "S", value_parser = args::seconds, allow_negative_numbers = true)]
    pub time: Option<Duration>,
    /// The most memory for the hash table
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = args::bytes)]
    memory: usize,
    /// The most solutions of a proof game to print; the rest are counted
    #[arg(long, value_name = "N", default_value = "10000")]
    list: u64,
    /// Turn every shortcut off, as a cross-check
    #[arg(long)]
    plain: bool,
}

/// Takes the findings of one twin, which ends when this is dropped.
pub type Listener<'a> = Box<dyn FnMut(&Finding) + Send + 'a>;

/// Shows the solution of one problem as it grows.
pub trait Report: Send {
    fn twin<'a>(&'a mut self, twin: &'a Twin) -> Listener<'a>;

    fn end(&mut self, summary: Summary, time: Duration);
}

pub fn run(solve: &Solve, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let stdin = [PathBuf::from("-")];
    let paths = if solve.files.is_empty() { &stdin } else { &solve.files[..] };
    let sources: Vec<_> = paths.iter().map(|path| Source::read(path)).collect();
    let watch = Watch::new(output, solve.limits.time);
    if !output.is_json {
        output.line(concat!("Mab ", env!("CARGO_PKG_VERSION")));
    }
    let (mut status, mut number, mut unsolved) = (Status::Done, 0, 0);
    for source in &sources {
        let source = match source {
            Ok(source) => source,
            Err(failure) => {
                status = status.max(output.refuse(failure));
                continue;
            }
        };
        each_problem(source, |problem| {
            number += 1;
            // A problem is begun even too late, so that a closing line marks the output as partial.
            if status == Status::CutShort {
                unsolved += 1;
                return;
            }
            let solved = problem.and_then(|(problem, shown)| {
                Job {
                    problem: &problem,
                    number,
                    source,
                    limits: &solve.limits,
                    threads,
                    watch: &watch,
                    output,
                }
                .print(&shown)
            });
            status =
                status.max(solved.unwrap_or_else(|failure| output.refuse_one("problem", number, &failure)));
        });
    }
    if status == Status::CutShort {
        watch.cut_short(&if unsolved > 0 {
            format!("; problems not begun: {unsolved}")
        } else {
            String::new()
        });
    }
    Ok(status)
}

/// Visits each problem of `source` with the variant of its diagram, as its conditions leave it.
/// A problem comes whole or not at all: a twin whose rules have no meaning refuses it.
pub fn each_problem(source: &Source, mut visit: impl FnMut(Result<(Problem, Variant), Failure>)) {
    let variants = Named::by(source);
    let variant = |name: &str| variants.load(name);
    let conditions = mab_engine::conditions();
    let resolve = |twin: &Twin| {
        let (variant, setup) = start(twin);
        mab_engine::resolve(variant, setup).map_err(|fault| fault.at(twin.span.clone()))
    };
    let context = Context { conditions: &conditions, variant: &variant, with_board_of_conditions };
    for problem in popeye::read(&source.text, &context) {
        let checked = problem.and_then(|problem| {
            problem.twins.iter().try_for_each(|twin| resolve(twin).map(drop))?;
            // A zero position is only shown, so it need not be playable.
            let Twin { variant, setup, .. } = &problem.diagram;
            let shown = mab_engine::resolve(variant, setup).unwrap_or_else(|_| variant.clone());
            Ok((problem, shown))
        });
        visit(checked.map_err(|fault| variants.blame(fault)));
    }
}

/// The rules and the position from which `twin` is played.
fn start(twin: &Twin) -> (&Variant, &Setup) {
    twin.journey.as_ref().map_or((&twin.variant, &twin.setup), |journey| (&journey.variant, &journey.start))
}

/// One problem, and the means to solve it.
pub struct Job<'a> {
    pub problem: &'a Problem,
    /// Its place in the run, from 1.
    pub number: usize,
    pub source: &'a Source,
    pub limits: &'a Limits,
    pub threads: Option<NonZeroUsize>,
    pub watch: &'a Watch<'a>,
    pub output: &'a Output,
}

impl Job<'_> {
    /// Solves it to stdout. `shown` is the variant of its diagram.
    fn print(&self, shown: &Variant) -> Outcome {
        let Self { problem, source, output, .. } = *self;
        if output.is_json {
            return self.solve(&mut json::JsonReport::begin(self));
        }
        output.text(&text::heading(problem, shown).map_err(|fault| source.blame(fault))?);
        self.solve(&mut TextReport { problem, is_for_print: false, write: &mut |text| output.text(text) })
    }

    pub fn solve(&self, report: &mut dyn Report) -> Outcome {
        let Self { problem, source, watch, output, .. } = *self;
        problem.warnings.iter().for_each(|warning| output.warn(&source.blame(warning.clone())));
        let started = Instant::now();
        let deadline = problem.max_time.and_then(|time| started.checked_add(time));
        let (mut status, mut total) = (Status::Done, Summary { completion: Completion::Complete, nodes: 0 });
        for twin in &problem.twins {
            let is_late =
                watch.stop_reason().is_some() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let (summary, fault) = match is_late {
                true => (Summary { completion: Completion::Stopped, nodes: 0 }, None),
                false => self.solve_twin(twin, deadline, report)?,
            };
            total = total.and(summary);
            if let Some(fault) = fault {
                status =
                    output.refuse_one("problem", self.number, &source.blame(fault.at(twin.span.clone())));
            }
        }
        report.end(total, started.elapsed());
        // A limit that the problem itself sets is part of what was asked.
        let cut_short = total.completion == Completion::Stopped && watch.stop_reason().is_some();
        Ok(if cut_short { Status::CutShort } else { status })
    }

    /// How the search went, and the fault if the twin cannot be played at all.
    fn solve_twin(
        &self,
        twin: &Twin,
        deadline: Option<Instant>,
        report: &mut dyn Report,
    ) -> Result<(Summary, Option<Fault>), Failure> {
        let (options, memory) = (self.problem.options, self.limits.memory);
        let (variant, setup) = start(twin);
        let proof = twin.journey.as_ref().zip(twin.stipulation.formula());
        let team = Team { cores: &Cores::new(self.threads.map_or(2, usize::from), 1), ledger: None };
        let engine = Engine::new(variant, setup, game::shortcuts(self.limits.plain))?;
        if twin.stipulation.goal() == Some(Goal::Mate)
            && !engine.variant().pieces.iter().any(|piece| piece.royal)
        {
            let fault = Fault::invalid("no piece is royal under these rules, so there can be no mate");
            let fault =
                fault.at(twin.span.clone()).help("to leave a side without a move, ask for stalemate: =");
            self.output.warn(&self.source.blame(fault));
        }
        let mut show = report.twin(twin);
        let (mut phase, mut blocked) = (None, Vec::new());
        let label = format!("{} {}", twin.label, twin.stipulation);
        let summary = self.watch.run(label.trim(), deadline, |control| {
            let report = &mut |finding| {
                match (&finding, phase) {
                    (Finding::Phase(next), _) => phase = Some(*next),
                    (Finding::KingEnPrise, Some(Phase { set_play: false, first })) => blocked.push(first),
                    _ => {}
                }
                show(&finding);
            };
            let Some((journey, formula)) = proof else {
                return engine.solve(
                    Task { setup, stipulation: &twin.stipulation, options, memory, team, control },
                    report,
                );
            };
            let (target, listed) = (&journey.target, self.limits.list);
            let proof = Proof { start: setup, target, formula, options, listed, memory, team, control };
            engine.prove(proof, report)
        });
        drop(show);
        match engine.caveat() {
            Ok(Some(warning)) => self.output.warn(&self.source.blame(warning.at(twin.span.clone()))),
            Ok(None) => {}
            Err(fault) => return Ok((summary, Some(fault))),
        }
        let halves = if options.sides == Sides::Both { 2 } else { 1 };
        let fault = match blocked[..] {
            [first, ..] if blocked.len() == halves => Some(
                Fault::invalid(format!("{first} begins, but {} is already in check", !first))
                    .help("correct the position or the stipulation"),
            ),
            _ => engine.ended_by_condition(setup).map(|reason| {
                Fault::invalid(format!("the game is already over in the diagram: {reason}"))
                    .help("correct the position or the rules")
            }),
        };
        Ok((summary, fault))
    }
}
