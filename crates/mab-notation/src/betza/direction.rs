//! Direction letters, where XBetza and Fairy-Stockfish agree on them.

use mab_board::Step;
use mab_model::Fault;

use super::atom::Atom;

pub(super) fn is_letter(letter: char) -> bool {
    "fblrvsh".contains(letter)
}

/// The leaps of `atom` that `letters` choose: all of them, if there is no letter.
pub(super) fn steps(letters: &str, atom: &Atom) -> Result<Vec<Step>, Fault> {
    let mut steps: Vec<_> = atom.leaps.iter().flat_map(|leap| leap.symmetries()).collect();
    if letters.is_empty() {
        return Ok(steps);
    }
    let disputed = |help| {
        let message = format!("{letters} has no agreed meaning before {}", atom.letter);
        Err(Fault::unsupported(message).help(help))
    };
    let [leap] = atom.leaps[..] else {
        return disputed("give the orthogonal and diagonal moves apart, as in sbWbF");
    };
    let letters = letters.as_bytes();
    let (orthogonal, oblique) = (leap.file == 0, leap.file != 0 && leap.file != leap.rank);
    let words = if orthogonal { letters.chunks(1).collect() } else { paired(letters) };
    if !words.iter().all(|word| is_agreed(word, oblique)) || (oblique && spells_a_path(&words)) {
        return disputed(match (orthogonal, oblique) {
            (true, _) => "an orthogonal atom takes f, b, l, r, v and s",
            (_, true) => "write one direction for each atom, as in rfNbsN",
            _ => "write one direction for each atom, as in frFbF",
        });
    }
    steps.retain(|&step| words.iter().any(|word| chooses(word, step)));
    Ok(steps)
}

/// Splits from the left. A letter pairs with itself, with `h`, or with one at right angles to it.
fn paired(mut letters: &[u8]) -> Vec<&[u8]> {
    let mut words = Vec::new();
    while !letters.is_empty() {
        let pair =
            matches!(*letters, [a, b, ..] if a == b || a == b'h' || b == b'h' || at_right_angles(a, b));
        let (word, rest) = letters.split_at(1 + usize::from(pair));
        words.push(word);
        letters = rest;
    }
    words
}

fn at_right_angles(a: u8, b: u8) -> bool {
    b"fbv".contains(&a) != b"fbv".contains(&b)
}

fn is_agreed(word: &[u8], oblique: bool) -> bool {
    match *word {
        [b'h', b'l' | b'r'] => oblique,
        [b'h', ..] => false,
        [first @ (b'v' | b's'), second] => first == second,
        _ => true,
    }
}

/// `ffr` and `frr` are one leap to some authors, and several to programs.
fn spells_a_path(words: &[&[u8]]) -> bool {
    words.windows(2).any(|two| match *two.concat() {
        [a, b, c] => {
            (a == b || b == c) && at_right_angles(a, c) && [a, c].iter().all(|x| b"fblr".contains(x))
        }
        _ => false,
    })
}

fn chooses(word: &[u8], step: Step) -> bool {
    match *word {
        [b'h', hand] => bends_right(step) == (hand == b'r'),
        [half, b'h'] => advance(half, step) > 0,
        [half, main] => advance(half, step) > 0 && goes_mainly(main, step),
        [main] => goes_mainly(main, step),
        _ => false,
    }
}

/// How far `step` goes in the direction of `letter`.
fn advance(letter: u8, step: Step) -> i8 {
    match letter {
        b'f' => step.rank,
        b'b' => -step.rank,
        b'v' => step.rank.abs(),
        b'r' => step.file,
        b'l' => -step.file,
        _ => step.file.abs(),
    }
}

fn goes_mainly(letter: u8, step: Step) -> bool {
    advance(letter, step) == step.file.abs().max(step.rank.abs())
}

/// Whether an oblique leap, begun along its longer side, turns to the right.
fn bends_right(step: Step) -> bool {
    (step.rank.abs() > step.file.abs()) == (step.file * step.rank > 0)
}
