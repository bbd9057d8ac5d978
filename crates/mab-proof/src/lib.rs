//! Proof games under any rules, and games built to order.
//!
//! A search is cut only by bounds that follow from the rules' [`Upshot`](mab_rules::Upshot). Each
//! is a relaxation: it may let a hopeless position through, and never refuses a good one.
//!
//! Threads come from the current `rayon` pool.

mod aim;
mod audit;
mod bound;
mod construct;
mod retract;
mod rhythm;
mod search;
mod solve;
mod table;

pub use audit::first_refusal;
pub use construct::{Census, Length, Order, Verdict, construct};
pub use retract::last_moves;
pub use solve::{Proof, solve};
