//! The tags of one game, and the names that programs give to variants.

use mab_model::Fault;

use super::tokens::{Sort, Tag, Token};
use super::typed::quote;
use crate::print::plain;
use crate::variant::built_in_names;

/// Other programs' names, without spaces or capitals, and Mab's.
const ALIASES: [(&str, &str); 10] = [
    ("standard", "chess"),
    ("normal", "chess"),
    ("orthodox", "chess"),
    ("classical", "chess"),
    ("fromposition", "chess"),
    ("960", "chess960"),
    ("fischerandom", "chess960"),
    ("fischerrandom", "chess960"),
    ("fischerrandomchess", "chess960"),
    ("capablancachess", "capablanca"),
];

/// Mab's names that other programs would not recognise, and theirs.
const SPELLINGS: [(&str, &str); 2] = [("chess960", "Chess960"), ("racing-kings", "Racing Kings")];

/// The tags that say how to play through a game, and the others.
#[derive(Default)]
pub(super) struct Header<'a> {
    pub variant: Option<&'a Tag<'a>>,
    pub fen: Option<&'a Tag<'a>>,
    pub result: Option<&'a Tag<'a>>,
    set_up: Option<&'a Tag<'a>>,
    /// These are among the `others` too, to be written again.
    pub conditions: Vec<&'a Tag<'a>>,
    pub others: Vec<(String, String)>,
}

impl<'a> Header<'a> {
    pub fn read(tokens: &'a [Token<'a>]) -> Result<Self, Fault> {
        let mut header = Self::default();
        for token in tokens {
            match &token.sort {
                Sort::Tag(tag) => header.add(tag).map_err(|fault| fault.at(token.span.clone()))?,
                Sort::BrokenTag => {
                    return Err(Fault::invalid("this tag is not understood")
                        .at(token.span.clone())
                        .help("write it on one line, as [Name \"value\"]"));
                }
                _ => {}
            }
        }
        header.variant = header.variant.filter(|tag| !matches!(tag.value.trim(), "" | "?"));
        let Some(set_up) = header.set_up else { return Ok(header) };
        let (expected, why) = if header.fen.is_some() { ("1", "a FEN tag") } else { ("0", "no FEN tag") };
        if set_up.value.trim() != expected {
            return Err(Fault::invalid(format!("SetUp is {}, but there is {why}", quote(&set_up.value)))
                .at(set_up.value_span.clone())
                .help("give SetUp \"1\" with a FEN tag, or neither"));
        }
        Ok(header)
    }

    fn add(&mut self, tag: &'a Tag<'a>) -> Result<(), Fault> {
        let slot = match tag.name.to_ascii_lowercase().as_str() {
            "variant" => &mut self.variant,
            "fen" => &mut self.fen,
            "result" => &mut self.result,
            "setup" => &mut self.set_up,
            name => {
                self.conditions
                    .extend((name == "condition" && !matches!(tag.value.trim(), "" | "?")).then_some(tag));
                self.others.push((tag.name.into(), tag.value.clone()));
                return Ok(());
            }
        };
        match slot.replace(tag) {
            Some(first) if first.value != tag.value => {
                Err(Fault::invalid(format!("the game has two {} tags that differ", tag.name))
                    .help("keep one"))
            }
            _ => Ok(()),
        }
    }
}

/// Whether the writer makes this tag from the game itself.
pub(super) fn is_derived(name: &str) -> bool {
    ["Variant", "FEN", "Result", "SetUp"].iter().any(|derived| derived.eq_ignore_ascii_case(name))
}

/// A name without capitals, spaces or hyphens.
pub(super) fn squeeze(name: &str) -> String {
    name.chars().filter(|&sign| !is_gap(sign)).flat_map(char::to_lowercase).collect()
}

fn is_gap(sign: char) -> bool {
    matches!(plain(sign), ' ' | '-' | '_')
}

/// The value of a Variant tag in small ASCII letters, digits and hyphens. A path has no such form.
pub(super) fn normal_name(value: &str) -> Option<String> {
    let squeezed = squeeze(value);
    let alias = ALIASES.iter().find(|(alias, _)| *alias == squeezed).map(|&(_, name)| name);
    if let Some(name) = built_in_names().find(|name| squeeze(name) == squeezed).or(alias) {
        return Some(name.into());
    }
    let words: Vec<_> = value.split(is_gap).filter(|word| !word.is_empty()).collect();
    let is_plain =
        (1..=64).contains(&squeezed.len()) && squeezed.bytes().all(|it| it.is_ascii_alphanumeric());
    is_plain.then(|| words.join("-").to_lowercase())
}

/// What to write in the Variant tag, unless the game is orthodox.
pub(super) fn variant_tag(name: &str) -> Option<&str> {
    let spelling = SPELLINGS.iter().find(|(ours, _)| *ours == name).map_or(name, |(_, theirs)| theirs);
    (name != "chess").then_some(spelling)
}
