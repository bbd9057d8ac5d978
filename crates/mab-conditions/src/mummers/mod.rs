//! Conditions under which a side must prefer some of its moves.

pub mod all_in;
pub mod alphabetic;
pub mod back_home;
pub mod black_checks;
pub mod dister;
pub mod exclusive;
pub mod follower;
pub mod forced_squares;
pub mod last_mover;
pub mod maximummer;
mod mummer;
pub mod must_capture;
pub mod must_check;
