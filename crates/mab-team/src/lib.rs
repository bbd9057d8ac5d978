//! One search, shared among threads, sittings and machines.
//!
//! One thread always *leads*: it walks the tree in the order in which solutions are shown. Other
//! threads, earlier sittings and shards only supply it with facts, so none can change the output.

mod claims;
mod cores;
mod ledger;
mod table;

pub use claims::{Claim, Claims};
pub use cores::{Cores, STACK_BYTES};
pub use ledger::{Accounts, Ledger, Opening, Page, Role, Topic};
pub use table::{Room, Table};

/// Who takes part in a search, beside the thread that calls it.
#[derive(Clone, Copy)]
pub struct Team<'a> {
    /// Where helping threads come from.
    pub cores: &'a Cores,
    /// Where costly results are kept for other runs.
    pub ledger: Option<&'a Ledger>,
}

impl Team<'_> {
    /// Nobody.
    pub fn alone() -> Self {
        static ONE: Cores = Cores::new(1, 1);
        Self { cores: &ONE, ledger: None }
    }
}
