//! The name of a variant on one line, and a FEN on the next. It is also read as a target of `construct`.

#![no_main]

use std::collections::HashMap;
use std::sync::LazyLock;

use mab_fuzz::{attempt_text, built_in, play, shown};
use mab_model::Variant;
use mab_notation::{fen, target, variant};

static VARIANTS: LazyLock<HashMap<&str, Variant>> =
    LazyLock::new(|| variant::built_in_names().map(|name| (name, built_in(Some(name)).unwrap())).collect());

libfuzzer_sys::fuzz_target!(|input: &[u8]| attempt_text(input, check));

fn check(text: &str) {
    let (name, text) = text.split_once('\n').unwrap_or(("", text));
    let mut variant = VARIANTS.get(name).unwrap_or(&VARIANTS["chess"]).clone();
    shown(text, target::read(text, &variant));
    if let Some(setup) = shown(text, fen::read(text, &mut variant)) {
        play(&variant, &setup);
    }
}
