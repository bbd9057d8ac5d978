//! Damaged PGN gives games or faults, never a panic.

use fastrand::Rng;
use mab_notation::game::{Style, write};

use crate::common::{game, place, read};
use crate::pgn::ANNOTATED;

const SAMPLES: [&str; 4] = [
    ANNOTATED,
    "[Variant \"punch\"]\n\n1. NNg1-f3 g7-g6 2. h2-h4!? FtR h8-g7 3. t[FR]h1-g2 *\n\n1. e4 d5 2. e5 f5 3. exf6 e.p.",
    "[SetUp \"1\"] [FEN \"r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 9\"] 9. O-O 0-0-0 10. b8=Q+[a1=b] ½–½",
    "[FEN \"3/3/R1K|3/3/3|k2/3/R2 b\"] 1... K3b3 2. R1a-2a1 (2. 3a1-2a1) 0-1",
];

const SIGNS: &str = "(){}[]\"\\;%$*.…-–×x:=/+#!?, \n\r\u{a0}\u{feff}\0é0149abehpzBKNOPRW";

fn mutate(text: &mut Vec<char>, signs: &[char], rng: &mut Rng) {
    let at = rng.usize(..text.len());
    let end = text.len().min(at + rng.usize(1..12));
    match rng.u8(..5) {
        0 => _ = text.remove(at),
        1 => text.insert(at, *rng.choice(signs).unwrap()),
        2 => text[at] = *rng.choice(signs).unwrap(),
        3 => _ = text.drain(at..end),
        _ => {
            let (copy, to) = (text[at..end].to_vec(), rng.usize(..text.len()));
            text.splice(to..to, copy);
        }
    }
}

#[test]
fn damaged_pgn_is_refused_or_can_be_written_back() {
    let (mut rng, signs) = (Rng::with_seed(6), SIGNS.chars().collect::<Vec<_>>());
    let (mut games, mut faults) = (0, 0);
    for _ in 0..60 {
        let mut text = String::new();
        for _ in 0..20 {
            let mut damaged: Vec<_> = rng.choice(SAMPLES).unwrap().chars().collect();
            (0..rng.u8(1..4)).for_each(|_| mutate(&mut damaged, &signs, &mut rng));
            text.extend(damaged.into_iter().chain(['\n'; 2]));
        }
        for outcome in read(&text) {
            match outcome {
                Ok(read) => {
                    assert_eq!(game(&write(&read, Style::San)).line, read.line, "{text}");
                    games += 1;
                }
                Err(fault) => {
                    assert!(!fault.message.contains(char::is_control), "{:?}", place(&text, &fault));
                    place(&text, &fault);
                    faults += 1;
                }
            }
        }
    }
    assert!(games > 100 && faults > 100, "{games} games, {faults} faults");
}
