//! Conditions under which units change their side or their kind.

pub mod andernach;
pub mod anti_andernach;
pub mod chameleon;
pub mod dark_side;
pub mod einstein;
pub mod half_neutral;
pub mod influencer;
pub mod magic_squares;
pub mod masand;
pub mod pandemic;
pub mod volage;
