//! What follows the name of a condition or of a modifier.

use mab_model::{Arguments, Fault, Language, Piece, Variant};

use super::commands::Scanner;
use super::draft::Mention;
use super::words::Word;
use super::{keywords, squares, symbols};

impl<'a> Scanner<'a> {
    /// Adds the arguments that follow `word` to `mention`.
    pub fn read_arguments(&mut self, word: Word, mention: &mut Mention<'a>) -> Result<(), Fault> {
        let (language, found) = (self.language, &mut mention.condition.arguments);
        let mut those = |wanted: &dyn Fn(&Word) -> bool, most| -> Vec<Word<'a>> {
            std::iter::from_fn(|| self.words.next_if(wanted)).take(most).collect()
        };
        match mention.arguments {
            Arguments::None => {}
            Arguments::Squares | Arguments::Occupants | Arguments::Terrain => {
                mention.squares = those(&|&next| squares::is_list(next), usize::MAX);
                if mention.squares.is_empty() {
                    let fault = word.invalid(format!("{} needs a list of squares", mention.condition.name));
                    return Err(fault.help("write them after it, as in c3f6"));
                }
            }
            Arguments::Unit => *found = self.unit_argument(word)?,
            Arguments::Lengths => {
                *found = those(&is_numeral, 2).into_iter().map(length).collect::<Result<_, _>>()?;
                if found.is_empty() {
                    *found = vec!["-".into(); 2];
                }
            }
            Arguments::Numbers(most) => {
                found.extend(those(&|next| next.is_number(), most.into()).iter().map(|it| it.text.into()));
            }
            Arguments::Pieces => {
                let is_letter = |next: Word| matches!(next.text.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z']);
                let pieces =
                    those(&|&next| is_letter(next) || symbols::is_popeyes(next, language), usize::MAX);
                found.extend(pieces.iter().map(|it| it.text.to_uppercase()));
                mention.pieces.extend(pieces);
            }
            Arguments::Codes => {
                let is_code = |next: &Word| {
                    let is_files = next.text.bytes().all(|it| (b'a'..=b'h').contains(&it))
                        && next.text.as_bytes().is_sorted_by(|one, other| one < other);
                    (is_files || next.text.contains(|c: char| c.is_ascii_digit()))
                        && next.text.chars().all(|c| c.is_ascii_alphanumeric())
                        && !keywords::CONDITION_VARIANTS.matches(*next, language)
                };
                found.extend(those(&is_code, usize::MAX).iter().map(|it| it.text.to_lowercase()));
            }
        }
        Ok(())
    }

    /// Reads `white Bg4` or `White B g4` after `condition`.
    fn unit_argument(&mut self, condition: Word) -> Result<Vec<String>, Fault> {
        let lacking = || {
            condition
                .invalid(format!("{} needs a unit", condition.quoted()))
                .help("write it after it, as in white Bg4")
        };
        let colour = self.words.next().ok_or_else(lacking)?;
        let colour = keywords::COLOURS.find(colour, self.language)?.ok_or_else(lacking)?;
        let word = self.words.next().ok_or_else(lacking)?;
        let (symbol, square) = match word.text.char_indices().nth(1) {
            Some((end, _)) => (word.part(0..end), word.part(end..word.text.len())),
            None => (word, self.words.next().ok_or_else(lacking)?),
        };
        let is_written = |piece: &&Piece| {
            symbols::orthodox_letter(piece, self.language).is_some_and(|it| symbol.is(&it.to_string()))
        };
        let chess = Variant::chess();
        match chess.pieces.iter().find(is_written).filter(|_| {
            squares::is_list(square)
                && square.text.len() <= 4
                && square.text.chars().filter(char::is_ascii_alphabetic).count() == 1
        }) {
            Some(piece) => {
                let letter = symbols::orthodox_letter(piece, Language::English).unwrap_or(piece.letter);
                Ok(vec![colour.name().into(), letter.into(), square.text.to_lowercase()])
            }
            None => {
                Err(word
                    .unsupported(format!("{} with anything but a plain orthodox unit", condition.quoted())))
            }
        }
    }

    /// Refuses a number or piece that Popeye would take as a parameter of `name`.
    pub fn refuse_parameter(&self, name: &str) -> Result<(), Fault> {
        let Some(word) = self.words.peek() else { return Ok(()) };
        let parameter = keywords::followers(name).find_map(|follower| match follower {
            "NUMBER" if word.is_number() => Some("a number"),
            "PIECE" if symbols::is_popeyes(word, self.language) => Some("a sequence of pieces"),
            _ => None,
        });
        parameter.map_or(Ok(()), |parameter| Err(word.unsupported(format!("{name} with {parameter}"))))
    }
}

fn is_numeral(word: &Word) -> bool {
    word.text.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == '-')
}

/// A length with at most two decimals, or `-` for none.
fn length(word: Word) -> Result<String, Fault> {
    let (whole, decimals) = word.text.split_once('.').unwrap_or((word.text, ""));
    let digits = |text: &str, most| text.len() <= most && text.bytes().all(|byte| byte.is_ascii_digit());
    match (whole, decimals) {
        _ if word.is("-") => Ok("-".into()),
        ("", "") => Err(word.invalid(format!("{} is not a length", word.quoted()))),
        _ if !digits(whole, 6) || !digits(decimals, 2) => Err(word
            .invalid(format!("{} is not a length", word.quoted()))
            .help("write up to six digits and two decimals, as in 12.5, or - for no limit")),
        (_, "") => Ok(whole.into()),
        _ => Ok(format!("{whole:0>1}.{decimals}")),
    }
}
