//! Conditions under which a side must prefer some of its moves.

pub mod black_checks;
pub mod exclusive;
pub mod maximummer;
