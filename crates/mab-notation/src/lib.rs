//! Every text format that Mab reads or writes, one module each.
//!
//! Readers take text and return plain data or a [`Fault`](mab_model::Fault). They open no files,
//! and know conditions by name only.

pub mod betza;
pub mod catalogue;
pub mod fen;
pub mod game;
pub mod ini;
pub mod popeye;
mod print;
mod spelling;
pub mod target;
pub mod variant;
