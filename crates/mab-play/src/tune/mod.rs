//! Tuning by self-play: quick games from level positions, then a fit of the weights to what the
//! searches and the results said about their quiet positions.

mod fit;
mod games;

use std::sync::Arc;

use fit::Sample;
use mab_model::{Control, Fault, Setup};
use rayon::prelude::*;

use crate::Player;
use crate::board::Arena;
use crate::eval::{Chart, Evaluator, Values, Weights};

/// Enough for the short searches of these games.
const HASH_BYTES: usize = 1 << 20;
/// The games that one player plays in a row. It is fixed, so that threads do not change the result.
const BATCH: usize = 8;
/// Older positions make way beyond this many.
const MOST_SAMPLES: usize = 1_000_000;

/// What one round of games has brought.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// The games that were finished.
    pub games: usize,
    /// The positions of the fit, from this round and earlier ones.
    pub positions: usize,
    /// How far the evaluation missed this round's targets before the fit and after it: the root
    /// mean square, as a share of the point.
    pub errors: [f64; 2],
}

/// Improves the weights for one set of rules, round by round.
pub struct Tuner {
    arena: Arc<dyn Arena>,
    chart: Arc<Chart>,
    start: Setup,
    /// Where tuning began, and what a weight is drawn back to where the games say little.
    anchor: Values,
    values: Values,
    samples: Vec<Sample>,
    dice: fastrand::Rng,
}

impl Tuner {
    /// A tuner for games from `start`. It begins with the weights that a [`Player`] would have.
    ///
    /// # Errors
    ///
    /// If the weights are for other rules.
    pub fn new(
        arena: Arc<dyn Arena>,
        start: Setup,
        weights: Option<&Weights>,
        seed: u64,
    ) -> Result<Self, Fault> {
        let chart = Arc::new(Chart::new(arena.variant(), arena.laws()));
        let values = Weights::resolve(weights, arena.variant(), &chart)?;
        Ok(Self {
            arena,
            chart,
            start,
            anchor: values.clone(),
            values,
            samples: Vec::new(),
            dice: fastrand::Rng::with_seed(seed),
        })
    }

    /// Plays `games` at `nodes` a move on the threads of the current `rayon` pool, and fits the
    /// weights. If it is stopped, it fits them to the games that were finished.
    ///
    /// # Errors
    ///
    /// If there is no memory for a player.
    pub fn round(&mut self, games: usize, nodes: u64, control: &Control) -> Result<Round, Fault> {
        let evaluator = Arc::new(Evaluator::new(Arc::clone(&self.chart), &self.values));
        let (seed, batches) = (self.dice.u64(..), games.div_ceil(BATCH));
        let play = |batch: usize| {
            let mut player = Player::with(Arc::clone(&self.arena), Arc::clone(&evaluator), HASH_BYTES)?;
            let mut dice = fastrand::Rng::with_seed(seed.wrapping_add(batch as u64));
            let game = |_| {
                let samples = games::play(&mut player, &self.start, nodes, &mut dice, control)?;
                control.set_done(control.done() + 1.0 / games as f64);
                Some(samples)
            };
            Ok((0..BATCH.min(games - batch * BATCH)).map_while(game).collect::<Vec<_>>())
        };
        let wanted = (0..batches).into_par_iter().filter(|_| !control.is_stopped());
        let played: Vec<_> =
            wanted.map(play).collect::<Result<Vec<_>, Fault>>()?.into_iter().flatten().collect();
        let (games, weights) = (played.len(), self.values[0].len());
        let fresh: Vec<_> = played
            .into_iter()
            .flatten()
            .map(|(trace, target)| Sample::new(&trace, target, weights))
            .collect();
        let (before, count) = (fit::error(&fresh, &self.values), fresh.len().min(MOST_SAMPLES));
        self.samples.extend(fresh);
        self.samples.drain(..self.samples.len().saturating_sub(MOST_SAMPLES));
        fit::fit(
            &self.samples,
            &mut self.values,
            &self.anchor,
            self.arena.variant(),
            self.chart.laws.is_lopsided,
        );
        let after = fit::error(&self.samples[self.samples.len() - count..], &self.values);
        Ok(Round { games, positions: self.samples.len(), errors: [before, after] })
    }

    /// The weights so far.
    pub fn weights(&self) -> Weights {
        Weights::of(&self.values, self.arena.variant(), &self.chart)
    }
}
