//! Conditions that say who is royal, and what check and mate are.

pub mod checkless;
pub mod last_are_royal;
pub mod never_face;
pub mod no_checks;
pub mod non_royal_kings;
pub mod rex_multiplex;
pub mod royal_dynasty;
pub mod sat;
pub mod siamese_kings;
