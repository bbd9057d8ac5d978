//! Conditions that keep units from some of their squares.

pub mod bgl;
pub mod disparate;
pub mod edge_mover;
pub mod grid;
pub mod imitator;
pub mod immobilio;
pub mod koeko;
pub mod lese_majeste;
pub mod monochrome;
pub mod no_capture;
pub mod regions;
pub mod uncapturable;
