//! Conditions that say who is royal, and what check and mate are.

pub mod anti_kings;
pub mod bicolores;
pub mod brunner;
pub mod checkless;
pub mod extinction;
pub mod field_mates;
pub mod inviolable;
pub mod last_are_royal;
pub mod mate_c;
pub mod never_face;
pub mod no_checks;
pub mod non_royal_kings;
pub mod pad;
pub mod republican;
pub mod rex_multiplex;
pub mod royal_dynasty;
pub mod royal_square;
pub mod sat;
pub mod siamese_kings;
pub mod vogtlaender;
