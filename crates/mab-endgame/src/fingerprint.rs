//! Ties a table to the rules that it was built for.
//!
//! The digest covers what the rules mean, not how they were written: a variant under another name
//! shares its tables. What goes into it is part of the file format.

use mab_model::{Unit, Variant, Verdict};
use sha2::{Digest, Sha256};

use crate::layout::Layout;
use crate::symmetry::{courses, paths_of};

pub(crate) type Fingerprint = [u8; 32];

struct Numbers(Sha256);

impl Numbers {
    /// Adds a list, with its length first, so that no two lists run together.
    fn add(&mut self, numbers: impl IntoIterator<Item = usize>) {
        let bytes: Vec<u8> = numbers.into_iter().flat_map(|number| (number as u16).to_le_bytes()).collect();
        self.0.update((bytes.len() as u32).to_le_bytes());
        self.0.update(bytes);
    }
}

/// `cast` is every sort of unit that can appear in play from the table.
pub(crate) fn fingerprint(variant: &Variant, layout: &Layout, cast: &[Unit]) -> Fingerprint {
    let (board, mut digest) = (&variant.geometry, Numbers(Sha256::new()));
    let number = |unit: &Unit| cast.iter().position(|other| other == unit);
    digest.add([board.files(), board.ranks(), board.levels()].map(usize::from));
    digest.add(board.holes().iter().map(|hole| hole.index()));
    digest.add(layout.material.0.iter().filter_map(number));
    digest.add([
        variant.pieces.iter().any(|piece| piece.royal).into(),
        match variant.ending.stalemate {
            Verdict::Loss => 0,
            Verdict::Draw => 1,
            Verdict::Win => 2,
        },
    ]);
    let words = variant.conditions.iter().flat_map(|used| {
        used.modifiers.iter().chain([&""]).map(|modifier| format!("{} {modifier}", used.name))
    });
    let mut words: Vec<_> = words.collect();
    words.sort();
    words.dedup();
    digest.add(words.join(",").bytes().map(usize::from));
    for (square, fold) in board.squares().zip(&layout.folds) {
        let mut neighbours: Vec<_> = board.neighbours(square).map(|near| near.index()).collect();
        neighbours.sort_unstable();
        digest.add(neighbours);
        digest.add(fold.inwards.iter().map(|image| image.index()));
    }
    for &unit in cast {
        let piece = variant.piece(unit.kind);
        digest.add([unit.side as usize, piece.royal.into(), piece.pawn.into()]);
        digest.add(number(&Unit { side: !unit.side, ..unit }));
        if piece.pawn {
            let mut promotions: Vec<_> =
                variant.pawns.promotions.iter().filter_map(|&kind| number(&Unit { kind, ..unit })).collect();
            promotions.sort_unstable();
            digest.add(promotions);
            digest.add(
                board
                    .squares()
                    .filter(|&square| variant.promotes_on(unit.side, square))
                    .map(|square| square.index()),
            );
        }
        for paths in paths_of(variant, unit) {
            for courses in board.squares().map(|origin| courses(&paths, origin, |same| same)) {
                digest.add(courses.iter().map(|(hop, _)| *hop as usize));
                for (_, cells) in courses {
                    digest.add(cells.into_iter().map(|(square, stops, hurdle)| {
                        2 * square.index() + usize::from(stops) + (usize::from(hurdle) << 10)
                    }));
                }
            }
        }
    }
    digest.0.finalize().into()
}
