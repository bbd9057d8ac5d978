//! Conditions that keep units from some of their squares.

pub mod bgl;
pub mod grid;
pub mod imitator;
pub mod koeko;
pub mod lese_majeste;
pub mod monochrome;
pub mod no_capture;
pub mod uncapturable;
