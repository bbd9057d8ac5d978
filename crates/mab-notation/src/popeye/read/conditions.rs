//! Lists of conditions, in which Mab's words live among Popeye's.

use mab_model::{ConditionEntry, ConditionUse, Fault, Keyword, Language};

use super::commands::Scanner;
use super::keywords::{self, CONDITION_VARIANTS, CONDITIONS, DEFENDER_CONDITIONS, TWINNINGS, choose};
use super::words::Word;

#[derive(Clone, Copy)]
enum Meaning<'a> {
    Condition(&'a ConditionEntry),
    Modifier(&'static str),
}

impl<'a> Scanner<'a> {
    pub fn condition_list(&mut self, command: Word) -> Result<Vec<ConditionUse>, Fault> {
        self.open_list = Some(&CONDITIONS);
        let mut list: Vec<ConditionUse> = Vec::new();
        let mut modifiers: &[Keyword] = &[];
        while let Some(word) = self.words.peek()
            && let Some(meaning) = self.meaning(word, modifiers, !list.is_empty())?
        {
            self.words.next();
            match (meaning, list.last_mut()) {
                (Meaning::Condition(entry), _) => {
                    modifiers = entry.modifiers;
                    list.push(ConditionUse::new(entry.keyword.name()));
                }
                (Meaning::Modifier(name), Some(last)) if !last.modifiers.contains(&name) => {
                    last.modifiers.push(name);
                }
                (Meaning::Modifier(_), _) => {}
            }
        }
        if list.is_empty() {
            return Err(self.empty_list(command, "a condition"));
        }
        let mut distinct = Vec::new();
        list.into_iter().for_each(|condition| add(&mut distinct, condition));
        Ok(distinct)
    }

    /// What `word` adds to the list, where `modifiers` may follow. Nothing, if it ends the list.
    fn meaning(
        &self,
        word: Word,
        modifiers: &[Keyword],
        follows: bool,
    ) -> Result<Option<Meaning<'a>>, Fault> {
        let language = self.language;
        let own_modifiers =
            || modifiers.iter().map(|it| (it.spelling(language), Meaning::Modifier(it.name())));
        let own_conditions = || {
            self.conditions.iter().map(|entry| (entry.keyword.spelling(language), Meaning::Condition(entry)))
        };
        if let Some((_, meaning)) =
            own_modifiers().chain(own_conditions()).find(|(spelling, _)| word.is(spelling))
        {
            return Ok(Some(meaning));
        }
        let popeye = match CONDITIONS.find(word, language) {
            Ok(None) => DEFENDER_CONDITIONS.find(word, language),
            found => found,
        };
        if let Ok(Some(entry)) = popeye {
            let shared =
                self.conditions.iter().find(|own| own.keyword.name().eq_ignore_ascii_case(entry.name()));
            let lacking = || word.unsupported(format!("the condition {}", entry.name()));
            return shared.map(|own| Some(Meaning::Condition(own))).ok_or_else(lacking);
        }
        if popeye.is_ok() && self.ends_conditions(word) {
            return Ok(None);
        }
        if let Some(modifier) = choose(word, own_modifiers())? {
            return Ok(Some(modifier));
        }
        popeye?;
        if let Some(condition) = choose(word, own_conditions())? {
            return Ok(Some(condition));
        }
        self.stray_modifier(word, follows).map_or(Ok(None), Err)
    }

    fn ends_conditions(&self, word: Word) -> bool {
        let in_twin = !self.draft.twinnings.is_empty();
        keywords::is_command(word, self.language) || in_twin && TWINNINGS.matches(word, self.language)
    }

    /// The fault of a word that modifies some condition, but not the one it follows.
    fn stray_modifier(&self, word: Word, follows: bool) -> Option<Fault> {
        let owner = self
            .conditions
            .iter()
            .find(|entry| entry.modifiers.iter().any(|modifier| word.is(modifier.spelling(self.language))));
        let help = owner.map(|entry| format!("put it right after {}", entry.keyword.spelling(self.language)));
        let fault = match CONDITION_VARIANTS.find(word, self.language) {
            Ok(Some(entry)) if follows => {
                word.unsupported(format!("the condition variant {} here", entry.name()))
            }
            _ => owner.map(|_| word.invalid(format!("{} does not follow its condition", word.quoted())))?,
        };
        Some(Fault { help, ..fault })
    }
}

/// Adds `condition` to `list`, unless it is there already.
pub fn add(list: &mut Vec<ConditionUse>, condition: ConditionUse) {
    if !list.contains(&condition) {
        list.push(condition);
    }
}

/// `condition` and its modifiers as `language` spells them.
pub fn spell(condition: &ConditionUse, entries: &[ConditionEntry], language: Language) -> String {
    let Some(entry) = entries.iter().find(|entry| entry.keyword.name() == condition.name) else {
        return condition.to_string();
    };
    let modifier = |name: &&str| entry.modifiers.iter().find(|modifier| modifier.name() == *name);
    let keywords = [&entry.keyword].into_iter().chain(condition.modifiers.iter().filter_map(modifier));
    keywords.map(|keyword| keyword.spelling(language)).collect::<Vec<_>>().join(" ")
}
