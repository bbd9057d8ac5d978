//! Conditions that lend units other walks.

pub mod annan;
pub mod bolero;
pub mod make_and_take;
pub mod orphan;
pub mod power_transfer;
pub mod super_transmuting_king;
pub mod transmission_menace;
pub mod transmuted_kings;
