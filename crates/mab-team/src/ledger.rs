//! The results that were costly to find, for a later sitting or for the merging of shards.
//!
//! A *fact* is the answer to one question about one position. Zero means that there is nothing to
//! show below it, so the facts that led to it become *spares*. They are of use only where other play
//! transposes into them, and only the costliest are kept.
//!
//! Shards all walk the top of the tree, down to a *frontier*. Below it, each looks only into the
//! positions that it owns, and notes as *leads* those with something to show. To merge is to walk
//! the top once more, and follow only the leads.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use mab_rules::Key;
use rustc_hash::FxHashMap;

/// A question about a position, as a hash of 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Topic(pub u128);

impl From<Key> for Topic {
    fn from(key: Key) -> Self {
        Self(u128::from(key.index) << 64 | u128::from(key.check))
    }
}

/// What a run does at the frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It has none.
    Whole,
    /// It looks into its own positions.
    Shard {
        /// From 0.
        index: u32,
        /// Of all shards.
        count: u32,
    },
    /// It follows the leads of all shards.
    Merge,
}

/// What a ledger holds, as plain data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Accounts {
    pub facts: BTreeMap<Topic, u128>,
    pub spares: Vec<Fact>,
    pub leads: BTreeSet<Topic>,
}

/// A question with its answer, and the time that it took as a power of two.
pub type Fact = (Topic, u128, u8);
type Facts = Arc<Mutex<Vec<Fact>>>;

/// At this many, the cheaper half of the spares is dropped.
const MOST_SPARES: usize = 1 << 16;

/// The ledger of one twin.
pub struct Ledger {
    role: Role,
    /// A result that took less time is not kept.
    grain: Duration,
    /// What other runs found: the facts, and these with the spares.
    given: BTreeMap<Topic, u128>,
    known: FxHashMap<Topic, u128>,
    spares: Mutex<Vec<Fact>>,
    leads: Mutex<BTreeSet<Topic>>,
    pages: Mutex<Vec<Facts>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ledger {
    /// One that starts from `accounts`, and keeps what takes at least `grain` to find.
    pub fn new(role: Role, grain: Duration, accounts: Accounts) -> Self {
        let Accounts { facts: given, spares, leads } = accounts;
        let known = spares.iter().map(|&(topic, value, _)| (topic, value)).chain(given.clone()).collect();
        Self {
            role,
            grain,
            given,
            known,
            spares: spares.into(),
            leads: leads.into(),
            pages: Mutex::default(),
        }
    }

    /// All that it holds at this moment.
    pub fn accounts(&self) -> Accounts {
        let mut facts = self.given.clone();
        for page in lock(&self.pages).iter() {
            facts.extend(lock(page).iter().map(|&(topic, value, _)| (topic, value)));
        }
        let spares = lock(&self.spares).clone();
        Accounts { facts, spares, leads: lock(&self.leads).clone() }
    }

    /// A page for one thread. `part` tells apart searches that put the same questions with
    /// different meanings, as the halves of a duplex do.
    pub fn page(&self, part: usize) -> Page<'_> {
        let (facts, mut pages) = (Facts::default(), lock(&self.pages));
        pages.retain(|page| Arc::strong_count(page) > 1 || !lock(page).is_empty());
        pages.push(Arc::clone(&facts));
        Page { ledger: self, part: part as u128, facts, length: 0 }
    }
}

/// One thread's facts, in the order in which it found them.
pub struct Page<'a> {
    ledger: &'a Ledger,
    part: u128,
    facts: Facts,
    length: usize,
}

/// A question that is being looked into.
#[derive(Clone, Copy)]
pub struct Opening {
    topic: Topic,
    length: usize,
    since: Instant,
}

impl Page<'_> {
    /// What the run does at the frontier.
    pub fn role(&self) -> Role {
        self.ledger.role
    }

    /// The question of `key`, for play of `length`. Stored files depend on this.
    pub fn topic(&self, key: Key, length: u16) -> Topic {
        Topic(Topic::from(key).0 ^ (self.part << 16 | u128::from(length)))
    }

    /// The answer that another run found.
    pub fn recall(&self, topic: Topic) -> Option<u128> {
        self.ledger.known.get(&topic).copied()
    }

    /// Call before the search for an answer.
    pub fn open(&self, topic: Topic) -> Opening {
        Opening { topic, length: self.length, since: Instant::now() }
    }

    /// Call with the answer.
    pub fn close(&mut self, opening: Opening, value: u128) {
        let time = opening.since.elapsed();
        if time < self.ledger.grain {
            return;
        }
        let mut facts = lock(&self.facts);
        if value == 0 && facts.len() > opening.length {
            let mut spares = lock(&self.ledger.spares);
            spares.extend(facts.drain(opening.length..));
            if spares.len() >= MOST_SPARES {
                spares.select_nth_unstable_by_key(MOST_SPARES / 2, |&(_, _, cost)| Reverse(cost));
                spares.truncate(MOST_SPARES / 2);
            }
        }
        facts.push((opening.topic, value, time.as_micros().max(1).ilog2() as u8));
        self.length = facts.len();
    }

    /// Whether this run is to look into `topic`, which lies on the frontier.
    pub fn is_due(&self, topic: Topic) -> bool {
        match self.ledger.role {
            Role::Whole => true,
            Role::Shard { index, count } => (topic.0 >> 96) as u32 % count == index,
            Role::Merge => lock(&self.ledger.leads).contains(&topic),
        }
    }

    /// Says that there is something to show below `topic`, which lies on the frontier.
    pub fn note_lead(&self, topic: Topic) {
        lock(&self.ledger.leads).insert(topic);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dead_end_replaces_the_facts_below_it_and_a_solution_keeps_them() {
        let ledger = Ledger::new(Role::Whole, Duration::ZERO, Accounts::default());
        let mut page = ledger.page(0);
        for (outer, inner, value) in [(1, 2, 7), (3, 4, 0)] {
            let opening = page.open(Topic(outer));
            page.close(page.open(Topic(inner)), 0);
            page.close(opening, value);
        }
        assert_eq!(ledger.accounts().facts, [(Topic(1), 7), (Topic(2), 0), (Topic(3), 0)].into());
        assert!(matches!(ledger.accounts().spares[..], [(Topic(4), 0, _)]));
    }
}
