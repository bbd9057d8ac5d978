//! Where one game ends and the next begins. No rules are needed, so a bad game ends like any other.

use std::collections::HashSet;
use std::iter::Peekable;

use mab_model::Fault;

use super::tokens::{Sort, Token, Tokens};
use super::typed::has_square;

/// In one game with all its variations. A token takes far more memory than its text.
const MOST_TOKENS: usize = 1_000_000;

/// The tokens of each game in turn. One that is too long is a fault, and the last.
pub(super) struct Games<'a> {
    tokens: Peekable<Tokens<'a>>,
    /// Comments that were read in search of the next game.
    preamble: Vec<Token<'a>>,
}

/// What a game has had so far.
#[derive(Default)]
struct Progress<'a> {
    tags: HashSet<&'a str>,
    has_play: bool,
    depth: usize,
}

impl Progress<'_> {
    fn ends_before(&self, token: &Token, last: &Token) -> bool {
        let after_blank_line = token.breaks > 1;
        match &token.sort {
            Sort::Tag(tag) => self.has_play || after_blank_line && self.tags.contains(tag.name),
            Sort::BrokenTag => self.has_play && token.breaks > 0,
            Sort::Number { opens: true } if self.depth > 0 => {
                after_blank_line && !matches!(last.sort, Sort::Open | Sort::Comment(_))
            }
            Sort::Number { opens: true } => {
                self.has_play && (after_blank_line || token.breaks > 0 && self.tags.is_empty())
            }
            _ => false,
        }
    }
}

impl<'a> Games<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { tokens: Tokens::new(text).peekable(), preamble: Vec::new() }
    }

    /// Comments after a result are its game's if they share its line, or if no game follows.
    fn add_last_words(&mut self, game: &mut Vec<Token<'a>>) {
        while game.len() + self.preamble.len() <= MOST_TOKENS
            && let Some(token) = self.tokens.next_if(|token| matches!(token.sort, Sort::Comment(_)))
        {
            let is_ours = token.breaks == 0 && self.preamble.is_empty();
            if is_ours { game.push(token) } else { self.preamble.push(token) }
        }
        if self.tokens.peek().is_none() {
            game.append(&mut self.preamble);
        }
    }
}

impl<'a> Iterator for Games<'a> {
    type Item = Result<Vec<Token<'a>>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let game = self.stretch()?;
            if game.len() + self.preamble.len() > MOST_TOKENS {
                *self = Self::new("");
                let message = format!("this game has more than {MOST_TOKENS} words, so Mab reads no further");
                let help = "make some of its variations games of their own";
                return Some(Err(Fault::invalid(message).at(game[0].span.clone()).help(help)));
            }
            if self.tokens.peek().is_none() || !is_title(&game) {
                return Some(Ok(game));
            }
        }
    }
}

impl<'a> Games<'a> {
    /// The tokens up to the start of the next game.
    fn stretch(&mut self) -> Option<Vec<Token<'a>>> {
        let mut game = std::mem::take(&mut self.preamble);
        let mut progress = Progress::default();
        while game.len() <= MOST_TOKENS
            && let Some(token) =
                self.tokens.next_if(|token| game.last().is_none_or(|last| !progress.ends_before(token, last)))
        {
            match &token.sort {
                Sort::Tag(tag) => _ = progress.tags.insert(tag.name),
                Sort::BrokenTag | Sort::Comment(_) => {}
                Sort::Result(_) if progress.depth > 0 && self.tokens.peek().is_some_and(closes) => continue,
                Sort::Result(_) => {
                    game.push(token);
                    self.add_last_words(&mut game);
                    break;
                }
                Sort::Open => (progress.has_play, progress.depth) = (true, progress.depth + 1),
                Sort::Close => (progress.has_play, progress.depth) = (true, progress.depth.saturating_sub(1)),
                _ => progress.has_play = true,
            }
            game.push(token);
        }
        let has_content = game.iter().any(|token| !matches!(token.sort, Sort::Comment(_)));
        (has_content || game.len() > MOST_TOKENS).then_some(game)
    }
}

/// Whether `tokens` are words with nothing of a game in them.
fn is_title(tokens: &[Token]) -> bool {
    matches!(tokens[0].sort, Sort::Move(_))
        && tokens.iter().all(|token| match token.sort {
            Sort::Move(word) => !has_square(&word.to_ascii_lowercase()) && !may_castle(word),
            Sort::Tag(_) | Sort::BrokenTag | Sort::Broken(_) | Sort::Result(_) => false,
            _ => true,
        })
}

fn may_castle(word: &str) -> bool {
    word.chars().filter(|sign| sign.is_alphanumeric()).take(2).filter(|sign| "Oo0".contains(*sign)).count()
        == 2
}

fn closes(token: &Token) -> bool {
    matches!(token.sort, Sort::Close)
}
