//! Playing through the move text of one game, variations and all.

use std::ops::Range;
use std::slice;

use mab_model::{Fault, Referee, Setup};

use super::find::find;
use super::record::{Game, GameResult, Line, move_number, words};
use super::score::Score;
use super::tags::Header;
use super::tokens::{Sort, Token};
use super::typed::quote;

/// How deep variations may nest. Reading, writing and dropping them all recurse.
const DEEPEST: usize = 100;

pub(super) fn replay(
    tokens: &[Token],
    header: Header,
    referee: &dyn Referee,
    start: Setup,
    warnings: Vec<Fault>,
) -> Result<Game, Fault> {
    let mut replay = Replay { tokens: tokens.iter(), referee, warnings, stated: None };
    if let Some(tag) = header.result {
        match GameResult::parse(tag.value.trim()) {
            Some(result) => replay.state(result, &tag.value_span),
            None if matches!(tag.value.trim(), "" | "?") => {}
            None => {
                replay.warn(format!("the Result tag {} is no result", quote(&tag.value)), &tag.value_span)
            }
        }
    }
    let mut score = Score::new(referee, start);
    let played = replay.line(&mut score, 0);
    replay.warnings.extend(referee.caveat()?);
    played?;
    let mut game = score.into_game();
    match (replay.stated.take(), game.reason) {
        (Some((stated, span)), Some(reason)) if stated != game.result => {
            replay
                .warn(format!("the score says {stated}, but the game is {} by {reason}", game.result), &span);
        }
        (Some((stated, span)), None) if !tokens.iter().any(|token| matches!(token.sort, Sort::Result(_))) => {
            replay.warn(format!("the moves do not end with {stated}, so some may be missing"), &span);
            game.result = stated;
        }
        (Some((stated, _)), _) => game.result = stated,
        (None, _) => {}
    }
    Ok(Game { tags: header.others, warnings: replay.warnings, ..game })
}

struct Replay<'a> {
    tokens: slice::Iter<'a, Token<'a>>,
    referee: &'a dyn Referee,
    warnings: Vec<Fault>,
    /// The result that the text gives, unless it is `*`.
    stated: Option<(GameResult, Range<usize>)>,
}

impl Replay<'_> {
    /// Plays up to the end of the line, and tells whether a `)` ended it.
    fn line(&mut self, score: &mut Score, depth: usize) -> Result<bool, Fault> {
        let mut before_last = None;
        while let Some(Token { sort, span, .. }) = self.tokens.next() {
            let refuse = |message: &str, help: &str| Fault::invalid(message).at(span.clone()).help(help);
            match sort {
                Sort::Tag(_) | Sort::BrokenTag | Sort::Number { .. } => {}
                Sort::Broken(fault) => return Err(fault.clone().at(span.start..span.start + 1)),
                Sort::Comment(text) => add_comment(&mut score.line, text),
                Sort::Move(text) => before_last = Some(self.play(score, text, span)?),
                &Sort::Result(result) => self.state(result, span),
                &Sort::Nag(nag) => match score.line.plies.last_mut() {
                    Some(ply) => ply.nags.push(nag),
                    None => self.warn("this annotation follows no move, and is left out".into(), span),
                },
                Sort::Open => {
                    let (Some(setup), Some(ply)) = (&before_last, score.line.plies.last_mut()) else {
                        return Err(refuse(
                            "this variation follows no move",
                            "put it after the move it replaces",
                        ));
                    };
                    ply.variations.push(self.variation(setup, depth + 1, span)?);
                }
                Sort::Close if depth == 0 => return Err(refuse("this ) closes no variation", "remove it")),
                Sort::Close => return Ok(true),
            }
        }
        Ok(false)
    }

    fn variation(&mut self, setup: &Setup, depth: usize, opening: &Range<usize>) -> Result<Line, Fault> {
        if depth > DEEPEST {
            return Err(Fault::invalid(format!("variations are nested more than {DEEPEST} deep"))
                .at(opening.clone())
                .help("make the deepest a game of its own"));
        }
        let mut score = Score::new(self.referee, setup.clone());
        if !self.line(&mut score, depth)? {
            return Err(Fault::invalid("this variation is never closed")
                .at(opening.clone())
                .help("end it with )"));
        }
        Ok(score.line)
    }

    /// Returns the position before the move.
    fn play(&mut self, score: &mut Score, text: &str, span: &Range<usize>) -> Result<Setup, Fault> {
        let number = move_number(score.setup().move_number, score.setup().turn);
        let found = find(text, &number, score.turn()).map_err(|fault| fault.at(span.clone()))?;
        self.warnings.extend(found.warnings.into_iter().map(|warning| warning.at(span.clone())));
        Ok(score.advance(found.played, found.nags))
    }

    fn state(&mut self, result: GameResult, span: &Range<usize>) {
        if result != GameResult::Open
            && let Some((tagged, _)) = self.stated.replace((result, span.clone()))
            && tagged != result
        {
            self.warn(format!("the moves end with {result}, but the Result tag says {tagged}"), span);
        }
    }

    fn warn(&mut self, message: String, span: &Range<usize>) {
        self.warnings.push(Fault::invalid(message).at(span.clone()));
    }
}

fn add_comment(line: &mut Line, text: &str) {
    let comment = line.plies.last_mut().map_or(&mut line.comment, |ply| &mut ply.comment);
    for word in words(text) {
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(word);
    }
}
