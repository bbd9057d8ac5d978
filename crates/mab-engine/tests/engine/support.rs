//! What all subjects share.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use mab_board::Indexer;
use mab_engine::Shortcuts;
use mab_model::{ConditionUse, Setup, Variant};
use mab_notation::{fen, variant};

/// Every way in which the engine can run.
pub fn all_shortcuts() -> [Shortcuts; 3] {
    [Shortcuts::default(), Shortcuts::All(Indexer::Magic), Shortcuts::None]
}

/// Reads `Pandemic RexInclusive, SiameseKings`.
pub fn conditions(text: &'static str) -> Vec<ConditionUse> {
    let read = |part: &'static str| {
        let mut words = part.split_whitespace();
        let bare = ConditionUse::new(words.next()?);
        Some(ConditionUse { modifiers: words.collect(), ..bare })
    };
    text.split(',').filter_map(read).collect()
}

pub fn built_in(name: &str) -> Variant {
    variant::built_in(name, &mab_engine::conditions()).unwrap()
}

/// All that is needed to understand a failure.
pub fn describe(variant: &Variant, setup: &Setup) -> String {
    let conditions: Vec<_> = variant.conditions.iter().map(ToString::to_string).collect();
    let pieces: Vec<_> =
        variant.pieces.iter().map(|piece| format!("{}={}", piece.letter, piece.betza)).collect();
    let Variant { geometry, pawns, castling, .. } = variant;
    format!(
        "{}\n{conditions:?} {pieces:?}\n{geometry:?}\n{pawns:?}\n{castling:?}",
        fen::write(setup, variant)
    )
}

/// How often each interesting case came up.
#[derive(Debug, Default)]
pub struct Tally(BTreeMap<String, u64>);

impl Tally {
    pub fn note(&mut self, case: &str, occurred: bool) {
        if occurred {
            *self.0.entry(case.into()).or_default() += 1;
        }
    }

    pub fn count(&self, case: &str) -> u64 {
        self.0.get(case).copied().unwrap_or(0)
    }

    #[track_caller]
    pub fn expect(&self, least: u64, cases: &[&str]) {
        for case in cases {
            assert!(self.count(case) >= least, "too few of {case:?}: {self:?}");
        }
    }
}

/// Plays `rounds` seeded rounds, times the scale. There is no tally if only one seed was asked for.
pub fn seeded(rounds: u64, round: impl Fn(&mut Rng, &mut Tally)) -> Option<Tally> {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let only = setting("MAB_TEST_SEED");
    let seeds = only.map_or(0..rounds * setting("MAB_TEST_SCALE").unwrap_or(1), |seed| seed..seed + 1);
    let mut tally = Tally::default();
    let fails = |&seed: &u64| {
        catch_unwind(AssertUnwindSafe(|| round(&mut Rng::with_seed(seed), &mut tally))).is_err()
    };
    let failures: Vec<_> = seeds.filter(fails).take(5).collect();
    assert!(failures.is_empty(), "failed with MAB_TEST_SEED in {failures:?}");
    println!("{tally:?}");
    only.is_none().then_some(tally)
}
