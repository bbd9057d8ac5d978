//! What a GUI says in UCI.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    mab_fuzz::attempt_text(input, |text| mab::fuzzing::converse(true, mab_fuzz::script(text, "stop")));
});
