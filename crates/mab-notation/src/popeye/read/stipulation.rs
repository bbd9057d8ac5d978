//! Stipulations: `h#2.5`, `ser-s= 12`.

use mab_model::{Coordinates, Fault, Goal, Play, Stipulation};

use super::commands::Scanner;
use super::words::Word;

/// Popeye's kinds of play that Mab lacks, by how they start.
const OTHER_PLAY: [(&str, &str); 7] = [
    ("exact-", "exact play"),
    ("hr", "help-reflex play"),
    ("phser-", "help parry-series play"),
    ("pser-", "parry-series play"),
    ("reci-h", "reciprocal help play"),
    ("ser-hs", "series help-self play"),
    ("ser-reci-h", "series reciprocal help play"),
];

/// Popeye's goals that Mab lacks. Each stands before any that it starts with.
const OTHER_GOALS: [(&str, &str); 13] = [
    ("!#", "automate"),
    ("!=", "autostalemate"),
    ("##!", "countermate"),
    ("##", "double mate"),
    ("%", "win of a piece"),
    ("<>r", "exchange of places by rebirth"),
    ("<>", "exchange of places"),
    ("a=>b", "from one position to another"),
    ("c81", "Chess81"),
    ("ctr", "circuit by rebirth"),
    ("ct", "circuit"),
    ("dia", "proof game"),
    ("k", "kiss"),
];

impl Scanner<'_> {
    pub fn stipulation(&mut self, command: Word) -> Result<Stipulation, Fault> {
        let word = self.argument(command, "a stipulation such as #2")?;
        let (play, goal, mut length) = task(word)?;
        if length.text.is_empty() {
            let apart = self.words.next_if(|next| next.text.starts_with(|c: char| c.is_ascii_digit()));
            length = apart.ok_or_else(|| {
                word.invalid("the stipulation has no length").help("add the number of moves, as in h#2")
            })?;
        }
        let (moves, half) = moves(length, play)?;
        Ok(Stipulation { play, goal, moves, half })
    }
}

/// The play, the goal, and what follows them.
fn task(word: Word) -> Result<(Play, Goal, Word), Fault> {
    let text = word.text.to_ascii_lowercase();
    let introduction = text.split_once("->").map(|(moves, _)| word.part(0..moves.len()));
    if introduction.is_some_and(|moves| moves.is_number()) {
        return Err(word.unsupported("an introductory series (n->)"));
    }
    if let Some((start, name)) = OTHER_PLAY.iter().find(|(start, _)| text.starts_with(start)) {
        return Err(word.unsupported(format!("{name} ({start})")));
    }
    let plays = Play::ALL.into_iter().filter(|play| text.starts_with(play.prefix()));
    let play = plays.max_by_key(|play| play.prefix().len()).unwrap_or(Play::Direct);
    let rest = &text[play.prefix().len()..];
    if let Some((sign, name)) = OTHER_GOALS.iter().find(|(sign, _)| rest.starts_with(sign)) {
        return Err(word.unsupported(format!("the goal {sign} ({name})")));
    }
    if let Some(square) = rest.strip_prefix('z') {
        let (target, used) =
            target(square).ok_or_else(|| word.invalid("the goal z needs a square, as in ze4"))?;
        return Ok((play, Goal::Target(target), word.part(play.prefix().len() + 1 + used..text.len())));
    }
    let goals = Goal::PLAIN.into_iter().filter(|goal| rest.starts_with(goal.sign()));
    let goal = goals.max_by_key(|goal| goal.sign().len()).ok_or_else(|| {
        let fault = word.invalid(format!("unknown stipulation {}", word.quoted()));
        fault.help("write the play, the goal and the length: #2, h=3.5, s#4, ser-h#7")
    })?;
    Ok((play, goal, word.part(play.prefix().len() + goal.sign().len()..text.len())))
}

fn target(text: &str) -> Option<(Coordinates, usize)> {
    match *text.as_bytes() {
        [file @ b'a'..=b'z', rank @ b'1'..=b'9', ..] => {
            Some((Coordinates { file: file - b'a', rank: rank - b'1', level: 0 }, 2))
        }
        _ => None,
    }
}

/// The whole moves, and whether there is half of another.
fn moves(length: Word, play: Play) -> Result<(u16, bool), Fault> {
    let half = length.text.ends_with(".5");
    let fraction = if half || length.text.ends_with(".0") { 2 } else { 0 };
    let whole = length.part(0..length.text.len() - fraction);
    if !whole.is_number() {
        return Err(length.invalid(format!("{} is not a number of moves", length.quoted())));
    }
    if half && !play.is_help() {
        return Err(length.invalid("only help and help-self play can have half a move"));
    }
    match whole.text.parse() {
        Ok(0) if !half => Err(length.invalid("a stipulation needs at least one move")),
        Ok(moves) if moves <= Stipulation::MAX_MOVES => Ok((moves, half)),
        _ => Err(length.unsupported(format!("a length of more than {} moves", Stipulation::MAX_MOVES))),
    }
}
