//! What a GUI says in CECP.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    mab_fuzz::attempt_text(input, |text| mab::fuzzing::converse(false, mab_fuzz::script(text, "?")));
});
