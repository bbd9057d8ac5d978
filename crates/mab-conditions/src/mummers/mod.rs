//! Conditions under which a side must prefer some of its moves.

pub mod exclusive;
pub mod maximummer;
