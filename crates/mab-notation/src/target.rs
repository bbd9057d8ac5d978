//! The terms of a goal: `white=9,black<=16,mate,c3=b,castling=Kq`.

use mab_model::{Content, Fault, Finish, Right, Side, Square, Target, Unit, Variant};

use crate::fen;

const TERMS: &str = "the terms are white=N, black=N (also <= and >=), check, mate, stalemate, c3=b, c3=-, \
                     board=PLACEMENT and castling=KQkq";

/// Reads terms that are joined by commas.
///
/// # Errors
///
/// If a term is unknown, does not fit `variant`, or contradicts another on a square or the finish.
pub fn read(text: &str, variant: &Variant) -> Result<Target, Fault> {
    let (mut target, mut start) = (Target::default(), 0);
    for term in text.split(',') {
        let span = start..start + term.len();
        start = span.end + 1;
        add(term.trim(), variant, &mut target).map_err(|fault| Fault { span: Some(span), ..fault })?;
    }
    Ok(target)
}

fn add(term: &str, variant: &Variant, target: &mut Target) -> Result<(), Fault> {
    let unknown = || Fault::invalid(format!("unknown term {term:?}")).help(TERMS);
    let Some((name, value)) = term.split_once('=') else {
        let finish = match term {
            "check" => {
                target.check = true;
                return Ok(());
            }
            "mate" => Finish::Mate,
            "stalemate" => Finish::Stalemate,
            _ => return Err(unknown()),
        };
        return match target.finish.replace(finish) {
            Some(other) if other != finish => Err(Fault::invalid("mate and stalemate exclude each other")),
            _ => Ok(()),
        };
    };
    let (name, value) = (name.trim(), value.trim());
    let side = match name.strip_suffix(['<', '>']).unwrap_or(name).trim() {
        "white" => Side::White,
        "black" => Side::Black,
        _ if name == "board" => return board(value, variant, target),
        _ if name == "castling" => return rights(value, variant, target),
        _ => {
            let square = variant.geometry.parse(name).ok_or_else(unknown)?;
            return put(square, content(value, variant)?, variant, target);
        }
    };
    let count: u16 =
        value.parse().map_err(|_| Fault::invalid(format!("{value:?} is not a number of units")))?;
    if !name.ends_with('<') {
        target.fewest[side] = target.fewest[side].max(count);
    }
    if !name.ends_with('>') {
        target.most[side] = target.most[side].min(count);
    }
    Ok(())
}

fn side_of(letter: char) -> Side {
    if letter.is_ascii_lowercase() { Side::Black } else { Side::White }
}

fn content(value: &str, variant: &Variant) -> Result<Content, Fault> {
    let unit = |letter: char| Some(Unit::new(side_of(letter), variant.kind_of(letter.to_ascii_uppercase())?));
    match value.parse() {
        Ok('-') => Ok(Content::Empty),
        letter => letter.ok().and_then(unit).map(Content::Unit).ok_or_else(|| {
            let letters: String = variant.pieces.iter().map(|piece| piece.letter).collect();
            Fault::invalid(format!("{value:?} is not a piece"))
                .help(format!("give one of {letters}, in lower case for Black, or - for an empty square"))
        }),
    }
}

fn put(square: Square, content: Content, variant: &Variant, target: &mut Target) -> Result<(), Fault> {
    match target.squares.insert(square, content) {
        Some(other) if other != content => {
            Err(Fault::invalid(format!("two terms disagree about {}", variant.geometry.name(square))))
        }
        _ => Ok(()),
    }
}

fn board(placement: &str, variant: &Variant, target: &mut Target) -> Result<(), Fault> {
    if placement.contains(char::is_whitespace) {
        return Err(
            Fault::invalid("board takes only the first field of a FEN").help("for rights, add castling=Kq")
        );
    }
    let mut read = variant.clone();
    let setup = fen::read(placement, &mut read)?;
    if read.geometry != variant.geometry || read.pieces != variant.pieces {
        return Err(Fault::invalid("this position is not on the board of the start"));
    }
    let diagram = Target::diagram(&setup, &variant.geometry).squares;
    diagram.into_iter().try_for_each(|(square, content)| put(square, content, variant, target))
}

fn rights(letters: &str, variant: &Variant, target: &mut Target) -> Result<(), Fault> {
    if variant.castling.is_none() {
        return Err(Fault::invalid("there is no castling under these rules"));
    }
    if letters.is_empty() || !letters.chars().all(|letter| "KQkq".contains(letter)) {
        return Err(Fault::invalid(format!("{letters:?} are not castling rights")).help("give some of KQkq"));
    }
    let right = |letter: char| Right { side: side_of(letter), short: letter.eq_ignore_ascii_case(&'k') };
    target.rights.extend(letters.chars().map(right));
    Ok(())
}
