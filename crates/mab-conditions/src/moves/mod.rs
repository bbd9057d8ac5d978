//! Conditions under which a move does more, or moves more units.

pub mod atomic;
pub mod bicaptures;
pub mod breton;
pub mod castlings;
pub mod hurdles;
pub mod messigny;
pub mod passes;
pub mod pawn_promotion;
pub mod sentinelles;
pub mod series_capture;
pub mod single_box;
pub mod swapping_kings;
pub mod take_and_make;
