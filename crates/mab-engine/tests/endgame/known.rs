//! Figures that come from elsewhere.

use mab_model::Side;
use serde_json::{Value, json};

use crate::study::Study;
use crate::support::built_in;

fn figures(variant: &str, material: &str) -> Value {
    let study = Study::new(&built_in(variant), material);
    let census = study.library().census(&study.material).unwrap();
    let white = &census[Side::White];
    json!({
        "variant": variant,
        "material": material,
        "positions": white.positions(),
        "wins": white.wins,
        "longest_mate": white.longest.as_ref().map_or(0, |(plies, _)| plies.div_ceil(2)),
        "mates": census[Side::Black].mated,
    })
}

#[test]
fn three_men() {
    let lines =
        include_str!("../data/endgames.jsonl").lines().map(|line| serde_json::from_str(line).unwrap());
    let lines: Vec<Value> =
        lines.filter(|line: &Value| line["material"].as_str().unwrap().len() == 4).collect();
    assert_eq!(lines.len(), 4);
    for line in lines {
        assert_eq!(figures(line["variant"].as_str().unwrap(), line["material"].as_str().unwrap()), line);
    }
}

#[test]
fn king_and_pawn() {
    let found = figures("chess", "KPvK");
    assert_eq!(["positions", "wins", "longest_mate"].map(|key| found[key].clone()), [163_328, 124_960, 28]);
}
