//! `docs/reference.md` is made from what `mab list` says, and its examples are solved here.

use std::fmt::Write;

use serde_json::Value;

use crate::docs::assert_current;
use crate::run::{feed, mab};

const INTRODUCTION: &str = "# Conditions and pieces

Each has an example, which `mab solve` reads as it stands, and its solution. `mab list` prints the same definitions.
For how to ask for them, see [problems](problems.md#conditions) and [variants](variants.md#the-file).

<!-- Made from the definitions by: MAB_UPDATE_DOCS=1 cargo test -p mab reference -->
";

fn listed(subject: &str, sort: &str) -> Vec<Value> {
    let mut entries = mab(&["list", subject, "--json"]).ok().objects();
    entries.retain(|entry| entry["type"] == sort);
    entries.sort_by_key(|entry| text(&entry["name"]).to_lowercase());
    assert!(!entries.is_empty());
    entries
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The squares of each solution's moves, whoever plays them and whatever else happens.
fn solutions(problem: &str) -> Vec<String> {
    let objects = feed(&["solve", "--json"], problem).objects();
    let squares = |solution: &Value| {
        let moves = solution["moves"].as_array().map_or(std::slice::from_ref(&solution["tree"]), |it| it);
        moves.iter().map(|played| text(&played["move"])).collect::<Vec<_>>().join(" ")
    };
    let mut solutions: Vec<_> = objects.iter().filter(|it| it["type"] == "solution").map(squares).collect();
    solutions.sort();
    solutions
}

fn printed_solution(problem: &str) -> String {
    let run = feed(&["solve"], &format!("{problem}\noption NoBoard")).ok();
    let lines = run.stdout.lines().filter(|line| line.starts_with(' '));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_example_needs_its_condition() {
    for entry in listed("conditions", "condition") {
        let (name, example) = (text(&entry["name"]), text(&entry["example"]));
        let (without, _) = example
            .rsplit_once(&format!(" {name}"))
            .unwrap_or_else(|| panic!("{name} needs an example that names it last"));
        let found = solutions(example);
        assert_eq!(found.len(), 1, "{example}");
        assert_ne!(found, solutions(without.trim_end_matches("condition")), "{example}");
    }
}

#[test]
fn each_example_needs_its_piece() {
    for entry in listed("pieces", "fairy_piece") {
        let (symbol, example) = (text(&entry["symbols"]["english"]), text(&entry["example"]));
        let found = solutions(example);
        assert_eq!(found.len(), 1, "{example}");
        let is_played = printed_solution(example).split([' ', '.']).any(|it| it.starts_with(symbol));
        assert!(is_played || entry["name"] == "dummy", "{example}");
        let twins = ["Q", "R", "B", "S", "P"].map(|it| format!("{example} zero substitute {symbol} {it}"));
        twins.iter().for_each(|orthodox| assert_ne!(found, solutions(orthodox), "{orthodox}"));
    }
}

fn page() -> Result<String, std::fmt::Error> {
    let mut page = format!("{INTRODUCTION}\n## Conditions\n");
    for entry in listed("conditions", "condition") {
        let (name, example) = (text(&entry["name"]), text(&entry["example"]));
        writeln!(page, "\n### {name}\n\n{}\n", text(&entry["definition"]))?;
        match entry["arguments"].as_str() {
            Some("lengths") => writeln!(page, "Its name is followed by one or two lengths.\n")?,
            Some(arguments) => writeln!(page, "Its name is followed by its {arguments}.\n")?,
            None => {}
        }
        if !items(&entry["modifiers"]).is_empty() {
            writeln!(page, "| modifier | meaning |\n|---|---|")?;
            for modifier in items(&entry["modifiers"]) {
                writeln!(page, "| `{}` | {} |", text(&modifier["name"]), text(&modifier["definition"]))?;
            }
            writeln!(page)?;
        }
        if !items(&entry["aliases"]).is_empty() {
            writeln!(page, "| other name | for |\n|---|---|")?;
            for alias in items(&entry["aliases"]) {
                let words: Vec<_> =
                    [name].into_iter().chain(items(&alias["modifiers"]).iter().map(text)).collect();
                writeln!(page, "| `{}` | `{}` |", text(&alias["name"]), words.join(" "))?;
            }
            writeln!(page)?;
        }
        writeln!(page, "```text\n{example}\n```\n\nSolution: `{}`", printed_solution(example))?;
    }
    page += "\n## Pieces\n\nThe symbols are English, German and French; a single one serves all three. A hurdle is a unit of \
             either side.\nA variant file calls a piece by its name.\n\n\
             | piece | symbol | [Betza](betza.md) | move | example | solution |\n|---|---|---|---|---|---|\n";
    for entry in listed("pieces", "fairy_piece") {
        let [name, betza, definition, example] =
            ["name", "betza", "definition", "example"].map(|it| text(&entry[it]));
        let symbols = ["english", "german", "french"].map(|language| text(&entry["symbols"][language]));
        let symbols = if symbols == [symbols[0]; 3] { symbols[0].into() } else { symbols.join(" ") };
        let betza = if betza.is_empty() { "none".into() } else { format!("`{betza}`") };
        let solution = printed_solution(example);
        writeln!(page, "| {name} | {symbols} | {betza} | {definition} | `{example}` | `{solution}` |")?;
    }
    Ok(page)
}

#[test]
fn the_page_is_current() {
    assert_current("reference.md", &page().unwrap());
}
