//! `[ending]`

use mab_model::{Ending, Fault, Side, Variant, Verdict};

use super::pieces;
use super::table::{Table, Value};

const KEYS: [&str; 9] = [
    "mate",
    "stalemate",
    "stalemate-counts-units",
    "kingless-loses",
    "repetition",
    "repetition-result",
    "move-rule",
    "move-rule-pieces",
    "draw-odds",
];
const VERDICTS: [(&str, Verdict); 3] =
    [("draw", Verdict::Draw), ("loss", Verdict::Loss), ("win", Verdict::Win)];
const SIDES: [(&str, Side); 2] = [("white", Side::White), ("black", Side::Black)];

/// `variant` has its pieces.
pub(super) fn read(file: &Table, base: Ending, variant: &Variant) -> Result<Ending, Fault> {
    let table = file.section("ending", &KEYS)?;
    let limit = |key, least| table.read(key, |value| value.unless_false(|value| value.number(least..=9999)));
    let verdict = |key| table.read(key, |value| value.choice(&VERDICTS));
    let letters = |value: Value| {
        value
            .list()?
            .into_iter()
            .try_fold(0, |all, it| Ok(all | variant.piece(pieces::kind(it, variant)?).bit()))
    };
    let move_rule_pieces = table.read("move-rule-pieces", |value| value.unless_false(letters))?;
    let draw_odds = table.read("draw-odds", |value| value.unless_false(|value| value.choice(&SIDES)))?;
    Ok(Ending {
        mate: verdict("mate")?.unwrap_or(base.mate),
        stalemate: verdict("stalemate")?.unwrap_or(base.stalemate),
        stalemate_counts_units: table.flag("stalemate-counts-units", base.stalemate_counts_units)?,
        kingless_loses: table.flag("kingless-loses", base.kingless_loses)?,
        repetition: limit("repetition", 2)?.unwrap_or(base.repetition),
        repetition_result: verdict("repetition-result")?.unwrap_or(base.repetition_result),
        move_rule: limit("move-rule", 1)?.unwrap_or(base.move_rule),
        move_rule_pieces: move_rule_pieces.unwrap_or(base.move_rule_pieces),
        draw_odds: draw_odds.unwrap_or(base.draw_odds),
    })
}
