//! Conditions that replace the army, or change how pawns go and promote.

pub mod families;
pub mod normal_pawn;
pub mod promotion;
pub mod walks;
