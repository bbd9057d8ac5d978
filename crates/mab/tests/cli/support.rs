//! Gives Mab every keyword of Popeye's. `docs/support.md` tells which it solved, and which it refused.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use mab_model::{Arguments, ConditionEntry};
use mab_notation::catalogue;
use mab_notation::popeye::glossary;

use crate::docs::{assert_current, code, table};
use crate::run::feed;

const INTRODUCTION: &str = "# What is supported

Mab knows every keyword of Popeye 4.104. It solves what the keyword asks for, or refuses it by name with exit status 3.
The [reference](reference.md) defines the conditions and pieces, and [problems](problems.md) the rest.

<!-- Made from the registry and the keyword tables by: MAB_UPDATE_DOCS=1 cargo test -p mab is_current -->
";

const PAIRS: &str = "Mab refuses each condition of the first column with any other of the second, and names both. A few conditions
also refuse a piece or a board with which they have no meaning. [Conditions](conditions.md#how-they-combine) says how
all others combine.
";

const ALIKE: &str = "one another";

const BEGIN: [&str; 3] = ["BeginProblem", "AnfangProblem", "DebutProbleme"];
const END: [&str; 3] = ["EndProblem", "EndeProblem", "FinProbleme"];
/// It suits every example of the glossary. Black has no king, so no rule can put him in check.
const FEN: &str = "fen 8/8/4n3/6p1/8/8/1B1K4/R7 w";

/// A keyword, in each language with a problem that uses it.
struct Probe {
    sort: &'static str,
    name: String,
    problems: [String; 3],
}

/// `text` in `language`. It gives each keyword with its sort, as in `option:Try`.
fn translated(text: &str, language: usize) -> String {
    static SPELLINGS: LazyLock<BTreeMap<String, [&str; 3]>> = LazyLock::new(|| {
        glossary::popeyes_keywords().map(|(sort, it)| (format!("{sort}:{}", it[0]), it)).collect()
    });
    let word = |word: &str| match word {
        "white" => ["white", "weiss", "blanc"][language].into(),
        "black" => ["black", "schwarz", "noir"][language].into(),
        "twin" => ["twin", "Zwilling", "jumeau"][language].into(),
        "R" => ["R", "T", "T"][language].into(),
        "B" | "Bg4" => word.replace('B', ["B", "L", "F"][language]),
        "Qa1" => word.replace('Q', ["Q", "D", "D"][language]),
        "move" => SPELLINGS["change:move"][language].into(),
        _ => SPELLINGS.get(word).map_or(word, |it| it[language]).to_owned(),
    };
    text.lines().map(|line| line.split(' ').map(word).collect::<Vec<_>>().join(" ") + "\n").collect()
}

fn probe(sort: &'static str, name: &str, text: &str) -> Probe {
    let start = if text.contains("Forsyth") || text.contains("InitialGameArray") { "" } else { FEN };
    let text = format!("{start}\ncommand:stipulation ~1 command:option option:NoBk option:NoWk\n{text}");
    let problems = [0, 1, 2].map(|it| format!("{}\n{}{}\n", BEGIN[it], translated(&text, it), END[it]));
    Probe { sort, name: name.into(), problems }
}

/// The condition that Mab has under this name of Popeye's.
fn entry(name: &str) -> Option<ConditionEntry> {
    mab_engine::conditions().into_iter().find(|entry| {
        let mut names = entry.aliases.iter().map(|alias| alias.name).chain([entry.keyword.name()]);
        names.any(|it| it.eq_ignore_ascii_case(name))
    })
}

fn example(arguments: Arguments) -> &'static str {
    match arguments {
        Arguments::None | Arguments::Numbers(_) => "",
        Arguments::Squares | Arguments::Occupants | Arguments::Terrain => "c4f5",
        Arguments::Lengths => "3",
        Arguments::Unit => "white Bg4",
        Arguments::Pieces => "R B",
        Arguments::Codes => "f4",
    }
}

/// The command that asks for a condition, with such arguments as it needs.
fn condition(name: &str, modifier: Option<&str>) -> String {
    let found = entry(name);
    let details = |modifier: &str| match modifier {
        "GridLine" => "Ha24",
        _ => found.map_or("", |it| example(it.arguments_of(modifier))),
    };
    let alias = found.and_then(|it| it.aliases.iter().find(|alias| alias.name.eq_ignore_ascii_case(name)));
    let implied: String = alias.iter().flat_map(|it| it.modifiers).map(|it| details(it)).collect();
    let own = found.map_or("", |it| example(it.arguments));
    let modifier = modifier.map_or(String::new(), |it| format!("modifier:{it} {}", details(it)));
    format!("command:condition condition:{name} {own} {implied} {modifier}")
}

