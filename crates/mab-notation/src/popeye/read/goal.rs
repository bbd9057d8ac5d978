//! Goals: `#`, `==`, `ze4`.

use mab_model::{Coordinates, Fault, Geometry, Goal, Setup, Stipulation};

use super::words::Word;

/// What is left of `word` after `start`, in any letter case.
pub fn strip<'a>(word: Word<'a>, start: &str) -> Option<Word<'a>> {
    let ends = word.text.char_indices().map(|(index, _)| index).chain([word.text.len()]);
    let end = ends.take(start.len() + 1).find(|&end| word.part(0..end).is(start))?;
    Some(word.part(end..word.text.len()))
}

/// The digits that `word` starts with, and the rest.
pub fn digits(word: Word) -> (Word, Word) {
    let count = word.text.bytes().take_while(u8::is_ascii_digit).count();
    (word.part(0..count), word.part(count..word.text.len()))
}

/// The goal that `text` starts with, if any, and the rest. Faults point at `whole`.
/// Where a length follows at once, a square's rank is one digit.
pub fn read<'a>(
    text: Word<'a>,
    whole: Word,
    length_follows: bool,
) -> Result<Option<(Goal, Word<'a>)>, Fault> {
    if let Some(goal) = [Goal::ProofGame, Goal::AToB].iter().find(|goal| strip(text, goal.sign()).is_some()) {
        return Err(whole.unsupported(format!("the goal {goal} (a proof game in this kind of play)")));
    }
    for (sign, goal) in [("z", Goal::Target as fn(_) -> _), ("k", Goal::Kiss)] {
        if let Some(rest) = strip(text, sign) {
            let fault = || whole.invalid(format!("the goal {sign} needs a square, as in {sign}e4"));
            let (square, rest) = square(rest, length_follows).ok_or_else(fault)?;
            return Ok(Some((goal(square), rest)));
        }
    }
    if let Some(rest) = ["0-0", "O-O"].into_iter().find_map(|sign| strip(text, sign)) {
        return Ok(Some((Goal::Castling, rest)));
    }
    let goals = Goal::PLAIN.into_iter().filter_map(|goal| Some((goal, strip(text, goal.sign())?)));
    Ok(goals.max_by_key(|(goal, _)| goal.sign().len()))
}

fn square(text: Word, length_follows: bool) -> Option<(Coordinates, Word)> {
    let number = |digits: &str| digits.parse::<u8>().ok()?.checked_sub(1);
    let (level, text) = digits(text);
    let level = if level.text.is_empty() { 0 } else { number(level.text)? };
    let file = text.text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a';
    let (rank, _) = digits(text.part(1..text.text.len()));
    let rank = if length_follows { rank.text.get(..1)? } else { rank.text };
    let square = Coordinates { file, rank: number(rank)?, level };
    Some((square, text.part(1 + rank.len()..text.text.len())))
}

/// Refuses a square that `board` does not have, and a kiss of nobody.
pub fn check_squares(stipulation: &Stipulation, board: &Geometry, setup: &Setup) -> Result<(), Fault> {
    for goal in stipulation.goals() {
        let fault = |what| Err(Fault::invalid(format!("the square of the goal {goal} is {what}")));
        match goal.square().map(|square| board.square(square)) {
            Some(None) => return fault("not on the board"),
            Some(Some(square)) if matches!(goal, Goal::Kiss(_)) && setup.unit(square).is_none() => {
                return fault("empty, so there is no unit to kiss");
            }
            _ => {}
        }
    }
    Ok(())
}
