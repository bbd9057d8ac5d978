//! A move as it was typed, taken apart without looking at a position.

use mab_model::{Coordinates, Fault, Geometry, Kind, Square, Variant};

use super::names;
use super::signs::Signs;
use crate::print::{figurine, is_style, plain};

/// No move is longer, which bounds the search for its readings.
const LONGEST: usize = 400;

pub(super) struct Typed {
    pub action: Action,
    /// What follows each comma, in small letters.
    pub choices: Vec<String>,
    pub signs: Signs,
}

pub(super) enum Action {
    Castle {
        short: bool,
    },
    /// Never empty. Digits can run together, as in `W3e4`, and then there are several.
    Go(Vec<Reading>),
}

/// One way to understand a move that is not written as castling.
pub(super) struct Reading {
    /// The pieces that its name can mean, if it has a name.
    pub kinds: Option<Vec<Kind>>,
    pub origin: Origin,
    pub link: Link,
    pub target: Square,
    /// The pieces that its promotion can mean: none if it names no promotion.
    pub promotions: Vec<Kind>,
}

/// What stands before the destination.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Nothing,
    Dash,
    Capture,
}

/// As much of a move's origin as is given, counted from zero.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Origin {
    pub level: Option<u8>,
    pub file: Option<u8>,
    pub rank: Option<u8>,
}

impl Origin {
    /// Reads `b`, `1`, `b1`, `4b` or `4b1`. A number on its own is a rank.
    fn parse(text: &str, board: &Geometry) -> Option<Self> {
        let number = |digits: &str, count: u8| match digits {
            "" => Some(None),
            _ if digits.starts_with(['0', '+']) => None,
            _ => digits.parse::<u8>().ok().filter(|&number| number <= count).map(|number| Some(number - 1)),
        };
        let Some(letter) = text.find(|sign: char| sign.is_ascii_lowercase()) else {
            return Some(Self { rank: number(text, board.ranks())?, ..Self::default() });
        };
        let file = text.as_bytes()[letter] - b'a';
        let level = number(&text[..letter], if board.levels() > 1 { board.levels() } else { 0 })?;
        let rank = number(&text[letter + 1..], board.ranks())?;
        (file < board.files()).then_some(Self { level, file: Some(file), rank })
    }

    pub fn fits(self, square: Square, board: &Geometry) -> bool {
        let at = board.coordinates(square);
        [(self.level, at.level), (self.file, at.file), (self.rank, at.rank)]
            .iter()
            .all(|&(given, actual)| given.is_none_or(|given| given == actual))
    }

    /// The origin, if all of it is given.
    pub fn square(self, board: &Geometry) -> Option<Square> {
        let level = self.level.or((board.levels() == 1).then_some(0))?;
        board.square(Coordinates { file: self.file?, rank: self.rank?, level })
    }
}

pub(super) fn parse(text: &str, variant: &Variant) -> Result<Typed, Fault> {
    if text.len() > LONGEST {
        return Err(no_move(text));
    }
    let letter = |sign: char| figurine(sign.encode_utf8(&mut [0; 4])).unwrap_or(plain(sign));
    let plain: String = text.chars().filter(|&sign| !is_style(sign)).map(letter).collect();
    let (body, signs) = Signs::strip(plain.trim(), &variant.geometry)?;
    // A comma in brackets belongs to a piece's name.
    let named = body.rfind([')', ']']).unwrap_or(0);
    let (body, choices) = body.split_at(body[named..].find(',').map_or(body.len(), |comma| named + comma));
    let choices: Vec<_> = choices.split(',').skip(1).map(str::to_ascii_lowercase).collect();
    if choices.iter().any(|choice| choice.is_empty() || !choice.bytes().all(|it| it.is_ascii_alphanumeric()))
    {
        return Err(no_move(text));
    }
    let action = match castling(body) {
        Some(short) => Action::Castle { short },
        None => Action::Go(readings(body, variant).ok_or_else(|| no_move(text))??),
    };
    Ok(Typed { action, choices, signs })
}

/// Whether `text` holds something shaped like a square.
pub(super) fn has_square(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit())
}

fn no_move(text: &str) -> Fault {
    Fault::invalid(format!("{} is not a move", quote(text)))
        .help("write a move as Nf3, Ng1-f3, g1f3, e8=Q or O-O, and a remark in { }")
}

