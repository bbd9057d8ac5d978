//! The name of a variant on one line, and a FEN on the next. It is also read as a target of `construct`.

#![no_main]

use mab_fuzz::{attempt_text, built_in, play, shown};
use mab_notation::variant::built_in_text;
use mab_notation::{fen, target};

libfuzzer_sys::fuzz_target!(|input: &[u8]| attempt_text(input, check));

fn check(text: &str) {
    let (name, text) = text.split_once('\n').unwrap_or(("", text));
    let mut variant = built_in(Some(name).filter(|name| built_in_text(name).is_some())).unwrap();
    shown(text, target::read(text, &variant));
    if let Some(setup) = shown(text, fen::read(text, &mut variant)) {
        play(&variant, &setup);
    }
}
