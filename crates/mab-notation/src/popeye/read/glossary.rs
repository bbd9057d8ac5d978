//! What the words of problems mean, for `mab list`, the docs and the workbench.
//!
//! A row of `glossary.txt` gives a term's sort, name, title, definition and example.

use mab_model::Language;

use super::keywords::{
    ATTRIBUTES, COLOURS, COMMANDS, CONDITION_VARIANTS, CONDITIONS, DEFENDER_CONDITIONS, LANGUAGES, OPTIONS,
    TWINNINGS, Table, followers,
};

/// A word that Mab reads, other than a condition or a piece.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// `play`, `goal`, `option`, `idle_option` (which has no effect), `change` or `attribute`.
    pub sort: &'static str,
    /// As it is written in English.
    pub name: &'static str,
    /// What a kind of play or a goal is called.
    pub title: &'static str,
    /// In problemists' words.
    pub definition: &'static str,
    /// Arguments such as it needs, if any.
    pub example: &'static str,
}

impl Term {
    /// As it is written in `language`.
    pub fn spelling(&self, language: Language) -> String {
        let (word, rest) = self.name.split_at(self.name.find(' ').unwrap_or(self.name.len()));
        let table = match self.sort {
            "option" | "idle_option" => &OPTIONS,
            "change" => &TWINNINGS,
            "attribute" => &ATTRIBUTES,
            _ => return self.name.into(),
        };
        format!("{}{rest}", table.translate(word, language))
    }
}

/// All of them, sort by sort.
pub fn terms() -> impl Iterator<Item = Term> {
    let rows = include_str!("keywords/glossary.txt").lines().map(|row| {
        let mut columns = row.split('|').map(str::trim);
        let [sort, name, title, definition, example] = [(); 5].map(|()| columns.next().unwrap_or_default());
        Term { sort, name, title, definition, example }
    });
    let attributes = mab_model::ATTRIBUTES.iter().map(|it| it.keyword);
    rows.chain(attributes.map(|it| Term {
        sort: "attribute",
        name: it.name(),
        title: "",
        definition: it.definition,
        example: "",
    }))
}

/// Popeye's keywords, whether or not Mab has what they stand for: each with its sort, and in
/// English, German and French.
pub fn popeyes_keywords() -> impl Iterator<Item = (&'static str, [&'static str; 3])> {
    let tables: [(_, &Table); 8] = [
        ("command", &COMMANDS),
        ("colour", &COLOURS),
        ("attribute", &ATTRIBUTES),
        ("option", &OPTIONS),
        ("change", &TWINNINGS),
        ("condition", &CONDITIONS),
        ("condition", &DEFENDER_CONDITIONS),
        ("modifier", &CONDITION_VARIANTS),
    ];
    tables.into_iter().flat_map(|(sort, table)| {
        let names = table.spellings(Language::English);
        names.map(move |name| (sort, LANGUAGES.map(|language| table.translate(name, language))))
    })
}

/// The modifiers that Popeye looks for after `condition`, before any other meaning of a word.
pub fn popeyes_modifiers(condition: &str) -> impl Iterator<Item = &'static str> {
    followers(condition).filter(|name| !matches!(*name, "NUMBER" | "PIECE"))
}

#[cfg(test)]
mod tests {
    use mab_model::{Goal, Play};

    #[test]
    fn every_play_and_goal_is_defined() {
        let names = |sort| super::terms().filter(move |it| it.sort == sort).map(|it| it.name);
        let sorted = |mut names: Vec<&'static str>| {
            names.sort_unstable();
            names
        };
        assert_eq!(sorted(names("play").collect()), sorted(Play::ALL.map(|(_, prefix)| prefix).into()));
        let goals = Goal::PLAIN.map(Goal::sign).into_iter().chain(["k", "z"]);
        assert_eq!(sorted(names("goal").collect()), sorted(goals.collect()));
    }
}
