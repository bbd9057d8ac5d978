//! Known numbers of move sequences.

use std::sync::atomic::AtomicBool;

use mab_engine::{Engine, Shortcuts};
use mab_notation::fen;
use serde_json::Value;

use crate::reference::Reference;
use crate::support::built_in;

const MOST_NODES: u64 = 340_000;
const MOST_PLAIN_NODES: u64 = 10_000;

#[test]
fn founding_games() {
    check(include_str!("../data/perft.jsonl"));
}

/// The counts are those of Fairy-Stockfish.
#[test]
fn other_games() {
    check(include_str!("../data/perft-other-games.jsonl"));
}

fn check(lines: &str) {
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut variant = built_in(case["variant"].as_str().unwrap());
        let setup = match case["fen"].as_str() {
            Some(text) => fen::read(text, &mut variant).unwrap_or_else(|fault| panic!("{fault}: {line}")),
            None => variant.start.clone(),
        };
        let counts: Vec<_> =
            case["counts"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap()).collect();
        assert_eq!(
            Reference::new(&variant, &setup).moves(&setup).len() as u64,
            counts[0],
            "reference: {line}"
        );
        for (shortcuts, most) in [(Shortcuts::default(), MOST_NODES), (Shortcuts::None, MOST_PLAIN_NODES)] {
            let engine = Engine::for_game(&variant, &setup, shortcuts)
                .unwrap_or_else(|fault| panic!("{fault}: {line}"));
            for (depth, &count) in (1..).zip(&counts).take_while(|&(_, &count)| count <= most) {
                let found = engine.perft(&setup, depth, &AtomicBool::new(false));
                assert_eq!(found, Some(count), "depth {depth}, {shortcuts:?}: {line}");
            }
        }
    }
}