fn probes() -> Vec<Probe> {
    let keywords: Vec<_> = glossary::popeyes_keywords().map(|(sort, [name, ..])| (sort, name)).collect();
    let mut probes = Vec::new();
    for &(sort, name) in &keywords {
        let term = glossary::terms().find(|it| it.sort == sort && it.name.split(' ').next() == Some(name));
        let arguments = term.map_or(String::new(), |it| format!("{} {}", &it.name[name.len()..], it.example));
        let text = match (sort, name) {
            ("command", "condition") => "command:condition Circe".into(),
            ("command", "Forsyth") => "command:Forsyth 8/8/8/8/8/8/8/+.li7".into(),
            ("command", "InitialGameArray") => "command:InitialGameArray".into(),
            ("command", "option") => "command:option option:NoBoard".into(),
            ("command", "pieces") => "command:pieces white B c4".into(),
            ("command", "sstipulation") => "command:sstipulation white 1a[~]d".into(),
            ("command", _) => format!("command:{name} #1"),
            ("colour", _) => format!("command:pieces colour:{name} G h4"),
            ("attribute", _) => {
                format!("command:pieces white attribute:{name} G h4 command:condition SiameseKings")
            }
            ("option", _) => format!("command:option option:{name} {arguments}"),
            ("change", _) => format!("twin change:{name} {arguments}"),
            ("condition", _) => condition(name, None),
            _ => continue,
        };
        probes.push(probe(sort, name, &text));
    }
    for &(_, name) in keywords.iter().filter(|(sort, _)| *sort == "condition") {
        let own = entry(name).filter(|it| it.keyword.name().eq_ignore_ascii_case(name));
        let takes = |modifier: &str| {
            glossary::popeyes_modifiers(name).any(|it| it == modifier)
                || own.is_some_and(|own| {
                    own.modifiers.iter().any(|it| it.name().eq_ignore_ascii_case(modifier))
                })
        };
        for &(_, modifier) in keywords.iter().filter(|&&(sort, it)| sort == "modifier" && takes(it)) {
            probes.push(probe("modifier", &format!("{name} {modifier}"), &condition(name, Some(modifier))));
        }
    }
    for piece in catalogue::entries() {
        let mut probe =
            probe("piece", piece.name, "command:pieces white SYMBOL h4 command:condition SiameseKings");
        for (problem, symbol) in probe.problems.iter_mut().zip(piece.symbols) {
            *problem = problem.replace("SYMBOL", symbol);
        }
        probes.push(probe);
    }
    probes
}

/// What Mab says against each problem, with its exit status. Nothing, if it solves it.
fn verdicts(problems: &[&str]) -> Vec<Option<(u64, String)>> {
    let mut verdicts = vec![Some((0, "no answer".to_owned())); problems.len()];
    for object in feed(&["solve", "--json", "--threads", "1", "--memory", "1M"], &problems.concat()).objects()
    {
        let verdict = &mut verdicts[object["problem"].as_u64().unwrap() as usize - 1];
        if object["type"] == "error" {
            *verdict = Some((object["status"].as_u64().unwrap(), object["message"].as_str().unwrap().into()));
        } else if object["type"] == "end" {
            verdict.take_if(|(status, _)| *status == 0);
        }
    }
    verdicts
}

/// Each probe, and its verdict in each language.
type Trial = (Probe, Vec<Option<(u64, String)>>);

static TRIALS: LazyLock<Vec<Trial>> = LazyLock::new(|| {
    let probes = probes();
    let verdicts = verdicts(&probes.iter().flat_map(|it| &it.problems).map(|it| &it[..]).collect::<Vec<_>>());
    probes.into_iter().zip(verdicts.chunks(3).map(Vec::from)).collect()
});

fn names(sort: &str, is_solved: bool) -> Vec<&'static str> {
    let trials = TRIALS.iter().filter(|(probe, it)| probe.sort == sort && it[0].is_none() == is_solved);
    trials.map(|(probe, _)| &probe.name[..]).collect()
}

