//! Conditions that shape the board, or say how pawns and castling go on it.

pub mod alice;
pub mod castling_across_edge;
pub mod exclusive_castling;
pub mod haaner;
pub mod hole;
pub mod midline_pawns;
pub mod null_moves;
pub mod peace_bump;
pub mod revolving;
pub mod wormholes;
pub mod wraps;
