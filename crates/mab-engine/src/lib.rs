//! The engine behind one plain type.
//!
//! This crate resolves the names of conditions and picks the instance. It is the only one in
//! which the generic code is compiled, so its callers build quickly.

mod play;

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use mab_conditions::{clashes, entries as conditions, rival_modifiers};
use mab_endgame::Analysis;
pub use mab_model::{Completion, Control, Summary};
use mab_model::{Fault, Finding, Played, Referee, Setup, Side, Square, Target, Variant};
use mab_play::Arena;
pub use mab_play::{
    Clock, Level, Limits, Line, Player, Question, Round, Score, Tables, Thought, Tuner, Weights,
};
pub use mab_proof::{Census, Length, Order, Proof, Verdict};
pub use mab_rules::Shortcuts;
use mab_rules::{Instance, Rules, WithRules};
pub use mab_solve::Task;
pub use mab_team::{Accounts, Cores, Ledger, Role, STACK_BYTES, Team, Topic};

/// Compiled rules. They serve the position they were made for and all that follow from it.
#[derive(Clone)]
pub struct Engine(Arc<dyn Compiled>);

impl Engine {
    /// Compiles `variant` with its conditions, for play from `setup`.
    ///
    /// # Errors
    ///
    /// If the conditions do not fit each other, the board or the position.
    pub fn new(variant: &Variant, setup: &Setup, shortcuts: Shortcuts) -> Result<Self, Fault> {
        let engine = mab_conditions::rulebook(variant, setup)?.compile(setup, shortcuts, Erase);
        engine.caveat()?;
        Ok(engine)
    }

    /// As [`new`](Self::new), for a game in which the side to move is known.
    ///
    /// # Errors
    ///
    /// Also if the side to move could take a king.
    pub fn for_game(variant: &Variant, setup: &Setup, shortcuts: Shortcuts) -> Result<Self, Fault> {
        let engine = Self::new(variant, setup, shortcuts)?;
        if engine.0.is_en_prise(setup) {
            let (mover, other) = (setup.turn, !setup.turn);
            return Err(Fault::invalid(format!("{other} is in check, but it is {mover}'s move"))
                .help(format!("give the move to {other}, or correct the position")));
        }
        Ok(engine)
    }

    /// Why a condition has ended the game in `setup`, whichever side is to move, if one has.
    pub fn ended_by_condition(&self, setup: &Setup) -> Option<&'static str> {
        self.0.ended_by_condition(setup)
    }

    /// Whether there can be a mate under these rules.
    pub fn has_mate(&self) -> bool {
        self.0.has_mate()
    }

    /// The path of each check to the side to move, from the checker to the king.
    pub fn checks(&self, setup: &Setup) -> Vec<Vec<Square>> {
        self.0.checks(setup)
    }

    /// The squares that a condition keeps units of `side` from, wherever they stand.
    pub fn barred(&self, setup: &Setup, side: Side) -> Vec<Square> {
        self.0.barred(setup, side)
    }

    /// The number of move sequences of `depth` plies, or nothing if `stop` was raised.
    pub fn perft(&self, setup: &Setup, depth: u32, stop: &AtomicBool) -> Option<u64> {
        self.0.perft(setup, depth, stop)
    }

    /// The hash of `setup`. Another run's ledger is of use only if it came to the same.
    pub fn fingerprint(&self, setup: &Setup) -> Topic {
        self.0.fingerprint(setup)
    }

    /// The rules as endgame tables need them.
    pub fn analysis(&self) -> &dyn Analysis {
        self.0.as_ref()
    }

    /// Solves `task`, passing each finding to `report` as soon as it is proved.
    pub fn solve(&self, task: Task, report: &mut dyn FnMut(Finding)) -> Summary {
        self.0.solve(task, report)
    }

    /// As [`solve`](Self::solve), for a proof game.
    pub fn prove(&self, proof: Proof, report: &mut (dyn FnMut(Finding) + Send)) -> Summary {
        self.0.prove(proof, report)
    }

    /// Fills `order` on the threads of the current `rayon` pool, passing each game to `report`.
    pub fn construct(&self, order: Order, report: &mut (dyn FnMut(Vec<Played>) + Send)) -> Verdict {
        self.0.construct(order, report)
    }

    /// Every move that can have led to `setup`, with the position before it, unless the rules do not
    /// say enough to tell.
    pub fn last_moves(&self, setup: &Setup) -> Option<Vec<(Setup, Played)>> {
        self.0.last_moves(setup)
    }

    /// The first ply of `game` that the bounds on proof games would refuse, if they are at fault.
    pub fn first_refusal(&self, setup: &Setup, game: &[Played], target: &Target) -> Option<usize> {
        self.0.first_refusal(setup, game, target)
    }
}

