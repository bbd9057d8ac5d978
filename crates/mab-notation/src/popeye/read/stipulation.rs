//! Stipulations in one word: `h#2.5`, `ser-s= 12`, `2->exact-ser-h#7`.

use mab_model::{Fault, Formula, Goal, Play, Stipulation};

use super::commands::Scanner;
use super::goal::{self, digits, strip};
use super::words::Word;

pub const CHAIN: &str = "Jacobi's chain of stipulations";

impl<'a> Scanner<'a> {
    /// Jacobi's `play help 3.0`, of which `line` is all but the `command`.
    pub fn play(&mut self, command: Word, line: Word<'a>) -> Result<(), Fault> {
        if self.draft.play.is_some() || self.draft.stipulation.is_some() {
            return Err(command.unsupported(CHAIN));
        }
        match line.fields().collect::<Vec<_>>()[..] {
            [kind, length] if kind.is("help") => self.draft.play = Some(length),
            _ => return Err(command.unsupported("Jacobi's play in this form").help("write: play help 3.0")),
        }
        Ok(())
    }

    /// Jacobi's `test #`, which gives the play before it a goal.
    pub fn test(&mut self, command: Word, line: Word) -> Result<(), Fault> {
        if self.draft.stipulation.is_some() {
            return Err(command.unsupported(CHAIN));
        }
        let length = self.draft.play.ok_or_else(|| {
            command.invalid("test needs play before it").help("add a line such as: play help 3.0")
        })?;
        let (goal, rest) = match strip(line, "dia") {
            Some(rest) => (Goal::ProofGame, rest),
            None => known_goal(line, line, false)?,
        };
        if !rest.text.trim().is_empty() {
            return Err(rest.invalid("test takes one goal, and nothing more on its line"));
        }
        let formula = with_length(Formula { exact: true, ..Formula::new(Play::Help, goal, 0) }, length)?;
        self.draft.stipulation = Some(formula.into());
        self.draft.before_stipulation = (self.draft.sources.len(), self.draft.conditions.len());
        Ok(())
    }

    pub fn stipulation(&mut self, command: Word) -> Result<Stipulation, Fault> {
        let word = self.argument(command, "a stipulation such as #2")?;
        let is_length = |next: &Word| next.text.starts_with(|c: char| c.is_ascii_digit());
        let (formula, mut length) = task(word, self.words.peek().is_some_and(|next| is_length(&next)))?;
        if length.text.is_empty() {
            length = self.words.next_if(is_length).ok_or_else(|| {
                word.invalid("the stipulation has no length").help("add the number of moves, as in h#2")
            })?;
        }
        with_length(formula, self.words.with_tail(length, ",5")).map(Stipulation::from)
    }
}

/// Whether `word` starts a stipulation, and could be no unit, as `Ka1` could.
pub fn is_plainly_one(word: Word) -> bool {
    word.text.contains(|sign: char| !sign.is_alphanumeric())
        && task(word, false).is_ok_and(|(_, length)| length.text.is_empty() || digits(length).0.is_number())
}

/// All but the length, and what follows the goal.
fn task(word: Word, length_is_apart: bool) -> Result<(Formula, Word), Fault> {
    let (mut rest, mut exact, mut introduction) = (word, false, 0);
    loop {
        let (moves, after) = digits(rest);
        if let Some(after) = strip(rest, "exact-").filter(|_| !exact) {
            (rest, exact) = (after, true);
        } else if let Some(after) = strip(after, "->").filter(|_| moves.is_number()) {
            if introduction > 0 {
                return Err(word
                    .unsupported("a second introductory series")
                    .help("write it with sstipulation"));
            }
            introduction = match moves.text.parse() {
                Ok(0) => return Err(moves.invalid("an introductory series needs at least one move")),
                Ok(count) if count < Formula::MAX_MOVES => count,
                _ => return Err(too_long(moves)),
            };
            rest = after;
        } else {
            break;
        }
    }
    let plays = Play::ALL.into_iter().filter_map(|(play, prefix)| Some((play, strip(rest, prefix)?)));
    let (play, mut rest) = plays.min_by_key(|(_, rest)| rest.text.len()).unwrap_or((Play::Direct, rest));
    let position =
        [Goal::ProofGame, Goal::AToB].into_iter().find_map(|goal| Some((goal, strip(rest, goal.sign())?)));
    if let Some((goal, rest)) = position
        && matches!(play, Play::Direct | Play::Series | Play::SeriesHelp)
        && introduction == 0
    {
        let play = if play == Play::Direct { Play::Help } else { play };
        return Ok((Formula { exact, ..Formula::new(play, goal, 0) }, rest));
    }
    let mut own_goal = None;
    if let Some(inner) = strip(rest, "(").filter(|_| play.is_reciprocal()) {
        let (goal, after) = known_goal(inner, word, false)?;
        own_goal = Some(goal);
        rest = strip(after, ")")
            .ok_or_else(|| word.invalid("Black's goal needs its closing bracket, as in reci-h(=)#2"))?;
    }
    let (goal, rest) = known_goal(rest, word, !length_is_apart)?;
    Ok((Formula { introduction, exact, own_goal, ..Formula::new(play, goal, 0) }, rest))
}

fn known_goal<'a>(text: Word<'a>, word: Word, length_follows: bool) -> Result<(Goal, Word<'a>), Fault> {
    goal::read(text, word, length_follows)?.ok_or_else(|| {
        let fault = word.invalid(format!("unknown stipulation {}", word.quoted()));
        fault.help("write the play, the goal and the length: #2, h=3.5, s#4, ser-h#7")
    })
}

fn with_length(formula: Formula, length: Word) -> Result<Formula, Fault> {
    let fraction = [".5", ",5", "½", ".0"].into_iter().find(|fraction| length.text.ends_with(fraction));
    let half = fraction.is_some_and(|fraction| fraction != ".0");
    let whole = length.part(0..length.text.len() - fraction.map_or(0, str::len));
    if !whole.is_number() {
        return Err(length.invalid(format!("{} is not a number of moves", length.quoted())));
    }
    if half && !formula.play.is_help() {
        return Err(length.invalid("only h, hs, hr, reci-h, dia and a=>b can have half a move"));
    }
    match whole.text.parse() {
        Ok(0) if !half || formula.play.is_reciprocal() => {
            Err(length.invalid("this stipulation needs at least one move"))
        }
        Ok(moves) if moves <= Formula::MAX_MOVES - formula.introduction => {
            Ok(Formula { moves, half, ..formula })
        }
        _ => Err(too_long(length)),
    }
}

pub fn too_long(length: Word) -> Fault {
    length.unsupported(format!("a length of more than {} moves", Formula::MAX_MOVES))
}
