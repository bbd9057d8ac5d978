//! Conditions under which a move does more, or moves more units.

pub mod breton;
pub mod sentinelles;
pub mod series_capture;
pub mod swapping_kings;
pub mod take_and_make;