#[test]
fn every_keyword_is_solved_or_refused_by_name() {
    let mut faults = Vec::new();
    for (probe, verdicts) in TRIALS.iter() {
        let is_named = |message: &str| {
            probe.name.split(' ').any(|word| message.to_lowercase().contains(&word.to_lowercase()))
        };
        for (problem, verdict) in probe.problems.iter().zip(verdicts) {
            let is_sound = verdict.as_ref().is_none_or(|(status, message)| *status == 3 && is_named(message));
            if !is_sound || verdict.is_none() != verdicts[0].is_none() {
                faults.push(format!("{}: {verdict:?}", problem.replace('\n', " ")));
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_glossary_has_what_is_solved_and_no_more() {
    for sort in ["attribute", "option", "change"] {
        let terms = glossary::terms().filter(|it| it.sort.ends_with(sort) && it.name != "FirstToMove");
        let mut defined: Vec<_> = terms.filter_map(|it| it.name.split(' ').next()).collect();
        let mut solved = names(sort, true);
        defined.dedup();
        defined.sort_unstable();
        solved.sort_unstable();
        assert_eq!(defined, solved);
    }
}

/// Keywords as code. What units or pieces bring about is named in lower case, and stays prose.
fn list<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let is_prose =
        |name: &str| name.starts_with(char::is_lowercase) && name.ends_with('s') || name.contains(" that ");
    let word = |name: T| if is_prose(name.as_ref()) { name.as_ref().into() } else { code(name.as_ref()) };
    let words: Vec<_> = names.into_iter().map(word).collect();
    if words.is_empty() { "none".into() } else { words.join(", ") }
}

fn summary() -> String {
    let probed =
        |noun: &str, sort| vec![noun.into(), names(sort, true).len().to_string(), list(names(sort, false))];
    let defined = |noun: &str, sort| {
        vec![noun.into(), glossary::terms().filter(|it| it.sort == sort).count().to_string(), "none".into()]
    };
    let rows = [
        probed("conditions", "condition"),
        probed("fairy pieces", "piece"),
        probed("attributes of units", "attribute"),
        probed("colours", "colour"),
        defined("kinds of play", "play"),
        defined("goals, beside `dia` and `a=>b`", "goal"),
        probed("options", "option"),
        probed("words of a twin", "change"),
        probed("commands", "command"),
    ];
    table(&["Popeye's", "solved", "refused"], rows)
}

/// Rows that differ only in their first cell, made one.
fn merged(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<Vec<String>> {
    let mut merged: Vec<Vec<String>> = Vec::new();
    for row in rows {
        match merged.iter_mut().find(|earlier| earlier[1..] == row[1..] && row[1] != ALIKE) {
            Some(earlier) => earlier[0] += &format!(", {}", row[0]),
            None => merged.push(row),
        }
    }
    merged
}

fn conditions() -> String {
    let modifiers = |name: &str, is_solved| {
        let all = names("modifier", is_solved).into_iter().filter_map(|it| it.split_once(' '));
        all.filter(|(condition, _)| *condition == name).map(|(_, modifier)| modifier).collect::<Vec<_>>()
    };
    let solved = names("condition", true);
    let is_plain = |name: &&str| modifiers(name, true).is_empty() && modifiers(name, false).is_empty();
    let (plain, modified): (Vec<_>, Vec<_>) = solved.iter().copied().partition(is_plain);
    let rows = modified
        .iter()
        .map(|name| vec![code(name), list(modifiers(name, true)), list(modifiers(name, false))]);
    // The last two are options in Popeye.
    let popeyes = [solved, names("condition", false), vec!["CastlingMutuallyExclusive", "Passes"]].concat();
    let entries = mab_engine::conditions();
    let own = entries.iter().map(|it| it.keyword.name());
    format!(
        "### With modifiers\n\n{}\n### Others\n\n{}.\n\n### Those that Popeye lacks\n\n{}.\n",
        table(&["condition", "solved with", "refused with"], merged(rows)),
        list(plain),
        list(own.filter(|name| !popeyes.iter().any(|it| it.eq_ignore_ascii_case(name)))),
    )
}

fn clashes() -> String {
    let pairs = mab_engine::clashes().into_iter().map(|(these, those, why)| {
        vec![list(&these), if these == those { ALIKE.into() } else { list(those) }, why.into()]
    });
    let rivals = mab_engine::rival_modifiers().into_iter().map(|(name, group)| vec![code(name), list(group)]);
    format!(
        "{PAIRS}\n{}\nThe modifiers of each row answer one question, so a condition takes one of them at most.\n\n{}",
        table(&["any of", "with any of", "why"], merged(pairs)),
        table(&["condition", "modifiers"], merged(rivals)),
    )
}

#[test]
fn the_page_is_current() {
    let page = format!(
        "{INTRODUCTION}\n## Summary\n\n{}\n## Conditions that are solved\n\n{}\n## Refused pairs\n\n{}",
        summary(),
        conditions(),
        clashes()
    );
    assert_current("support.md", &page);
}
