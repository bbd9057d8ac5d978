//! Fairy-Stockfish's dialect of Betza's notation.
//!
//! It skips letters that it does not know, and has tables for some riders only. A move that it
//! would play otherwise than it is written is refused.

use mab_board::{Step, Walk};
use mab_model::Fault;

use super::document::Word;
use crate::betza;

const DIRECTIONS: &str = "fblrvsh";

/// How a piece moves.
pub(super) struct Movement {
    /// In Mab's dialect, without initial moves. Empty if it has no others.
    pub betza: String,
    pub walk: Walk,
    /// The moves that it has in the double-step region only.
    pub initial: Walk,
}

/// Modifiers, an atom and a range.
struct Term<'a> {
    word: Word<'a>,
    modifiers: &'a str,
    atom: char,
    /// A digit, the atom again, or nothing.
    range: &'a str,
}

pub(super) fn read(word: Word) -> Result<Movement, Fault> {
    let (mut terms, mut rest) = (Vec::<Term>::new(), word.text);
    let (mut usual, mut initial) = (String::new(), String::new());
    while !rest.is_empty() {
        let term = Term::read(word.part(rest))?;
        let text = term.translate()?;
        parse(&text, term.word)?;
        if let Some(earlier) = terms.iter().find(|earlier| term.disturbs(earlier)) {
            let message = format!("Fairy-Stockfish mixes up {} and {} in one piece", earlier.word, term.word);
            return Err(term.word.unsupported(message).help("keep one of them"));
        }
        *(if term.has('i') { &mut initial } else { &mut usual }) += &text;
        rest = &rest[term.word.text.len()..];
        terms.push(term);
    }
    Ok(Movement { walk: parse(&usual, word)?, initial: parse(&initial, word)?, betza: usual })
}

fn parse(text: &str, source: Word) -> Result<Walk, Fault> {
    if text.is_empty() {
        return Ok(Walk::default());
    }
    betza::parse(text).map_err(|fault| Fault { span: source.span(), ..fault })
}

impl<'a> Term<'a> {
    fn read(rest: Word<'a>) -> Result<Self, Fault> {
        let is_modifier = |sign: char| DIRECTIONS.contains(sign) || "mcnpgie".contains(sign);
        let (modifiers, tail) = rest.text.split_at(rest.text.find(|it| !is_modifier(it)).unwrap_or(0));
        let Some(atom) = tail.chars().next().filter(|&atom| "WFDNAHLCJZGKRBQ".contains(atom)) else {
            let sign = rest.part(tail.matches(|_| true).next().unwrap_or(tail));
            return Err((sign.invalid(format!("Fairy-Stockfish would skip {sign} in this move")))
                .help("write modifiers of m c n p g i e f b l r v s h, an atom, and at most one digit"));
        };
        let has_range = tail[1..].starts_with(|sign: char| sign == atom || sign.is_ascii_digit());
        let range = &tail[1..1 + usize::from(has_range)];
        Ok(Self { word: rest.part(&rest.text[..modifiers.len() + 1 + range.len()]), modifiers, atom, range })
    }

    fn has(&self, modifier: char) -> bool {
        self.modifiers.contains(modifier)
    }

    fn rides(&self) -> bool {
        "RBQ".contains(self.atom) || !self.range.is_empty()
    }

    /// 0 for a leaper or a plain rider, and a number for each kind of hopper.
    fn hop(&self) -> u8 {
        u8::from(self.has('p')) + 2 * u8::from(self.has('g'))
    }

    /// Whether it stops short of where its plain, unlimited form would go.
    fn is_limited(&self) -> bool {
        self.has('n') || self.has('g') || self.range.starts_with(|sign| ('1'..='9').contains(&sign))
    }

    fn directions(&self) -> String {
        self.modifiers.matches(|sign| DIRECTIONS.contains(sign)).collect()
    }

    /// The leapers that it is made of.
    fn leapers(&self) -> Vec<char> {
        match self.atom {
            'K' | 'Q' => vec!['W', 'F'],
            'R' => vec!['W'],
            'B' => vec!['F'],
            atom => vec![atom],
        }
    }

    /// The term in Mab's dialect.
    fn translate(&self) -> Result<String, Fault> {
        let is_among = |atoms: &str| self.leapers().iter().all(|&leaper| atoms.contains(leaper));
        let is_played = match (self.hop(), self.has('n'), self.rides()) {
            (0, false, rides) => !rides || is_among("WFN"),
            (0, true, rides) => !rides && is_among("NADZJ"),
            _ => is_among("WF"),
        };
        if !is_played {
            let message = format!("Fairy-Stockfish does not play {} as it is written", self.word);
            return Err(self
                .word
                .unsupported(message)
                .help("it rides W, F and N, hops W and F, and lames N, A and D"));
        }
        let (modifiers, atom, range) = (self.modifiers.replace(['i', 'e'], ""), self.atom, self.range);
        Ok(match (atom, self.directions().len()) {
            ('K' | 'Q', 1) => {
                let digit = range.trim_matches(atom);
                let [straight, aslant] = if self.rides() { ['R', 'B'] } else { ['W', 'F'] };
                format!("{modifiers}{straight}{digit}{modifiers}{aslant}{digit}")
            }
            _ => format!("{modifiers}{atom}{range}"),
        })
    }

    fn steps(&self) -> Vec<Step> {
        let leap = |leaper| betza::parse(&format!("{}{leaper}", self.directions())).ok();
        let routes = self.leapers().into_iter().filter_map(leap).flat_map(|walk| walk.routes);
        routes.filter_map(|route| Some(route.legs().next()?.step)).collect()
    }

    /// Whether it is a lame leap along the lines of `hopper`.
    fn limps_beside(&self, hopper: &Self) -> bool {
        let is_along = |&leaper: &char| matches!((leaper, self.atom), ('W', 'D') | ('F', 'A'));
        self.has('n') && hopper.hop() > 0 && hopper.leapers().iter().any(is_along)
    }

    /// A later range replaces an earlier one in the same direction. A hopper lends its directions
    /// and range to what else goes along its lines, and borrows theirs.
    fn disturbs(&self, earlier: &Self) -> bool {
        let serves = |term: &Self, purpose| term.has(purpose) || !(term.has('m') || term.has('c'));
        let shares_purpose = ['m', 'c'].into_iter().any(|it| serves(self, it) && serves(earlier, it));
        let shares_lines = self.leapers().iter().any(|leaper| earlier.leapers().contains(leaper));
        let has_directions = !(self.directions().is_empty() && earlier.directions().is_empty());
        if !shares_purpose || self.has('i') != earlier.has('i') {
            false
        } else if self.limps_beside(earlier) || earlier.limps_beside(self) {
            has_directions
        } else if !shares_lines || self.rides() != earlier.rides() {
            false
        } else if self.hop() == earlier.hop() {
            let differs = (self.has('n'), self.range) != (earlier.has('n'), earlier.range);
            self.is_limited() && differs && self.steps().iter().any(|it| earlier.steps().contains(it))
        } else {
            has_directions || [self, earlier].iter().all(|term| term.hop() > 0 || term.is_limited())
        }
    }
}
