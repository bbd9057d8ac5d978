//! Squares, and lists of them written without spaces: `a1h1`, `a10b9`, `4e14e2`.

use mab_model::{Fault, Geometry, Square};

use super::words::Word;

/// Whether `word` has the shape of a list of squares on some board.
pub fn is_list(word: Word) -> bool {
    let bytes = word.text.as_bytes();
    bytes.iter().all(u8::is_ascii_alphanumeric)
        && bytes.iter().any(u8::is_ascii_alphabetic)
        && bytes.last().is_some_and(u8::is_ascii_digit)
        && !bytes.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}

/// The square that `word` names.
pub fn one(word: Word, board: &Geometry) -> Result<Square, Fault> {
    board.parse(word.text).ok_or_else(|| {
        let [first, last] = [0, board.cells() - 1].map(|index| board.name(Square::new(index)));
        word.invalid(format!("{} is not a square", word.quoted()))
            .help(format!("the board runs from {first} to {last}"))
    })
}

/// The squares that `word` lists, each with its part of the word.
pub fn list<'a>(word: Word<'a>, board: &Geometry) -> Result<Vec<(Square, Word<'a>)>, Fault> {
    if !is_list(word) {
        let fault = word.invalid(format!("{} is not a list of squares", word.quoted()));
        return Err(fault.help("write them without spaces, as in a1h1"));
    }
    let files: Vec<_> =
        word.text.match_indices(|c: char| c.is_ascii_alphabetic()).map(|(at, _)| at).collect();
    let mut squares = Vec::new();
    let mut start = 0;
    for (index, &file) in files.iter().enumerate() {
        let end = match files.get(index + 1) {
            Some(&next) if board.levels() > 1 => file + 1 + rank_digits(word.part(file + 1..next), board)?,
            Some(&next) => next,
            None => word.text.len(),
        };
        let name = word.part(start..end);
        squares.push((one(name, board)?, name));
        start = end;
    }
    Ok(squares)
}

/// How many of the `digits` between two files are the first cell's rank. The rest are the level
/// of the second.
fn rank_digits(digits: Word, board: &Geometry) -> Result<usize, Fault> {
    let fits = |text: &str, most| !text.starts_with('0') && text.parse().is_ok_and(|n: u8| n <= most);
    let splits = [1, 2].map(|length| {
        let parts = digits.text.split_at_checked(length);
        parts.is_some_and(|(rank, level)| fits(rank, board.ranks()) && fits(level, board.levels()))
    });
    match splits {
        [true, false] => Ok(1),
        [false, true] => Ok(2),
        _ => Err(digits
            .invalid(format!("{} does not split into one rank and one level", digits.quoted()))
            .help("give each cell its level, as in 4e14e2, or give the cells one at a time")),
    }
}
