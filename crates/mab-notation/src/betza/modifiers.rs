//! The small letters before an atom.

use mab_board::{Hop, Leg, Route, Step};
use mab_model::Fault;

use super::atom::Atom;
use super::{Reader, bent, curved, direction};

/// In XBetza: capture, then go on forwards for one leap, to an empty square.
const LOCUST: &str = "cyafm";

pub(super) struct Modifiers<'a> {
    /// All the letters.
    letters: &'a str,
    /// Those that choose directions.
    directions: &'a str,
}

impl<'a> Modifiers<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, Fault> {
        let start = reader.at;
        let letters = reader.take_while(|next| next.is_ascii_lowercase());
        if letters == LOCUST {
            return Ok(Self { letters, directions: "" });
        }
        for (index, letter) in letters.char_indices().filter(|&(_, letter)| !direction::is_letter(letter)) {
            let at = start + index..start + index + 1;
            if !"mcnpgqz".contains(letter) {
                return Err(unknown(letter).at(at));
            }
            if letters[..index].contains(letter) {
                return Err(Fault::invalid(format!("the modifier {letter} comes twice"))
                    .at(at)
                    .help("drop one"));
            }
        }
        let directions = letters.trim_matches(|letter| !direction::is_letter(letter));
        if !directions.chars().all(direction::is_letter) {
            return Err(Fault::invalid(format!("the directions in {letters} are split"))
                .at(start..reader.at)
                .help("keep direction letters together, as in mfsW"));
        }
        Ok(Self { letters, directions })
    }

    /// The routes of `atom` under these modifiers.
    pub fn apply(&self, atom: &Atom) -> Result<Vec<Route>, Fault> {
        let hop = self.hop(atom)?;
        let moves = hop != Hop::Capturing && (self.has('m') || !self.has('c'));
        let captures = self.has('c') || !self.has('m');
        Ok(self.lines(atom)?.into_iter().map(|line| Route { hop, moves, captures, ..line }).collect())
    }

    fn lines(&self, atom: &Atom) -> Result<Vec<Route>, Fault> {
        let straight = |step| {
            let leap = Route::leap(step);
            let cycle = if self.has('n') { lame_legs(step)? } else { leap.cycle };
            Ok(Route { cycle, repeats: atom.repeats, ..leap })
        };
        let plain = self.directions.is_empty() && !self.has('n');
        match (self.has('q'), self.has('z')) {
            (false, false) => direction::steps(self.directions, atom)?.into_iter().map(straight).collect(),
            (true, false) if plain => curved::circles(atom),
            (false, true) if plain => curved::zigzags(atom),
            _ => {
                Err(Fault::unsupported("Mab lacks this curved move")
                    .help("q and z go with m, c, p and g only"))
            }
        }
    }

    fn has(&self, letter: char) -> bool {
        self.letters.contains(letter)
    }

    fn hop(&self, atom: &Atom) -> Result<Hop, Fault> {
        let hop = match (self.has('p'), self.has('g'), self.has('n')) {
            _ if self.letters == LOCUST => Hop::Capturing,
            (false, false, _) => return Ok(Hop::Never),
            (true, false, false) => Hop::AnyDistance,
            (false, true, false) => Hop::JustBeyond,
            _ => return Err(Fault::invalid("p, g and n do not combine").help("give each an atom of its own")),
        };
        if atom.repeats != Route::UNLIMITED && !self.has('q') {
            return Err(Fault::unsupported("programs disagree on a hopper whose range is limited")
                .help("put p, g or cyafm before a rider, as in pR or gNN"));
        }
        Ok(hop)
    }
}

/// The cells that a lame leaper passes: a straight line, or the mao's orthogonal step.
fn lame_legs(leap: Step) -> Result<Vec<Leg>, Fault> {
    let towards = Step::flat(leap.file.signum(), leap.rank.signum());
    let (files, ranks) = (leap.file.unsigned_abs(), leap.rank.unsigned_abs());
    let steps = match (files.min(ranks), files.max(ranks)) {
        (_, 1) => {
            return Err(Fault::invalid("a step to the next square passes nothing that could block it")
                .help("drop the n"));
        }
        (1, 2) => vec![Step::flat(leap.file - towards.file, leap.rank - towards.rank), towards],
        (short, long) if short == 0 || short == long => vec![towards; long.into()],
        _ => {
            return Err(Fault::unsupported("programs disagree on the path of a lame camel or zebra")
                .help("n goes with D, A, H, G and N"));
        }
    };
    Ok(steps.iter().enumerate().map(|(index, &step)| Leg { step, stops: index + 1 == steps.len() }).collect())
}

fn unknown(letter: char) -> Fault {
    const KNOWN: &str = "Mab reads the modifiers f b l r v s h, m c, n, p g, q and z";
    let lacking = || Fault::unsupported(format!("Mab lacks the modifier {letter}"));
    match letter {
        'a' | 't' | 'y' => bent::unknown(),
        'e' | 'i' => lacking().help("a piece that is marked as a pawn gets its double step and en passant"),
        'o' => lacking().help("wrap the board instead"),
        'd' | 'j' | 'k' | 'u' | 'x' => lacking().help(KNOWN),
        _ => Fault::invalid(format!("{letter} is no modifier")).help(KNOWN),
    }
}
