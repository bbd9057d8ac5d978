//! Keeps the docs true: their commands, their links, and the parts that are generated.

#[cfg(unix)]
mod commands;
mod links;
mod page;
#[cfg(unix)]
mod sandbox;

use std::path::{Path, PathBuf};

use mab_model::{Attribute, Language};
use mab_notation::popeye::glossary::{self, Term};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)
}

/// Fails unless the page `name` is `text`. With `MAB_UPDATE_DOCS` set, makes it so.
#[track_caller]
pub fn assert_current(name: &str, text: &str) {
    if std::env::var_os("MAB_UPDATE_DOCS").is_some() {
        std::fs::write(path(name), text).unwrap();
    }
    let is_current = std::fs::read_to_string(path(name)).unwrap() == text;
    assert!(is_current, "docs/{name} is out of date; run: MAB_UPDATE_DOCS=1 cargo test -p mab is_current");
}

pub fn table(heads: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let top = format!("| {} |\n|{}\n", heads.join(" | "), "---|".repeat(heads.len()));
    rows.into_iter().fold(top, |text, row| text + &format!("| {} |\n", row.join(" | ")))
}

pub fn code(word: &str) -> String {
    format!("`{word}`")
}

fn terms(sort: &str) -> String {
    let terms = glossary::terms().filter(|term| term.sort == sort);
    let sign = |term: Term| {
        let sign = [term.name, term.example].concat();
        vec![
            if sign.is_empty() { "none".into() } else { code(&sign) },
            term.title.to_lowercase(),
            term.definition.into(),
        ]
    };
    let keyword = |term: Term| {
        let mut row = vec![code(format!("{} {}", term.name, term.example).trim_end())];
        row.extend([Language::German, Language::French].map(|language| code(&term.spelling(language))));
        row.extend(Attribute::called(term.name).map(|attribute| format!("`{}`", attribute.letter)));
        row.extend((!term.definition.is_empty()).then(|| term.definition.into()));
        row
    };
    match sort {
        "play" | "goal" => table(&[sort, "name", "meaning"], terms.map(sign)),
        "attribute" => table(&["English", "German", "French", "in FEN", "the unit"], terms.map(keyword)),
        "idle_option" => table(&["English", "German", "French"], terms.map(keyword)),
        _ => table(&["English", "German", "French", "effect"], terms.map(keyword)),
    }
}

#[test]
fn the_page_on_problems_is_current() {
    let (old, mut page) = (std::fs::read_to_string(path("problems.md")).unwrap(), String::new());
    let mut lines = old.lines().peekable();
    while let Some(line) = lines.next() {
        page += &format!("{line}\n");
        if let Some(sort) = line.strip_prefix("<!-- Made from the glossary: ") {
            while lines.next_if(|line| line.starts_with('|')).is_some() {}
            page += &terms(sort.trim_end_matches(" -->"));
        }
    }
    assert_current("problems.md", &page);
}
