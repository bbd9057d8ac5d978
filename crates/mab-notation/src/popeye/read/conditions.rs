//! Lists of conditions, in which Mab's words live among Popeye's.
//!
//! Popeye's tables decide what an abbreviation means and give the German and French spellings.
//! The registry's entries decide what Mab has.

use mab_model::{
    Alias, Arguments, ConditionEntry, ConditionUse, Fault, Geometry, Keyword, Language, Variant,
};

use super::commands::Scanner;
use super::draft::Mention;
use super::keywords::{self, CONDITION_VARIANTS, CONDITIONS, DEFENDER_CONDITIONS, TWINNINGS, Table, choose};
use super::squares;
use super::symbols::Symbols;
use super::words::{Word, Words};
use crate::spelling::nearest;

/// In bytes, with all arguments. Every twin has a copy.
const LONGEST_LIST: usize = 8 << 10;

#[derive(Clone, Copy)]
enum Meaning<'a> {
    Condition(&'a ConditionEntry),
    Alias(&'a ConditionEntry, &'static Alias),
    Modifier(&'static str),
}

impl Meaning<'_> {
    fn name(self) -> &'static str {
        match self {
            Self::Condition(entry) => entry.keyword.name(),
            Self::Alias(_, alias) => alias.name,
            Self::Modifier(name) => name,
        }
    }
}

/// The condition that is being read, and the name that it was given by.
type Open<'a> = Option<(&'a ConditionEntry, &'static str)>;

