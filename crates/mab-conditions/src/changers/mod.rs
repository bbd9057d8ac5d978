//! Conditions under which units change their side or their kind.

pub mod anda;
pub mod andernach;
pub mod chameleon;
pub mod einstein;
pub mod football;
pub mod half_neutral;
pub mod influencer;
pub mod kobul;
pub mod line_chameleon;
pub mod lost_pieces;
pub mod magic;
pub mod magic_squares;
pub mod masand;
pub mod norsk;
pub mod pandemic;
pub mod protean;
pub mod pursuit;
pub mod relegation;
pub mod snek;
pub mod volage;
