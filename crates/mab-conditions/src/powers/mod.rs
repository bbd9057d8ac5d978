//! Conditions that lend units other walks.

pub mod annan;
pub mod make_and_take;
pub mod orphan;
pub mod transmuted_kings;
