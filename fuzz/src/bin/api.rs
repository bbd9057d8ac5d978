//! A route of the workbench's server on one line, and then the body of the request.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| mab_fuzz::attempt(input, || check(input)));

fn check(input: &[u8]) {
    let (route, body) = input.split_at(input.iter().position(|&byte| byte == b'\n').unwrap_or(input.len()));
    mab::fuzzing::request(&String::from_utf8_lossy(route), body.get(1..).unwrap_or_default());
}
