//! The conditions: a file each in the folder of its family, and a line in the registry.

mod army;
mod attributes;
mod board;
mod changers;
mod circe;
mod clashes;
mod definition;
mod endings;
mod kings;
mod limits;
mod moves;
mod mummers;
mod observation;
mod powers;
mod prelude;
mod registry;
mod resolve;
mod sequences;
mod slot_list;

pub use resolve::{clashes, entries, rival_modifiers, rulebook};
