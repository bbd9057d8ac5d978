//! Variant files.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| mab_fuzz::attempt_text(input, check));

fn check(text: &str) {
    if let Some(variant) = mab::fuzzing::design(text) {
        mab_fuzz::play(&variant, &variant.start);
    }
}