impl<'a> Scanner<'a> {
    pub fn condition_list(&mut self, command: Word) -> Result<Vec<Mention<'a>>, Fault> {
        self.open_list = Some(&CONDITIONS);
        let list = self.mentions(|_, _| true)?;
        if list.is_empty() {
            return Err(self.empty_list(command, "a condition"));
        }
        Ok(list)
    }

    /// Reads conditions for as long as each word is `acceptable` for the name that it stands for.
    fn mentions(&mut self, acceptable: fn(&Word, &str) -> bool) -> Result<Vec<Mention<'a>>, Fault> {
        let mut list: Vec<Mention> = Vec::new();
        let (mut open, mut first) = (None, None);
        while let Some(word) = self.words.peek()
            && let Some(meaning) = self.meaning(word, open)?
            && acceptable(&word, meaning.name())
        {
            self.words.next();
            if let Meaning::Condition(entry) | Meaning::Alias(entry, _) = meaning {
                open = Some((entry, meaning.name()));
                self.draft.items.push(word.start);
                let mut mention = Mention::new(entry.keyword.name(), entry.arguments);
                self.read_arguments(word, &mut mention)?;
                list.push(mention);
            }
            let modifiers = match &meaning {
                Meaning::Condition(_) => &[],
                Meaning::Alias(_, alias) => alias.modifiers,
                Meaning::Modifier(name) => std::slice::from_ref(name),
            };
            if let (Some((entry, _)), Some(last)) = (open, list.last_mut()) {
                modifiers.iter().try_for_each(|modifier| self.modify(word, entry, last, modifier))?;
            }
            self.refuse_parameter(meaning.name())?;
            let first = *first.get_or_insert(word);
            if self.words.since(first).text.len() > LONGEST_LIST {
                let fault = first.invalid("this list of conditions is longer than 8 KiB");
                return Err(fault.help("name each condition, piece and square once"));
            }
        }
        Ok(list)
    }

    /// Adds `modifier` to `mention`, with the arguments that follow `word`.
    fn modify(
        &mut self,
        word: Word,
        entry: &ConditionEntry,
        mention: &mut Mention<'a>,
        modifier: &'static str,
    ) -> Result<(), Fault> {
        mention.condition.modifiers.push(modifier);
        match entry.arguments_of(modifier) {
            // A list of pieces may stand on either side of a modifier.
            Arguments::None if entry.arguments == Arguments::Pieces => self.read_arguments(word, mention)?,
            Arguments::None => {}
            arguments => {
                let mut detail = Mention::new(modifier, arguments);
                self.read_arguments(word, &mut detail)?;
                mention.pieces.append(&mut detail.pieces);
                mention.details.push(detail);
            }
        }
        Ok(())
    }

    /// What `word` adds to the list. Nothing, if it ends the list.
    fn meaning(&self, word: Word, open: Open) -> Result<Option<Meaning<'a>>, Fault> {
        let language = self.language;
        if let Some(modifier) = self.popeye_modifier(word, open)? {
            return Ok(Some(modifier));
        }
        let own_modifiers = || {
            let modifiers = open.iter().flat_map(|(entry, _)| entry.modifiers);
            modifiers.map(|it| (spelling(it, &[&CONDITION_VARIANTS], language), Meaning::Modifier(it.name())))
        };
        let own_conditions = || {
            self.conditions.iter().map(|entry| (entry.keyword.spelling(language), Meaning::Condition(entry)))
        };
        let popeye = match CONDITIONS.find(word, language) {
            Ok(None) => DEFENDER_CONDITIONS.find(word, language),
            found => found,
        };
        let is_popeyes = matches!(popeye, Ok(Some(entry)) if word.is(entry.spelling(language)));
        // Popeye's other names for a condition take none of its modifiers: see `popeye_modifier`.
        let is_alias = open.is_some_and(|(entry, called)| called != entry.keyword.name());
        let modifiers = own_modifiers().filter(|_| !(is_alias && matches!(popeye, Ok(Some(_)))));
        if !is_popeyes
            && let Some((_, meaning)) =
                modifiers.chain(own_conditions()).find(|(spelling, _)| word.is(spelling))
        {
            return Ok(Some(meaning));
        }
        if let Ok(Some(entry)) = popeye {
            let lacking = || word.unsupported(format!("the condition {}", entry.name()));
            return self.called(entry.name()).map(Some).ok_or_else(lacking);
        }
        if popeye.is_ok() && self.ends_conditions(word) {
            return Ok(None);
        }
        if let Some(modifier) = choose(word, own_modifiers())? {
            return Ok(Some(modifier));
        }
        popeye?;
        if let Some(condition) = self.called(word.text).or(choose(word, own_conditions())?) {
            return Ok(Some(condition));
        }
        self.stray_modifier(word, open).map_or(Ok(None), Err)
    }

    /// The modifier that Popeye takes `word` for, ahead of any other meaning: after `Circe`,
    /// `Einstein` is not `EinsteinChess`.
    fn popeye_modifier(&self, word: Word, open: Open) -> Result<Option<Meaning<'a>>, Fault> {
        let Some((entry, called)) = open else { return Ok(None) };
        let followers = super::glossary::popeyes_modifiers(called);
        let spelt = followers.map(|name| (CONDITION_VARIANTS.translate(name, self.language), name));
        let Some(name) = choose(word, spelt)? else { return Ok(None) };
        match entry.modifiers.iter().find(|modifier| modifier.name().eq_ignore_ascii_case(name)) {
            Some(modifier) => Ok(Some(Meaning::Modifier(modifier.name()))),
            None => Err(word.unsupported(format!("the condition {called} {name}"))),
        }
    }

    /// The condition or alias whose English name is `name`.
    fn called(&self, name: &str) -> Option<Meaning<'a>> {
        let mut meanings = self.conditions.iter().flat_map(|entry| {
            let aliases = entry.aliases.iter().map(move |alias| Meaning::Alias(entry, alias));
            aliases.chain([Meaning::Condition(entry)])
        });
        meanings.find(|meaning| meaning.name().eq_ignore_ascii_case(name))
    }

    fn ends_conditions(&self, word: Word) -> bool {
        let in_twin = !self.draft.twinnings.is_empty();
        keywords::is_command(word, self.language) || in_twin && TWINNINGS.matches(word, self.language)
    }

    /// The fault of a word that modifies some condition, but not the one it follows.
    fn stray_modifier(&self, word: Word, open: Open) -> Option<Fault> {
        let owner = self
            .conditions
            .iter()
            .find(|entry| entry.modifiers.iter().any(|modifier| word.is(modifier.spelling(self.language))));
        let help = owner.map(|entry| format!("put it right after {}", entry.keyword.spelling(self.language)));
        match (CONDITION_VARIANTS.find(word, self.language), open) {
            (Ok(Some(entry)), Some((_, called))) => {
                Some(word.unsupported(format!("the condition {called} {}", entry.name())))
            }
            _ => owner.map(|_| Fault {
                help,
                ..word.invalid(format!("{} does not follow its condition", word.quoted()))
            }),
        }
    }
}

/// The conditions of `mentions` on `board`, each once. Modifiers and marked squares add up, and
/// other arguments are those of the last mention.
pub fn resolve(mentions: &[Mention], board: &Geometry) -> Result<Vec<ConditionUse>, Fault> {
    let mut list = Vec::new();
    for mention in mentions {
        let mut condition = mention.condition.clone();
        for &word in &mention.squares {
            let squares = squares::list(word, board)?;
            condition.arguments.extend(squares.into_iter().map(|(square, _)| board.name(square)));
        }
        condition.details = resolve(&mention.details, board)?;
        condition.join(&mut list, mention.arguments);
    }
    Ok(list)
}

