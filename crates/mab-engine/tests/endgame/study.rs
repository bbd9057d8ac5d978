//! One material under one set of rules, with its tables in memory.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;

use mab_endgame::{Library, Material, Shelf};
use mab_engine::{Control, Engine, Shortcuts};
use mab_model::{Setup, Side, Variant};

use crate::random;

#[derive(Default)]
pub struct Memory {
    pub files: Mutex<BTreeMap<String, Vec<u8>>>,
    pub rejected: Mutex<Vec<String>>,
}

impl Shelf for Memory {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files.lock().unwrap().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.files.lock().unwrap().insert(name.into(), bytes.into());
        Ok(())
    }

    fn reject(&self, name: &str, _: &str) {
        self.rejected.lock().unwrap().push(name.into());
    }
}

pub struct Study {
    pub engine: Engine,
    pub material: Material,
    pub shelf: Memory,
    pub control: Control,
}

impl Study {
    pub fn new(variant: &Variant, material: &str) -> Self {
        let material = Material::parse(material, variant).unwrap();
        let anywhere = material.setup(variant.geometry.squares(), Side::White);
        let engine = Engine::new(variant, &anywhere, Shortcuts::default()).unwrap();
        Self { engine, material, shelf: Memory::default(), control: Control::default() }
    }

    /// A library that holds nothing yet, on the study's shelf.
    pub fn library(&self) -> Library<'_> {
        Library::new(self.engine.analysis(), &self.shelf, &self.control).unwrap()
    }

    pub fn has(&self, condition: &str) -> bool {
        self.engine.variant().conditions.iter().any(|used| used.name == condition)
    }
}

/// Chess on a small board, without an array, and with the queen as the only promotion.
pub fn small(files: usize, ranks: usize, levels: usize) -> Variant {
    let mut variant = random::resized(files, ranks, levels);
    variant.start = Setup::default();
    variant.pawns.promotions.truncate(1);
    variant
}
