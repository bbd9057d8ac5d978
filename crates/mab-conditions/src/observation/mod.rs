//! Conditions under which it matters who observes a unit.

pub mod isardam;
pub mod madrasi;
pub mod patrol;
