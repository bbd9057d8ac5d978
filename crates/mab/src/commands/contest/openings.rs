//! Where the games of a match begin.

use mab_engine::{Control, Limits, Line};
use mab_model::Fault;

use super::Match;
use crate::course::Course;
use crate::failure::Failure;
use crate::output::Output;

/// An opening move is one of this many best, by a search of this many nodes.
const CHOICE: usize = 8;
const NODES: u64 = 6_000;
/// It gives away at most this share of the point.
const TOLERANCE: f64 = 0.1;
const HASH_BYTES: usize = 1 << 20;

pub struct Openings {
    /// Never empty.
    courses: Vec<Course>,
    plies: u8,
    seed: u64,
}

impl Openings {
    pub fn new(args: &Match, output: &Output) -> Result<Self, Failure> {
        let (courses, plies) = match &args.openings {
            Some(file) => {
                (Course::read(file, &args.game, output)?.into_iter().map(|(course, _)| course).collect(), 0)
            }
            None => (vec![args.game.course(false, output)?], args.opening_plies),
        };
        for (number, course) in (1..).zip(&courses) {
            if let Some(outcome) = course.score().outcome() {
                return Err(Fault::invalid(format!(
                    "opening {number} has already ended, by {}",
                    outcome.reason
                ))
                .help("shorten it")
                .into());
            }
            let rules = |course: &Course| {
                (course.engine.variant().name.clone(), course.engine.variant().conditions.clone())
            };
            if rules(course) != rules(&courses[0]) {
                return Err(Fault::invalid(format!("opening {number} has other rules than the first"))
                    .help("keep to one variant")
                    .into());
            }
        }
        Ok(Self { courses, plies, seed: args.seed })
    }

    /// The first, before any move by chance.
    pub fn base(&self) -> &Course {
        &self.courses[0]
    }

    /// The opening with this number. It depends on nothing else but the seed.
    pub fn get(&self, number: usize, control: &Control) -> Result<Course, Fault> {
        let mut course = self.courses[number % self.courses.len()].clone();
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
