//! `conditions`

use mab_model::{ConditionEntry, Fault, Variant};

use super::table::{Table, Value};
use crate::popeye::add_conditions;

/// Adds the file's conditions to the inherited ones of `variant`, which has its board.
pub(super) fn read(file: &Table, known: &[ConditionEntry], variant: &mut Variant) -> Result<(), Fault> {
    for value in file.read("conditions", Value::list)?.unwrap_or_default() {
        let text = value.text()?;
        if text.trim().is_empty() {
            return Err(value.expected("the name of a condition"));
        }
        add_conditions(text, known, variant).map_err(|fault| value.locate(fault))?;
    }
    Ok(())
}
