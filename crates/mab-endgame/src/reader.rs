//! Quick answers from the tables that have already been built.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use mab_model::{Control, Setup};

use crate::table::Table;
use crate::{Analysis, Library, Material, Shelf, Value};

/// Reads each table from a shelf when it is first asked about, and keeps it. It builds none,
/// and many threads can ask at once.
#[derive(Default)]
pub struct Reader(RwLock<HashMap<Material, Option<Arc<Table>>>>);

impl Reader {
    /// The value of a position without castling or en passant, if the shelf has a sound table
    /// for it. The `rules` must be the same at every call.
    pub fn value(&self, rules: &dyn Analysis, shelf: &dyn Shelf, setup: &Setup) -> Option<Value> {
        let material = Material::of(setup, rules.variant()).ok()?;
        let held = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&material).cloned();
        let table = held.unwrap_or_else(|| {
            let load =
                |material: &Material| Library::new(rules, shelf, &Control::default()).ok()?.shelved(material);
            let mut tables = self.0.write().unwrap_or_else(PoisonError::into_inner);
            tables.entry(material).or_insert_with_key(load).clone()
        })?;
        Some(table.entry(setup, rules.variant())).filter(|&value| value != Value::NO_POSITION)
    }
}
