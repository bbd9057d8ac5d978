//! `array`: the position that a game starts from.

use mab_model::{Fault, Setup, Variant};

use super::table::{Table, Value};
use super::{board, pieces};
use crate::fen;

/// `variant` has all its other rules.
pub(super) fn read(file: &Table, base: &Variant, variant: &Variant) -> Result<Setup, Fault> {
    let mut fixed = Variant { resizable: false, ..variant.clone() };
    match (file.get("array"), file.get("inherits")) {
        (Some(value), _) => read_own(value, &mut fixed),
        (None, Some(inherits)) => inherit(base, &mut fixed).map_err(|why| {
            inherits.fault(format!("the inherited array does not fit: {why}")).help("add array = \"FEN\"")
        }),
        (None, None) => Err(Fault::invalid("the variant has no array").help("add array = \"FEN\"")),
    }
}

fn read_own(value: Value, variant: &mut Variant) -> Result<Setup, Fault> {
    let text = value.text()?;
    let setup = fen::read(text, variant).map_err(|fault| value.locate(fault))?;
    // The default, no rights, would switch castling off without a word.
    if variant.castling.is_some() && text.split_whitespace().count() < 3 {
        return Err((value.fault("the array does not say who may castle"))
            .help("end it with w KQkq, or write castling = false"));
    }
    Ok(setup)
}

fn inherit(base: &Variant, variant: &mut Variant) -> Result<Setup, String> {
    if board::size(&base.geometry) != board::size(&variant.geometry) {
        return Err("the board has another size".into());
    }
    let mut setup = base.start.clone();
    for (&square, unit) in &mut setup.units {
        let (name, place) = (&base.piece(unit.kind).name, base.geometry.name(square));
        if variant.geometry.is_hole(square) {
            return Err(format!("the {name} on {place} stands in a hole"));
        }
        unit.kind = pieces::heir(unit.kind, base, variant)
            .ok_or_else(|| format!("the {name} on {place} is of a dropped kind"))?;
    }
    // Going through FEN tests the rights against the new rules.
    let tested = fen::read(&fen::write(&setup, variant), variant).map_err(|fault| fault.message)?;
    if variant.castling.is_some() && (tested.unmoved != setup.unmoved || base.castling.is_none()) {
        return Err("its castling rights are for other rules".into());
    }
    Ok(tested)
}
