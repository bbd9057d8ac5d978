//! The fourth field: the double step that was just played.

use mab_board::{Paths, Purpose};
use mab_model::{EnPassant, Fault, Geometry, Kind, Setup, Side, Square, Variant};

use super::{Part, colour};

/// A double step that the board has room for.
struct Stride {
    kind: Kind,
    origin: Square,
    right: EnPassant,
}

pub(super) fn read(field: Part, setup: &Setup, variant: &Variant) -> Result<EnPassant, Fault> {
    let board = &variant.geometry;
    let mover = !setup.turn;
    let refuse = |why: String, help: String| {
        Fault::invalid(format!("the en passant field {:?} {why}", field.text)).at(field.span()).help(help)
    };
    let mut named = strides(variant, mover);
    named.retain(|Stride { right, .. }| {
        field.text == board.name(right.skipped) || field.text == both_squares(*right, board)
    });
    if named.is_empty() {
        return Err(refuse(
            format!("is no square that a {} pawn can skip", colour(mover)),
            "give the square that the last move skipped, or -, and check whose move it is".into(),
        ));
    }
    named.retain(|stride| {
        setup.holds(stride.right.victim, mover, stride.kind)
            && setup.unit(stride.right.skipped).is_none()
            && setup.unit(stride.origin).is_none()
    });
    let Some(&Stride { right, .. }) = named.first() else {
        return Err(refuse(
            format!("contradicts the board: no {} pawn can just have skipped it", colour(mover)),
            "the pawn must stand beyond it, with its origin and the skipped square empty; or write -".into(),
        ));
    };
    match named.iter().find(|other| other.right != right) {
        Some(other) => Err(refuse(
            "fits more than one pawn".into(),
            format!("write {} or {}", both_squares(right, board), both_squares(other.right, board)),
        )),
        None => Ok(right),
    }
}

pub(super) fn write(setup: &Setup, variant: &Variant) -> String {
    let Some(right) = setup.en_passant else { return "-".into() };
    let ambiguous = (strides(variant, !setup.turn).iter())
        .any(|other| other.right.skipped == right.skipped && other.right != right);
    if ambiguous { both_squares(right, &variant.geometry) } else { variant.geometry.name(right.skipped) }
}

fn both_squares(right: EnPassant, board: &Geometry) -> String {
    board.name(right.skipped) + &board.name(right.victim)
}

fn strides(variant: &Variant, side: Side) -> Vec<Stride> {
    let mut strides = Vec::new();
    for kind in variant.kinds() {
        let paths = Paths::new(&variant.geometry, &variant.double_steps(kind), side, Purpose::Move);
        for origin in variant.geometry.squares() {
            strides.extend(paths.from(origin).filter_map(|path| {
                let [skipped, victim] = path.cells else { return None };
                Some(Stride {
                    kind,
                    origin,
                    right: EnPassant { skipped: skipped.square, victim: victim.square },
                })
            }));
        }
    }
    strides
}
