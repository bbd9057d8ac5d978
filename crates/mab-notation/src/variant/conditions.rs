//! `conditions`

use mab_model::{ConditionEntry, ConditionUse, Fault, Keyword};

use super::table::{Table, Value, suggest};

/// A line for each condition of Popeye's, with its English name first.
const POPEYE_CONDITIONS: &str = include_str!("../popeye/read/keywords/conditions.txt");

/// The inherited conditions, and then the file's. One that is named again gains modifiers.
pub(super) fn read(
    file: &Table,
    inherited: &[ConditionUse],
    known: &[ConditionEntry],
) -> Result<Vec<ConditionUse>, Fault> {
    let mut uses = inherited.to_vec();
    for value in file.read("conditions", Value::list)?.unwrap_or_default() {
        let text = value.text()?;
        if text.trim().is_empty() {
            return Err(value.expected("the name of a condition"));
        }
        add(text, known, &mut uses).map_err(|fault| value.locate(fault))?;
    }
    Ok(uses)
}

/// Adds the conditions of one string, each followed by its modifiers.
fn add(text: &str, known: &[ConditionEntry], uses: &mut Vec<ConditionUse>) -> Result<(), Fault> {
    let (mut current, mut modifiers) = (0, &[][..]);
    let mut next = 0;
    for piece in text.split_inclusive(char::is_whitespace) {
        let (start, word) = (next, piece.trim_end());
        next += piece.len();
        let is_word = |keyword: &Keyword| keyword.name().eq_ignore_ascii_case(word);
        if let Some(modifier) = modifiers.iter().find(|modifier| is_word(modifier)) {
            if !uses[current].modifiers.contains(&modifier.name()) {
                uses[current].modifiers.push(modifier.name());
            }
        } else if let Some(entry) = known.iter().find(|entry| is_word(&entry.keyword)) {
            (current, modifiers) = (find_or_add(entry.keyword.name(), uses), entry.modifiers);
        } else if !word.is_empty() {
            return Err(unknown(word, modifiers, known).at(start..start + word.len()));
        }
    }
    Ok(())
}

fn find_or_add(name: &'static str, uses: &mut Vec<ConditionUse>) -> usize {
    uses.iter().position(|used| used.name == name).unwrap_or_else(|| {
        uses.push(ConditionUse::new(name));
        uses.len() - 1
    })
}

fn unknown(word: &str, modifiers: &[Keyword], known: &[ConditionEntry]) -> Fault {
    let mut lacking = POPEYE_CONDITIONS.lines().filter_map(|line| line.split(' ').next());
    if let Some(name) = lacking.find(|name| name.eq_ignore_ascii_case(word)) {
        return Fault::unsupported(format!("Mab lacks the condition {name}"))
            .help("`mab list conditions` shows those that it has");
    }
    let owns =
        |entry: &&ConditionEntry| entry.modifiers.iter().any(|it| it.name().eq_ignore_ascii_case(word));
    let names = modifiers.iter().chain(known.iter().map(|entry| &entry.keyword)).map(Keyword::name);
    let help = match known.iter().find(owns) {
        Some(owner) => format!("write \"{} {word}\" as one string", owner.keyword.name()),
        None => suggest(word, &names.collect::<Vec<_>>()),
    };
    Fault::invalid(format!("unknown condition {word:?}")).help(help)
}
