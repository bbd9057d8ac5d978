//! Threads, sittings and shards must leave the findings as they are, in their order.

use std::time::Duration;

use fastrand::Rng;
use mab_engine::{Accounts, Control, Cores, Ledger, Role, Team};
use mab_model::Finding;

use crate::support::Tally;

/// Runs one search, and passes on its findings.
pub type Run<'a> = &'a dyn Fn(Team, &Control, &mut (dyn FnMut(Finding) + Send));

/// Shares out `run` in one way or another, and compares the outcome with `expected`.
pub fn check(rng: &mut Rng, run: Run, expected: &[Finding], tally: &mut Tally, about: &str) {
    let findings = |threads, ledger: Option<&Ledger>, most: usize| {
        let (control, mut findings) = (Control::default(), Vec::new());
        run(Team { cores: &Cores::new(threads, 1), ledger }, &control, &mut |finding| {
            findings.push(finding);
            if findings.len() >= most {
                control.stop();
            }
        });
        findings
    };
    let ledger = |role, accounts| Ledger::new(role, Duration::ZERO, accounts);
    let sittings = |rng: &mut Rng, role| {
        let first = ledger(role, Accounts::default());
        findings(rng.usize(1..=2), Some(&first), rng.usize(..=expected.len()));
        let second = ledger(role, first.accounts());
        (findings(rng.usize(1..=2), Some(&second), usize::MAX), second.accounts())
    };
    assert!(findings(rng.usize(2..=3), None, usize::MAX) == expected, "threads differ\n{about}");
    match rng.u8(..4) {
        0 => {
            let (found, accounts) = sittings(rng, Role::Whole);
            assert!(found == expected, "a resumed run differs\n{about}");
            tally.note("facts", !accounts.facts.is_empty());
        }
        1 => {
            let (count, mut all) = (rng.u32(1..=3), Accounts::default());
            for index in 0..count {
                let (_, accounts) = sittings(rng, Role::Shard { index, count });
                all.facts.extend(accounts.facts);
                all.leads.extend(accounts.leads);
            }
            tally.note("leads", !all.leads.is_empty());
            let merged = findings(rng.usize(1..=2), Some(&ledger(Role::Merge, all)), usize::MAX);
            assert!(merged == expected, "merged shards differ\n{about}");
        }
        _ => {}
    }
}