/// Adds the conditions of `text` to `variant`. They are written as on a `condition` line, but in
/// English and in full, so that the text keeps its meaning when Mab learns more words.
///
/// # Errors
///
/// If there is no condition, or a word is none of the `entries` or their modifiers.
pub fn add_conditions(text: &str, entries: &[ConditionEntry], variant: &mut Variant) -> Result<(), Fault> {
    let mut scanner = Scanner::new(Words::new(text), Language::English, entries);
    let mentions = scanner.mentions(|word, name| word.is(name))?;
    if let Some(word) = scanner.words.peek() {
        let last = mentions.last().map(|mention| mention.condition.name);
        let open = entries.iter().filter(|entry| Some(entry.keyword.name()) == last);
        let keywords =
            open.flat_map(|entry| entry.modifiers).chain(entries.iter().map(|entry| &entry.keyword));
        let aliases = entries.iter().flat_map(|entry| entry.aliases).map(|alias| alias.name);
        let help = match nearest(word.text, keywords.map(Keyword::name).chain(aliases)) {
            Some(guess) => format!("did you mean \"{guess}\"?"),
            None => "\"mab list conditions\" shows them".into(),
        };
        return Err(word.invalid(format!("unknown condition {}", word.quoted())).help(help));
    }
    if mentions.is_empty() {
        return Err(Fault::invalid("the name of a condition is missing").at(0..text.len()));
    }
    // Here a letter is the variant's, as it is in a FEN.
    let mut symbols = Symbols::of_letters(variant);
    let named: Vec<_> = mentions.iter().flat_map(|mention| mention.pieces.clone()).collect();
    symbols.enlist(&named, variant)?;
    enlist(&mentions, entries, &mut symbols, variant)?;
    join(resolve(&mentions, &variant.geometry)?, entries, &symbols, variant);
    Ok(())
}

/// Gives `variant` the pieces that `mentions` need unasked, and sees that it has those they name.
pub fn enlist<'a>(
    mentions: impl IntoIterator<Item = &'a Mention<'a>>,
    entries: &[ConditionEntry],
    symbols: &mut Symbols,
    variant: &mut Variant,
) -> Result<(), Fault> {
    for Mention { condition, pieces, .. } in mentions {
        pieces.iter().try_for_each(|&symbol| symbols.kind(symbol).map(drop))?;
        let entry = entries.iter().find(|entry| entry.keyword.name() == condition.name);
        for (modifier, name) in entry.map_or(&[][..], |entry| entry.pieces) {
            if modifier.is_empty() || condition.modifiers.contains(modifier) {
                symbols.enlist_named(name, variant)?;
            }
        }
    }
    Ok(())
}

/// Adds `conditions` to those of `variant`, whose pieces have these `symbols`.
pub fn join(
    conditions: Vec<ConditionUse>,
    entries: &[ConditionEntry],
    symbols: &Symbols,
    variant: &mut Variant,
) {
    for mut condition in conditions {
        let words = condition.details.iter().chain([&condition]).flat_map(|it| &it.arguments);
        let letter = |word: &String| Some((word.clone(), variant.piece(symbols.find(word)?).letter));
        condition.letters = words.filter_map(letter).collect();
        let arguments = arguments(&condition, entries);
        condition.join(&mut variant.conditions, arguments);
    }
}

/// What follows the name of `condition`.
pub fn arguments(condition: &ConditionUse, entries: &[ConditionEntry]) -> Arguments {
    let entry = entries.iter().find(|entry| entry.keyword.name() == condition.name);
    entry.map_or(Arguments::None, |entry| entry.arguments)
}

/// The keyword's own spelling in `language`, or else Popeye's.
pub fn spelling(keyword: &Keyword, tables: &[&Table], language: Language) -> &'static str {
    let name = keyword.name();
    let popeyes = tables.iter().map(|table| table.translate(name, language));
    let mut spellings = [keyword.spelling(language)].into_iter().chain(popeyes);
    spellings.find(|spelling| !spelling.eq_ignore_ascii_case(name)).unwrap_or(name)
}

/// `condition`, its arguments and its modifiers as `language` spells them.
pub fn spell(condition: &ConditionUse, entries: &[ConditionEntry], language: Language) -> String {
    let Some(entry) = entries.iter().find(|entry| entry.keyword.name() == condition.name) else {
        return condition.to_string();
    };
    let modifier = |name: &'static str| {
        let keyword = entry.modifiers.iter().find(|modifier| modifier.name() == name);
        keyword.map_or(name, |keyword| spelling(keyword, &[&CONDITION_VARIANTS], language))
    };
    let detail = |detail: &ConditionUse| ConditionUse { name: modifier(detail.name), ..detail.clone() };
    ConditionUse {
        name: spelling(&entry.keyword, &[&CONDITIONS, &DEFENDER_CONDITIONS], language),
        modifiers: condition.modifiers.iter().map(|&name| modifier(name)).collect(),
        details: condition.details.iter().map(detail).collect(),
        ..condition.clone()
    }
    .to_string()
}
