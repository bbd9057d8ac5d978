//! The stipulations `dia` and `a=>b`.

use std::sync::atomic::AtomicU64;

use mab_model::{
    Completion, Control, Finding, Formula, Goal, Line, Options, Phase, Play, Played, Setup, Share, Side,
    Sides, Summary, Target,
};
use mab_rules::{Instance, Rules};
use mab_team::{Room, Team};

use crate::aim::Aim;
use crate::bound::Bound;
use crate::rhythm::Rhythm;
use crate::search::{Halt, Listener, Search};
use crate::table::Table;

/// A proof game, and the means to solve it.
#[derive(Clone, Copy)]
pub struct Proof<'a> {
    /// Where the games start. Its side to move does not count.
    pub start: &'a Setup,
    /// Where they end.
    pub target: &'a Target,
    /// The play and its length.
    pub formula: Formula,
    /// For whom it is solved, and whether with set play.
    pub options: Options,
    /// The most games to list in each phase. The rest are counted.
    pub listed: u64,
    /// The most bytes for the table and the bound.
    pub memory: usize,
    /// The threads and the ledger.
    pub team: Team<'a>,
    /// Stops the search, and shows its progress.
    pub control: &'a Control,
}

/// Solves `proof`, passing each finding to `report` as soon as it is proved.
pub fn solve<I: Instance>(
    rules: &Rules<I>,
    proof: Proof,
    report: &mut (dyn FnMut(Finding) + Send),
) -> Summary {
    let Proof { formula, options, .. } = proof;
    let (rhythm, plies) = match formula.play {
        Play::Series => (Rhythm::Series, formula.moves),
        Play::SeriesHelp => (Rhythm::SeriesAndReply, formula.moves + 1),
        _ => (Rhythm::Alternate, 2 * formula.moves + u16::from(formula.half)),
    };
    let black_begins = formula.goal == Goal::AToB && (rhythm == Rhythm::Series) == options.white_to_play;
    let usual = if black_begins { Side::Black } else { Side::White };
    let mut parts = Vec::new();
    for first in options.sides.starters(usual, false) {
        let is_exchanged = first != usual && !matches!(options.sides, Sides::FirstToMove(_));
        let defender = if is_exchanged { Side::White } else { Side::Black };
        let part = Part { phase: Phase { set_play: false, first }, rhythm, plies, defender };
        let phase = Phase { set_play: true, first: !first };
        match rhythm {
            _ if !options.set_play || plies == 1 => {}
            Rhythm::Alternate => parts.push(Part { phase, plies: plies - 1, ..part }),
            Rhythm::SeriesAndReply => {
                parts.push(Part { phase, rhythm: Rhythm::Alternate, plies: 1, defender })
            }
            Rhythm::Series => {}
        }
        parts.push(part);
    }
    let mut summary = Summary { completion: Completion::Complete, nodes: 0 };
    for (index, part) in parts.iter().enumerate() {
        summary = summary.and(part.solve(rules, proof, index, Share::WHOLE.part(index, parts.len()), report));
        if summary.completion == Completion::Stopped {
            break;
        }
    }
    summary
}

/// The play of one phase.
#[derive(Clone, Copy)]
struct Part {
    phase: Phase,
    rhythm: Rhythm,
    plies: u16,
    defender: Side,
}

impl Part {
    fn solve<I: Instance>(
        self,
        rules: &Rules<I>,
        proof: Proof,
        index: usize,
        share: Share,
        report: &mut (dyn FnMut(Finding) + Send),
    ) -> Summary {
        let Self { phase, rhythm, plies, defender } = self;
        report(Finding::Phase(phase));
        let start = rules.position(proof.start, phase.first).defended_by(defender);
        if rules.is_en_prise(&start) {
            report(Finding::KingEnPrise);
            return Summary { completion: Completion::Complete, nodes: 0 };
        }
        let mut room = Room::new(if rules.is_plain() { 0 } else { proof.memory / 2 });
        let (aim, table) = (&Aim::new(rules, proof.target), &Table::new(&mut room));
        let bound =
            Bound::new(rules, aim, table, proof.start, rhythm.moves(phase.first, plies)).map(Bound::exact);
        let search = Search {
            rules,
            aim,
            bound: bound.as_ref(),
            table,
            scratch: proof.memory / 2,
            control: proof.control,
            team: proof.team,
            part: index,
            rhythm,
            ends_at_target: true,
            nodes: AtomicU64::new(0),
        };
        let (step, shortest) = match rhythm {
            _ if proof.formula.exact => (1, plies),
            Rhythm::Alternate => (2, 2 - plies % 2),
            Rhythm::Series => (1, 1),
            Rhythm::SeriesAndReply => (1, 2),
        };
        let mut lines = Lines { proof, phase, report, found: 0 };
        let result = (shortest..=plies).step_by(step).try_for_each(|length| {
            // The longest takes nearly all the time.
            let share = if length == plies { share } else { share.between(0.0, 0.0) };
            search.run(&start, length, share, &mut lines)?;
            let is_short = proof.options.stop_on_short && lines.found > 0 && length < plies;
            if is_short { Err(Halt::Enough) } else { Ok(()) }
        });
        let Lines { found, .. } = lines;
        if found > proof.listed.into() {
            report(Finding::Count {
                games: found,
                listed: proof.listed,
                is_exact: result.is_ok() && found < u128::MAX,
            });
        }
        let completion = match result {
            Ok(()) => Completion::Complete,
            Err(Halt::Enough) => Completion::SolutionLimit,
            Err(Halt::Stopped) => Completion::Stopped,
        };
        Summary { completion, nodes: search.nodes.into_inner() }
    }
}

struct Lines<'a> {
    proof: Proof<'a>,
    phase: Phase,
    report: &'a mut (dyn FnMut(Finding) + Send),
    found: u128,
}

impl Listener for Lines<'_> {
    fn wants_more(&self) -> bool {
        self.found < self.proof.listed.into()
    }

    fn game(&mut self, moves: Vec<Played>) -> Result<(), Halt> {
        let numbered = if self.phase.set_play { !self.phase.first } else { self.phase.first };
        let mut number = u16::from(self.phase.set_play);
        let numbers = moves.iter().map(|played| {
            number += u16::from(played.unit.side == numbered);
            (played.unit.side == numbered).then_some(number)
        });
        let (numbers, goal) = (numbers.collect(), Some(self.proof.formula.goal));
        (self.report)(Finding::Line(Line { skips_first_move: false, moves, numbers, goal }));
        self.unlisted(1)
    }

    fn unlisted(&mut self, count: u128) -> Result<(), Halt> {
        // What the table happens to know must not show in the count.
        let most = self.proof.options.max_solutions.map(u128::from);
        self.found = self.found.saturating_add(count).min(most.unwrap_or(u128::MAX));
        if Some(self.found) == most { Err(Halt::Enough) } else { Ok(()) }
    }
}
