//! The endgame table of KPvK on a small board, without its checksum. It is given the right one.

#![no_main]

use std::io;
use std::sync::LazyLock;

use mab_endgame::{Library, Material, Reader, Shelf};
use mab_engine::{Control, Engine};
use sha2::{Digest, Sha256};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/mab/tests/data/tables-1");

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let variant =
        mab::fuzzing::design(&std::fs::read_to_string(format!("{FOLDER}/small.toml")).unwrap()).unwrap();
    mab_fuzz::compile(&variant, &variant.start).unwrap()
});

/// Sound tables, but for this one.
struct Forgery(Vec<u8>);

impl Shelf for Forgery {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(Some(if name.starts_with("KPvK") {
            self.0.clone()
        } else {
            std::fs::read(format!("{FOLDER}/{name}"))?
        }))
    }

    fn write(&self, _: &str, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn reject(&self, _: &str, _: &str) {}
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| mab_fuzz::attempt(input, || check(input)));

fn check(input: &[u8]) {
    let (rules, variant) = (ENGINE.analysis(), ENGINE.variant());
    let (shelf, control) = (Forgery([input, &Sha256::digest(input)].concat()), Control::default());
    if Reader::default().value(rules, &shelf, &variant.start).is_none() {
        return;
    }
    let mut library = Library::new(rules, &shelf, &control).unwrap();
    let material = Material::of(&variant.start, variant).unwrap();
    let _ = (library.line(&variant.start), library.census(&material), library.verify(&material));
}
