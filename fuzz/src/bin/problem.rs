//! Problems in Popeye's language: read, drawn, and now and then solved.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    mab_fuzz::attempt_text(input, |text| mab::fuzzing::problems(text, text.len().is_multiple_of(4)));
});
