//! Games in PGN. Each must read back as it was written.

#![no_main]

use mab_fuzz::{CONDITIONS, attempt_text, built_in, compile, shown};
use mab_model::Fault;
use mab_notation::game::{self, Game, Style};

libfuzzer_sys::fuzz_target!(|input: &[u8]| attempt_text(input, check));

fn read(text: &str) -> Vec<Result<Game, Fault>> {
    game::read(text, None, &CONDITIONS, built_in, compile).collect()
}

fn check(text: &str) {
    for game in read(text).into_iter().filter_map(|game| shown(text, game)) {
        game.warnings.iter().for_each(|warning| _ = shown::<()>(text, Err(warning.clone())));
        let written = game::write(&game, if text.len().is_multiple_of(2) { Style::San } else { Style::Long });
        let again: Vec<_> = read(&written).into_iter().map(|again| again.map(|again| again.line)).collect();
        assert_eq!(again, [Ok(game.line)], "{written}");
    }
}
