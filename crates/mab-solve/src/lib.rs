//! The solver: any stipulation under any rules. Each is a tree of battles and help play.
//!
//! It proves, and never guesses: nothing is pruned without a licence from the rules, and with
//! [`Shortcuts::None`](mab_rules::Shortcuts) there is no hash table and no ordering either.

mod battle;
mod bound;
mod goal;
mod help;
mod licence;
mod node;
mod phases;
mod picture;
mod search;
mod sieve;
mod spoiler;
mod team;
mod trail;

use mab_model::{Completion, Control, Finding, Options, Setup, Stipulation, Summary};
use mab_rules::{Instance, Rules};
use mab_team::{Claims, Room, Table, Team};

use node::Script;
use phases::Start;
use search::{Common, Search};

/// A problem, and the means to solve it.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// The diagram, [traced](Stipulation::traced) before the rules were compiled for it. Its side to
    /// move does not count.
    pub setup: &'a Setup,
    /// What is asked.
    pub stipulation: &'a Stipulation,
    /// What to look for.
    pub options: Options,
    /// The most bytes for the hash table, the bound and the pictures.
    pub memory: usize,
    /// The threads and the ledger.
    pub team: Team<'a>,
    /// Stops the search, and shows its progress.
    pub control: &'a Control,
}

impl Task<'_> {
    /// The bytes for the bound, and again for the pictures.
    fn aside(&self) -> usize {
        self.memory / 8
    }
}

/// Solves `task`, passing each finding to `report` as soon as it is proved.
pub fn solve<I: Instance>(rules: &Rules<I>, task: Task, report: &mut dyn FnMut(Finding)) -> Summary {
    let (usual, plan) = task.stipulation.plan_under(task.options);
    let spare = task.options.non_trivial.map_or(0, |option| option.spare);
    let starters = task.options.sides.starters(usual, plan.passes_first());
    let mut summary = Summary { completion: Completion::Complete, nodes: 0 };
    for (half, &side) in starters.iter().enumerate() {
        let (script, claims) = (Script::new(&plan, side, spare), Claims::new(task.team.cores.count()));
        let mut room = Room::new(if rules.is_plain() { 0 } else { task.memory - 2 * task.aside() });
        let table = Table::new(&mut room);
        let common = Common { rules, task, script: &script, table: &table, claims: claims.as_ref(), half };
        let mut search = Search::new(common, report);
        search.progress = search.progress.part(half, starters.len());
        let defender = plan.defender(side);
        let completion = match search.show_phases(&script.root, Start { side, skipped: 0, defender }) {
            Ok(()) if rules.exceeded().is_some() => Completion::Stopped,
            Ok(()) if search.has_reached_limit => Completion::SolutionLimit,
            Ok(()) => Completion::Complete,
            Err(_) => Completion::Stopped,
        };
        summary = summary.and(Summary { completion, nodes: search.nodes });
        if completion == Completion::Stopped {
            break;
        }
    }
    summary
}
