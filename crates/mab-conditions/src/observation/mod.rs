//! Conditions under which it matters who observes a unit.

pub mod amu;
pub mod cast;
pub mod central;
pub mod guards;
pub mod isardam;
pub mod multi_captures;
pub mod paralysing;
pub mod paralysis;
pub mod partial_paralysis;
pub mod patrol;
pub mod pepo;
pub mod woozles;
