//! The conditions: a file each, and a line in [`REGISTRY`].

mod bare_king;
mod castling_across_edge;
mod definition;
mod king_race;
mod midline_pawns;
mod no_checks;
mod non_royal_kings;
mod null_moves;
mod pandemic;
mod peace_bump;
mod resolve;
mod rex_multiplex;
mod royal_dynasty;
mod siamese_kings;
mod wraps;

use definition::Definition;
pub use resolve::{entries, rulebook};

/// Conditions set up, and their hooks run, in this order. It is part of their meaning.
const REGISTRY: &[Definition] = &[
    wraps::VERTICAL_CYLINDER,
    wraps::HORIZONTAL_CYLINDER,
    wraps::TORUS,
    peace_bump::DEFINITION,
    null_moves::DEFINITION,
    castling_across_edge::DEFINITION,
    midline_pawns::DEFINITION,
    pandemic::DEFINITION,
    no_checks::DEFINITION,
    non_royal_kings::DEFINITION,
    siamese_kings::DEFINITION,
    rex_multiplex::DEFINITION,
    royal_dynasty::DEFINITION,
    bare_king::DEFINITION,
    king_race::DEFINITION,
];
