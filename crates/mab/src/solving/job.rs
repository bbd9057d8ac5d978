//! One problem: its twins in turn, each to a report.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use mab_engine::{Completion, Cores, Engine, Proof, Summary, Task, Team};
use mab_model::{Fault, Finding, Goal, Phase, Setup, Sides, Variant};
use mab_notation::popeye::{Problem, Twin};

use super::journal::Journal;
use super::{Limits, TextReport, json, text};
use crate::failure::{Failure, Status};
use crate::output::Output;
use crate::source::Source;
use crate::watch::{self, Watch};
use crate::{Outcome, game};

/// Takes the findings of one twin, which ends when this is dropped.
pub type Listener<'a> = Box<dyn FnMut(&Finding) + Send + 'a>;

/// Shows the solution of one problem as it grows.
pub trait Report: Send {
    fn twin<'a>(&'a mut self, twin: &'a Twin) -> Listener<'a>;

    fn end(&mut self, summary: Summary, time: Duration);
}

/// What the problems of a run share.
pub struct Means<'a> {
    pub(super) limits: &'a Limits,
    pub(super) cores: Cores,
    /// The problems that are solved at once. Each has an equal part of the memory.
    pub(super) jobs: usize,
    pub(super) journal: Option<&'a Journal>,
}

impl<'a> Means<'a> {
    /// For one problem at a time.
    pub fn new(limits: &'a Limits, threads: Option<NonZeroUsize>) -> Self {
        Self { limits, cores: Cores::new(watch::thread_count(threads), 1), jobs: 1, journal: None }
    }
}

/// The rules and the position from which `twin` is played.
pub fn start(twin: &Twin) -> (&Variant, &Setup) {
    twin.journey.as_ref().map_or((&twin.variant, &twin.setup), |journey| (&journey.variant, &journey.start))
}

/// One problem, and the means to solve it.
pub struct Job<'a> {
    pub problem: &'a Problem,
    /// Its place in the run, from 1.
    pub number: usize,
    pub source: &'a Source,
    pub means: &'a Means<'a>,
    pub watch: &'a Watch<'a>,
    pub output: &'a Output,
}

impl Job<'_> {
    /// Solves it to stdout. `shown` is the variant of its diagram.
    pub(super) fn print(&self, shown: &Variant) -> Outcome {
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
        for (index, twin) in problem.twins.iter().enumerate() {
            let is_late =
                watch.stop_reason().is_some() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let (summary, fault) = match is_late {
                true => (Summary { completion: Completion::Stopped, nodes: 0 }, None),
                false => self.solve_twin(index, deadline, report)?,
            };
            total = total.and(summary);
            if let Some(fault) = fault {
                status =
                    output.refuse_one("problem", self.number, &source.blame(fault.at(twin.span.clone())));
            }
        }
        if total.completion == Completion::Stopped {
            self.means.journal.inspect(|journal| journal.note_gap());
        }
        report.end(total, started.elapsed());
        // A limit that the problem itself sets is part of what was asked.
        let cut_short = total.completion == Completion::Stopped && watch.stop_reason().is_some();
        Ok(if cut_short { Status::CutShort } else { status })
    }

    /// How the search went, and the fault if the twin cannot be played at all.
    fn solve_twin(
        &self,
        index: usize,
        deadline: Option<Instant>,
        report: &mut dyn Report,
    ) -> Result<(Summary, Option<Fault>), Failure> {
        let Means { limits, ref cores, jobs, journal } = *self.means;
        let (twin, options, memory) =
            (&self.problem.twins[index], self.problem.options, limits.memory / jobs);
        let (variant, setup) = start(twin);
        let setup = &twin.stipulation.traced(setup, &variant.geometry);
        let proof = twin.journey.as_ref().zip(twin.stipulation.formula());
        let engine = Engine::new(variant, setup, game::shortcuts(limits.plain))?;
        let place = (self.number, index);
        let ledger = journal.map(|journal| journal.open(place, &engine, setup));
        let team = Team { cores, ledger: ledger.as_deref() };
        if twin.stipulation.goal() == Some(Goal::Mate) && !engine.has_mate() {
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
            let (target, listed) = (&journey.target, limits.list);
            let proof = Proof { start: setup, target, formula, options, listed, memory, team, control };
            engine.prove(proof, report)
        });
        drop(show);
        let doubt = journal
            .and_then(|journal| journal.close(place, summary.completion != Completion::Stopped))
            .map(Fault::invalid);
        match engine.caveat().map(|warning| warning.or(doubt)) {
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
