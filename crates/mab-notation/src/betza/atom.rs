//! A capital letter and its range.

use mab_board::{Route, Step};
use mab_model::Fault;

use super::Reader;

const LONGEST_RANGE: u16 = 99;
const LONGEST_LEAP: i8 = 15;

pub(super) struct Atom {
    pub letter: char,
    /// One leap of each symmetric set: two for `K` and `Q`.
    pub leaps: Vec<Step>,
    /// As in [`Route::repeats`].
    pub repeats: u16,
}

impl Atom {
    pub fn read(reader: &mut Reader) -> Result<Self, Fault> {
        if reader.peek() == Some('(') {
            let leaps = vec![read_leap(reader)?];
            return Ok(Self { letter: '(', leaps, repeats: read_range(reader)?.unwrap_or(1) });
        }
        let Some((letter, leaps)) = reader.peek().and_then(|letter| Some((letter, leaps(letter)?))) else {
            return Err(no_atom(reader));
        };
        let start = reader.at;
        let rider = matches!(letter, 'R' | 'B' | 'Q');
        let repeats = match reader.take_while(|next| next == letter).len() {
            1 if !rider => 1,
            1 => Route::UNLIMITED,
            2 if !rider => Route::UNLIMITED,
            _ => {
                return Err(Fault::invalid(format!("{letter} is repeated too often"))
                    .at(start..reader.at)
                    .help("a leaper is doubled to make a rider; R, B and Q ride already"));
            }
        };
        let leaps = leaps.iter().map(|&(file, rank)| Step::flat(file, rank)).collect();
        Ok(Self { letter, leaps, repeats: read_range(reader)?.unwrap_or(repeats) })
    }
}

fn leaps(letter: char) -> Option<&'static [(i8, i8)]> {
    Some(match letter {
        'W' | 'R' => &[(0, 1)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(0, 1), (1, 1)],
        'D' => &[(0, 2)],
        'N' => &[(1, 2)],
        'A' => &[(2, 2)],
        'H' => &[(0, 3)],
        'C' | 'L' => &[(1, 3)],
        'Z' | 'J' => &[(2, 3)],
        'G' => &[(3, 3)],
        _ => return None,
    })
}

/// Any leap, as in `(1,4)`.
fn read_leap(reader: &mut Reader) -> Result<Step, Fault> {
    let start = reader.at;
    let inside = reader.take_while(|next| next != ')');
    let closed = reader.peek().is_some();
    reader.at = reader.here().end;
    let side = |text: &str| text.parse().ok().filter(|side| (0..=LONGEST_LEAP).contains(side));
    match inside[1..].split_once(',').and_then(|(a, b)| side(a).zip(side(b))) {
        Some((a, b)) if closed && a + b > 0 => Ok(Step::flat(a.min(b), a.max(b))),
        _ => Err(Fault::invalid("a leap in brackets needs two distances")
            .at(start..reader.at)
            .help(format!("write each from 0 to {LONGEST_LEAP}, as in (1,4)"))),
    }
}

fn read_range(reader: &mut Reader) -> Result<Option<u16>, Fault> {
    let start = reader.at;
    let digits = reader.take_while(|next| next.is_ascii_digit());
    match (digits, digits.parse()) {
        ("", _) => Ok(None),
        ("0", _) => Ok(Some(Route::UNLIMITED)),
        (_, Ok(range @ ..=LONGEST_RANGE)) if !digits.starts_with('0') => Ok(Some(range)),
        _ => Err(Fault::invalid(format!("{digits} is no range"))
            .at(start..reader.at)
            .help(format!("write 1 to {LONGEST_RANGE}, or 0 for no limit"))),
    }
}

fn no_atom(reader: &Reader) -> Fault {
    const ATOMS: &str = "the atoms are W F D N A H C Z G and K Q R B";
    match reader.peek() {
        None => Fault::invalid("the move ends with a modifier")
            .at(reader.at - 1..reader.at)
            .help("put modifiers before their atom, as in fW"),
        Some('[') => super::bent::unknown().at(reader.at..reader.text.len()),
        Some(sign @ ('O' | 'U' | 'X' | 'Y' | '@')) => {
            Fault::unsupported(format!("Mab lacks XBetza's {sign:?}")).at(reader.here()).help(ATOMS)
        }
        Some(sign) => Fault::invalid(format!("{sign:?} is no atom")).at(reader.here()).help(ATOMS),
    }
}
