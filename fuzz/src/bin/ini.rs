//! Fairy-Stockfish's `variants.ini`.

#![no_main]

use mab_fuzz::{CONDITIONS, attempt_text, play, shown};
use mab_notation::ini::Collection;

libfuzzer_sys::fuzz_target!(|input: &[u8]| attempt_text(input, check));

fn check(text: &str) {
    let Some(games) = shown(text, Collection::read(text)) else { return };
    for name in games.names() {
        if let Some(import) = shown(text, games.import(name, &CONDITIONS)) {
            play(&import.variant, &import.variant.start);
        }
    }
}
