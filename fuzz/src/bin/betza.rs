//! A move in Betza's notation, which is then given to a piece on a small board.

#![no_main]

use mab_fuzz::{attempt_text, play, shown};
use mab_notation::betza;

const WRAPS: [&str; 3] = ["[]", r#"["files"]"#, r#"["files", "ranks"]"#];

libfuzzer_sys::fuzz_target!(|input: &[u8]| attempt_text(input, check));

fn check(text: &str) {
    if shown(text, betza::parse(text)).is_none() {
        return;
    }
    let file = format!(
        "name = 'piece'\narray = 'k4/3x1/1x3/2X2/X3K'\nboard = {{ size = '5x5', wraps = {} }}\n\
         pieces = {{ K = {{ name = 'king', betza = 'W', royal = true }}, X = {{ name = 'x', betza = '{text}' }} }}",
        WRAPS[text.len() % WRAPS.len()]
    );
    let variant = mab::fuzzing::design(&file).expect("a variant file takes any move");
    play(&variant, &variant.start);
}
