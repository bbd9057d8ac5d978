//! Conditions that say who is royal, and what check and mate are.

pub mod checkless;
pub mod no_checks;
pub mod non_royal_kings;
pub mod rex_multiplex;
pub mod royal_dynasty;
pub mod sat;
pub mod siamese_kings;
