//! Goals: `#`, `==`, `ze4`.

use mab_model::{Coordinates, Fault, Geometry, Goal, Stipulation};

use super::words::Word;

/// Popeye's goals that Mab lacks. Each stands before any that it starts with.
const OTHER_GOALS: [(&str, &str); 11] = [
    ("!#", "automate"),
    ("!=", "autostalemate"),
    ("%", "win of a piece"),
    ("<>r", "exchange of places by rebirth"),
    ("<>", "exchange of places"),
    ("a=>b", "in this kind of play"),
    ("c81", "Chess81"),
    ("ctr", "circuit by rebirth"),
    ("ct", "circuit"),
    ("dia", "a proof game in this kind of play"),
    ("k", "kiss"),
];

/// What is left of `word` after `start`, in any letter case.
pub fn strip<'a>(word: Word<'a>, start: &str) -> Option<Word<'a>> {
    let fits = word.text.get(..start.len())?.eq_ignore_ascii_case(start);
    fits.then(|| word.part(start.len()..word.text.len()))
}

/// The digits that `word` starts with, and the rest.
pub fn digits(word: Word) -> (Word, Word) {
    let count = word.text.bytes().take_while(u8::is_ascii_digit).count();
    (word.part(0..count), word.part(count..word.text.len()))
}

/// The goal that `text` starts with, if any, and the rest. Faults point at `whole`.
/// Where a length follows at once, a target's rank is one digit.
pub fn read<'a>(
    text: Word<'a>,
    whole: Word,
    length_follows: bool,
) -> Result<Option<(Goal, Word<'a>)>, Fault> {
    if let Some((sign, name)) = OTHER_GOALS.iter().find(|(sign, _)| strip(text, sign).is_some()) {
        return Err(whole.unsupported(format!("the goal {sign} ({name})")));
    }
    if let Some(square) = strip(text, "z") {
        let target = target(square, length_follows);
        return target.map(Some).ok_or_else(|| whole.invalid("the goal z needs a square, as in ze4"));
    }
    let goals = Goal::PLAIN.into_iter().filter_map(|goal| Some((goal, strip(text, goal.sign())?)));
    Ok(goals.max_by_key(|(goal, _)| goal.sign().len()))
}

fn target(text: Word, length_follows: bool) -> Option<(Goal, Word)> {
    let number = |digits: &str| digits.parse::<u8>().ok()?.checked_sub(1);
    let (level, text) = digits(text);
    let level = if level.text.is_empty() { 0 } else { number(level.text)? };
    let file = text.text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a';
    let (rank, _) = digits(text.part(1..text.text.len()));
    let rank = if length_follows { rank.text.get(..1)? } else { rank.text };
    let square = Coordinates { file, rank: number(rank)?, level };
    Some((Goal::Target(square), text.part(1 + rank.len()..text.text.len())))
}

/// Refuses a target square that `board` does not have.
pub fn check_targets(stipulation: &Stipulation, board: &Geometry) -> Result<(), Fault> {
    let is_off = |goal: &Goal| matches!(*goal, Goal::Target(square) if board.square(square).is_none());
    match stipulation.goals().into_iter().find(is_off) {
        Some(goal) => Err(Fault::invalid(format!("the square of the goal {goal} is not on the board"))),
        None => Ok(()),
    }
}