/// The start of a text that was not understood, fit for a message.
pub(super) fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Whether it is the short one, if `body` is castling.
fn castling(body: &str) -> Option<bool> {
    match body {
        "O-O" | "0-0" | "o-o" => Some(true),
        "O-O-O" | "0-0-0" | "o-o-o" => Some(false),
        _ => None,
    }
}

/// Nothing if `body` is not even shaped like a move.
fn readings(body: &str, variant: &Variant) -> Option<Result<Vec<Reading>, Fault>> {
    let (travel, promotion) = match body.rsplit_once(['=', '/']) {
        Some((_, "")) => return None,
        Some(parts) => parts,
        None => body.split_at(body.trim_end_matches(|sign: char| sign.is_ascii_alphabetic()).len()),
    };
    let before_rank = travel.trim_end_matches(|sign: char| sign.is_ascii_digit());
    let before_file = before_rank.strip_suffix(|sign: char| sign.is_ascii_lowercase())?;
    if before_rank.len() == travel.len() || has_square(promotion) {
        return None;
    }
    let promotions = match names::promotions(promotion, variant) {
        Ok(kinds) => kinds,
        Err(fault) => return Some(Err(fault)),
    };
    let board = &variant.geometry;
    let level_digits = before_file.bytes().rev().take_while(u8::is_ascii_digit).count().min(2);
    let mut starts = if board.levels() > 1 { vec![1, 2] } else { vec![0] };
    starts.retain(|&digits| digits <= level_digits);
    let (mut readings, mut refusal) = (Vec::new(), None);
    for digits in starts {
        let (head, target) = travel.split_at(before_file.len() - digits);
        let Some(target) = board.parse(target) else { continue };
        let (head, link) = match head.strip_suffix(['x', '*', ':', '-']) {
            Some(rest) => (rest, if head.ends_with('-') { Link::Dash } else { Link::Capture }),
            None => (head, Link::Nothing),
        };
        // Digits before the file are the level, unless some are needed to complete the origin.
        let splits_digits = board.levels() > 1 && digits < level_digits;
        let is_plausible = |(_, origin): &Mover| !splits_digits || origin.square(board).is_some();
        match movers(head, variant) {
            Ok(movers) => readings.extend(movers.into_iter().filter(is_plausible).map(|(kinds, origin)| {
                Reading { kinds, origin, link, target, promotions: promotions.clone() }
            })),
            Err(fault) => refusal = Some(fault),
        }
    }
    Some(match refusal {
        _ if !readings.is_empty() => Ok(readings),
        Some(fault) => Err(fault),
        None if board.levels() > 1 => Err(off_board(&travel[before_file.len() - level_digits..], board)),
        None => Err(off_board(&travel[before_file.len()..], board)),
    })
}

type Mover = (Option<Vec<Kind>>, Origin);

/// The ways to divide `head` into a piece's name and an origin.
fn movers(head: &str, variant: &Variant) -> Result<Vec<Mover>, Fault> {
    let board = &variant.geometry;
    let is_digit = |sign: char| sign.is_ascii_digit();
    let shortest = head.trim_end_matches(|sign: char| sign.is_ascii_lowercase() || is_digit(sign)).len();
    if shortest == 0 {
        return Ok(vec![(None, Origin::parse(head, board).ok_or_else(|| off_board(head, board))?)]);
    }
    // Digits after a name may be the piece's range, as in R4, unless a space has ended it.
    let spaced = head[..shortest].ends_with(' ');
    let longest =
        if spaced { shortest } else { head.len() - head[shortest..].trim_start_matches(is_digit).len() };
    let mut movers = Vec::new();
    let mut refusal = off_board(&head[shortest..], board);
    for end in (shortest..=longest).take(4) {
        let Some(origin) = Origin::parse(&head[end..], board) else { continue };
        let name = head[..end].trim_end();
        match names::kinds(name, variant) {
            Ok(kinds) if names::letter(name, variant).is_some() => return Ok(vec![(Some(kinds), origin)]),
            Ok(kinds) => movers.push((Some(kinds), origin)),
            Err(fault) => refusal = fault,
        }
    }
    if movers.is_empty() { Err(refusal) } else { Ok(movers) }
}

pub(super) fn off_board(text: &str, board: &Geometry) -> Fault {
    let [first, last] = [0, board.cells() - 1].map(|index| board.name(Square::new(index)));
    Fault::invalid(format!("{} is no place on this board", quote(text)))
        .help(format!("its squares run from {first} to {last}; pieces take capital letters"))
}
