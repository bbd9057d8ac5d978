//! What the user names: texts, and the variants that they lead to.

pub mod imports;
pub mod source;
pub mod variants;
