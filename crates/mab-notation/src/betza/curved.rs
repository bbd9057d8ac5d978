//! Riders that turn after every leap.

use mab_board::{Leg, Route, Step};
use mab_model::Fault;

use super::atom::Atom;

/// The circles of the rose: the eight leaps of an oblique atom, in order round the compass.
pub(super) fn circles(atom: &Atom) -> Result<Vec<Route>, Fault> {
    let (&[Step { file: short, rank: long, .. }], 1) = (&atom.leaps[..], atom.repeats) else {
        return Err(no_circle());
    };
    if short == 0 || short == long {
        return Err(no_circle());
    }
    let half = [(short, long), (long, short), (long, -short), (short, -long)];
    let compass = [1, -1].map(|sign| half.map(|(file, rank)| Step::flat(sign * file, sign * rank))).concat();
    let circle = |start: usize, turn: usize| Route {
        cycle: (0..8).map(|leap| Leg { step: compass[(start + leap * turn) % 8], stops: true }).collect(),
        ..Route::leap(compass[start])
    };
    Ok((0..8).flat_map(|start| [circle(start, 1), circle(start, 7)]).collect())
}

fn no_circle() -> Fault {
    Fault::unsupported("Mab lacks this circular move").help("q goes with one oblique leaper, as in qN")
}

/// The zigzags of the crooked rook or bishop.
pub(super) fn zigzags(atom: &Atom) -> Result<Vec<Route>, Fault> {
    let ('R' | 'B', &[leap], Route::UNLIMITED) = (atom.letter, &atom.leaps[..], atom.repeats) else {
        return Err(Fault::unsupported("Mab lacks this crooked move").help("z goes with R and B"));
    };
    let zigzag = |step: Step, hand: i8| Route {
        cycle: [step, Step::flat(hand * step.rank, -hand * step.file)]
            .map(|step| Leg { step, stops: true })
            .into(),
        ..Route::ride(step)
    };
    Ok(leap.symmetries().into_iter().flat_map(|step| [zigzag(step, 1), zigzag(step, -1)]).collect())
}
