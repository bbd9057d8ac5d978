//! A problem's variant: the `variant`, `define` and `fen` commands.

use mab_model::{DoubleStep, Fault, Kind, Language, Piece, Setup, Variant};

use super::Context;
use super::draft::Mention;
use super::symbols::orthodox_letter;
use super::words::Word;

const FLAGS: [&str; 2] = ["royal", "pawn"];
const USAGE: &str = "write: define LETTER BETZA [royal] [pawn] [NAME]";

/// The variant called `name`, or else chess with Popeye's pawns.
pub fn variant(name: Option<Word>, context: &Context) -> Result<Variant, Fault> {
    if let Some(name) = name {
        return (context.variant)(name.text).map_err(|fault| fault.at(name.span()));
    }
    let mut chess = Variant::chess();
    chess.pawns.moves_from_baseline = false;
    chess.pawns.double_step = DoubleStep::FromRank(2);
    Ok(chess)
}

/// The position of a `fen` line, whose shape may give `variant` another board.
pub fn fen(
    line: Word,
    variant: &mut Variant,
    conditions: &[Mention],
    context: &Context,
) -> Result<Setup, Fault> {
    let read = |text: Word, variant: &mut Variant| {
        crate::fen::read(text.text, variant).map_err(|fault| fault.within(text.span()))
    };
    read(line.fields().next().unwrap_or(line), variant)?;
    // The diagram's conditions decide which double steps there are, but a twin may drop them.
    let mut conditioned = variant.clone();
    conditioned.conditions.extend(super::conditions::resolve(conditions, &variant.geometry)?);
    read(line, &mut (context.with_board_of_conditions)(conditioned))
}

/// Gives `variant` the pieces that `lines` define, and returns their kinds.
pub fn define(
    lines: &[Word],
    variant: &mut Variant,
    language: Language,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Kind>, Fault> {
    let mut defined = Vec::new();
    for &line in lines {
        let piece = piece(line)?;
        let kind = variant.kind_of(piece.letter).unwrap_or(Kind(variant.pieces.len() as u8));
        if defined.contains(&kind) {
            return Err(line.invalid(format!("{} is defined twice", piece.letter)));
        }
        if kind.index() >= Kind::LIMIT {
            return Err(line.unsupported(format!("an army of more than {} kinds", Kind::LIMIT)));
        }
        if piece.royal || piece.pawn {
            variant.pawns.promotions.retain(|&promotion| promotion != kind);
        }
        if let Some(old) = variant.pieces.get_mut(kind.index()) {
            // Who writes S for the knight may not expect N to be taken.
            if orthodox_letter(old, language).is_some_and(|letter| letter != old.letter) {
                let message = format!("this replaces the {}, which is {} in a FEN", old.name, old.letter);
                warnings.push(line.invalid(message).help("to keep both, choose another letter"));
            }
            warnings.extend(lost_flag(line, old, &piece));
            *old = piece;
        } else {
            variant.pieces.push(piece);
        }
        defined.push(kind);
    }
    Ok(defined)
}

/// Who redefines the king's or the pawn's move may expect the rest to stay, as in a variant file.
fn lost_flag(line: Word, old: &Piece, new: &Piece) -> Option<Fault> {
    let (flag, loss) = match (old.royal && !new.royal, old.pawn && !new.pawn) {
        (true, _) => ("royal", "is never in check"),
        (_, true) => ("pawn", "does not promote, double-step or take en passant"),
        _ => return None,
    };
    let fault = line.invalid(format!("this replaces the {} with a piece that {loss}", old.name));
    Some(fault.help(format!("if only its move is to change, add the word {flag}")))
}

fn piece(line: Word) -> Result<Piece, Fault> {
    let mut fields = line.fields();
    let (Some(letter), Some(betza)) = (fields.next(), fields.next()) else {
        return Err(line.invalid("a definition needs a letter and a move").help(USAGE));
    };
    let &[initial @ (b'A'..=b'Z' | b'a'..=b'z')] = letter.text.as_bytes() else {
        return Err(letter.invalid(format!("{} is not one letter from A to Z", letter.quoted())).help(USAGE));
    };
    let walk = crate::betza::parse(betza.text).map_err(|fault| fault.within(betza.span()))?;
    let (flags, names): (Vec<_>, Vec<_>) = fields.partition(|field| FLAGS.iter().any(|flag| field.is(flag)));
    if let Some(extra) = names.get(1) {
        return Err(extra.invalid("a piece's name is one word, and ends the line").help(USAGE));
    }
    let [royal, pawn] = FLAGS.map(|flag| flags.iter().any(|field| field.is(flag)));
    Ok(Piece {
        letter: char::from(initial.to_ascii_uppercase()),
        name: names.first().map_or(Ok(betza.text.into()), |&word| name(word))?,
        betza: betza.text.into(),
        walk,
        royal,
        pawn,
    })
}

/// A misspelt flag must not pass for a name.
fn name(word: Word) -> Result<String, Fault> {
    let name = word.text.to_lowercase();
    if !name.chars().all(|c| c.is_alphanumeric() || c.is_ascii_punctuation()) {
        return Err(word.invalid(format!("{} cannot be a piece's name", word.quoted())));
    }
    match FLAGS
        .iter()
        .find(|flag| name.len() <= flag.len() + 1 && strsim::damerau_levenshtein(&name, flag) == 1)
    {
        Some(flag) => Err(word
            .invalid(format!("unknown word {}", word.quoted()))
            .help(format!("did you mean \"{flag}\"?"))),
        None => Ok(name),
    }
}
