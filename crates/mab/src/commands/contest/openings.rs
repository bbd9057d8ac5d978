//! Where the games of a match begin.

use mab_engine::{Control, Limits, Line};
use mab_model::Fault;

use super::Match;
use crate::course::Course;
use crate::failure::Failure;
use crate::game::records::Record;
use crate::output::Output;

/// An opening move is one of this many best, by a search of this many nodes.
const CHOICE: usize = 8;
const NODES: u64 = 6_000;
/// It gives away at most this share of the point.
const TOLERANCE: f64 = 0.1;
const HASH_BYTES: usize = 1 << 20;

pub struct Openings {
    base: Course,
    /// The games of `--openings`, if it is given.
    book: Vec<Record>,
    plies: u8,
    seed: u64,
}

impl Openings {
    pub fn new(args: &Match, output: &Output) -> Result<Self, Failure> {
        let book = args.openings.as_deref().map(|file| Record::read(file, &args.game, output));
        let book = book.transpose()?.unwrap_or_default();
        let (base, plies) = match book.first() {
            Some(first) => (first.course()?, 0),
            None => (args.game.course(false, output)?, args.opening_plies),
        };
        let first = base.score().into_game();
        let others = book.iter().skip(1).map(|record| &record.game);
        for (number, game) in (1..).zip([&first].into_iter().chain(others)) {
            if let Some(reason) = game.reason {
                let fault = Fault::invalid(format!("opening {number} has already ended, by {reason}"));
                return Err(fault.help("shorten it").into());
            }
            if game.variant.name != first.variant.name || game.variant.conditions != first.variant.conditions
            {
                return Err(Fault::invalid(format!("opening {number} has other rules than the first"))
                    .help("keep to one variant")
                    .into());
            }
        }
        Ok(Self { base, book, plies, seed: args.seed })
    }

    /// The first, before any move by chance.
    pub fn base(&self) -> &Course {
        &self.base
    }

    /// The opening with this number. It depends on nothing else but the seed.
    pub fn get(&self, number: usize, control: &Control) -> Result<Course, Fault> {
        if let Some(index) = number.checked_rem(self.book.len()) {
            let (record, base) = (&self.book[index], &self.base);
            // The match ends by saying what these rules had to assume.
            let is_alike =
                record.game.start == *base.start() && record.game.variant == *base.engine.variant();
            return if is_alike { Ok(record.course_under(base.engine.clone())) } else { record.course() };
        }
        let mut course = self.base.clone();
        if self.plies == 0 {
            return Ok(course);
        }
        let mut dice = fastrand::Rng::with_seed(fastrand::Rng::with_seed(self.seed).u64(..) ^ number as u64);
        let mut player = course.engine.player(None, HASH_BYTES)?;
        let limits = Limits { nodes: Some(NODES), lines: CHOICE, ..Limits::default() };
        for _ in 0..self.plies {
            let lines = player.think(course.question(limits, control), &mut |_| {})?.lines;
            let least = lines.first().map_or(0.0, |best| best.score.expectation() - TOLERANCE);
            // A win in sight is left to the players, and a loss is not walked into.
            let is_sound =
                |line: &&Line| line.score.expectation() >= least && line.score.moves_to_end().is_none();
            let Some(line) = dice.choice(lines.iter().filter(is_sound).collect::<Vec<_>>()) else { break };
            course.play(line.moves[0].clone());
        }
        Ok(course)
    }
}