/// The variant as its conditions leave it, without the cost of compiling tables.
///
/// # Errors
///
/// As [`Engine::new`].
pub fn resolve(variant: &Variant, setup: &Setup) -> Result<Variant, Fault> {
    Ok(mab_conditions::rulebook(variant, setup)?.variant().clone())
}

impl Deref for Engine {
    type Target = dyn Referee;

    fn deref(&self) -> &Self::Target {
        self.0.as_ref()
    }
}

trait Compiled: Analysis + Arena {
    fn checks(&self, setup: &Setup) -> Vec<Vec<Square>>;
    fn barred(&self, setup: &Setup, side: Side) -> Vec<Square>;
    fn has_mate(&self) -> bool;
    fn is_en_prise(&self, setup: &Setup) -> bool;
    fn fingerprint(&self, setup: &Setup) -> Topic;
    fn ended_by_condition(&self, setup: &Setup) -> Option<&'static str>;
    fn perft(&self, setup: &Setup, depth: u32, stop: &AtomicBool) -> Option<u64>;
    fn solve(&self, task: Task, report: &mut dyn FnMut(Finding)) -> Summary;
    fn prove(&self, proof: Proof, report: &mut (dyn FnMut(Finding) + Send)) -> Summary;
    fn first_refusal(&self, setup: &Setup, game: &[Played], target: &Target) -> Option<usize>;
    fn last_moves(&self, setup: &Setup) -> Option<Vec<(Setup, Played)>>;
    fn construct(&self, order: Order, report: &mut (dyn FnMut(Vec<Played>) + Send)) -> Verdict;
}

impl<I: Instance> Compiled for Rules<I> {
    fn ended_by_condition(&self, setup: &Setup) -> Option<&'static str> {
        let [white, black] = Side::BOTH.map(|turn| self.ending(&self.position(setup, turn)));
        white.and(black).map(|outcome| outcome.reason)
    }

    fn checks(&self, setup: &Setup) -> Vec<Vec<Square>> {
        self.check_paths(&self.position(setup, setup.turn), setup.turn)
    }

    fn barred(&self, setup: &Setup, side: Side) -> Vec<Square> {
        self.barred_squares(&self.position(setup, side))
    }

    fn has_mate(&self) -> bool {
        Rules::has_mate(self)
    }

    fn is_en_prise(&self, setup: &Setup) -> bool {
        Rules::is_en_prise(self, &self.position(setup, setup.turn))
    }

    fn fingerprint(&self, setup: &Setup) -> Topic {
        self.key(&self.position(setup, setup.turn), 0).into()
    }

    fn perft(&self, setup: &Setup, depth: u32, stop: &AtomicBool) -> Option<u64> {
        Rules::perft(self, &self.position(setup, setup.turn), depth, stop)
    }

    fn solve(&self, task: Task, report: &mut dyn FnMut(Finding)) -> Summary {
        mab_solve::solve(self, task, report)
    }

    fn prove(&self, proof: Proof, report: &mut (dyn FnMut(Finding) + Send)) -> Summary {
        mab_proof::solve(self, proof, report)
    }

    fn last_moves(&self, setup: &Setup) -> Option<Vec<(Setup, Played)>> {
        mab_proof::last_moves(self, setup)
    }

    fn construct(&self, order: Order, report: &mut (dyn FnMut(Vec<Played>) + Send)) -> Verdict {
        mab_proof::construct(self, order, report)
    }

    fn first_refusal(&self, setup: &Setup, game: &[Played], target: &Target) -> Option<usize> {
        mab_proof::first_refusal(self, setup, game, target)
    }
}

struct Erase;

impl WithRules for Erase {
    type Output = Engine;

    fn with<I: Instance>(self, rules: Rules<I>) -> Engine {
        Engine(Arc::new(rules))
    }
}
