//! Which part of a run a shard is, and whether some shards make a whole.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use mab_engine::Role;
use mab_model::Fault;
use serde::{Deserialize, Serialize};

use super::work::{Format, Work};
use crate::failure::Failure;

/// The most missing shards to name.
const NAMED: usize = 20;

/// Part `number` of `count`, from 1.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub fn role(self) -> Role {
        Role::Shard { index: self.number - 1, count: self.count }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    /// Job arrays often count from 0, which stands for the last.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(0), Ok(count @ 1..))) => Ok(Self { number: count, count }),
            Some((Ok(number @ 1..), Ok(count))) if number <= count => Ok(Self { number, count }),
            _ => Err("give a part and the number of parts, such as 3/16"),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

/// The work of all `files` together, if they are each shard of one run, once.
pub fn join(files: &[PathBuf]) -> Result<Work, Failure> {
    let (mut whole, mut names) = (None::<Work>, BTreeMap::new());
    for path in files {
        let (work, name) = (Work::read(path, Format::Shard)?, path.display());
        let Some(shard) = work.shard.filter(|_| work.complete) else {
            let fault = Fault::invalid(format!("{name} is a shard that was cut short"));
            return Err(fault.help("run it again, without a limit on time or from its checkpoint").into());
        };
        if let Some(difference) = whole.as_ref().and_then(|whole| difference(whole, &work)) {
            let fault = Fault::invalid(format!(
                "{name} is from another run than {}: it has {difference}",
                files[0].display()
            ));
            return Err(fault.help("give the shards of one run only").into());
        }
        if let Some(other) = names.insert(shard.number, path) {
            let fault =
                Fault::invalid(format!("shard {shard} is given twice: {} and {name}", other.display()));
            return Err(fault.help("give each shard once").into());
        }
        match &mut whole {
            None => whole = Some(work),
            Some(whole) => add(whole, work),
        }
    }
    let whole = whole.ok_or_else(|| Fault::invalid("no shard is given").help("name their files"))?;
    let count = whole.shard.map_or(0, |shard| shard.count);
    let missing = (1..=count).filter(|number| !names.contains_key(number));
    let missing: Vec<_> = missing.take(NAMED).map(|number| number.to_string()).collect();
    if missing.is_empty() {
        return Ok(whole);
    }
    let more = if count as usize - names.len() > NAMED { " and more" } else { "" };
    let fault = Fault::invalid(format!("of {count} shards, these are missing: {}{more}", missing.join(", ")));
    Err(fault.help(format!("run each with --shard I/{count}, and give all the files")).into())
}

fn difference(one: &Work, other: &Work) -> Option<&'static str> {
    let count = |work: &Work| work.shard.map(|shard| shard.count);
    let fingerprints = |work: &Work| -> Vec<_> {
        let twins =
            work.twins.iter().flat_map(|(&problem, twins)| twins.iter().map(move |twin| (problem, twin)));
        twins.map(|(problem, (&twin, findings))| (problem, twin, findings.fingerprint)).collect()
    };
    one.input.difference(&other.input).or_else(|| {
        if count(one) != count(other) {
            return Some("another number of shards");
        }
        (one.release != other.release || fingerprints(one) != fingerprints(other))
            .then_some("another version of Mab")
    })
}

/// Both have the same twins.
fn add(whole: &mut Work, part: Work) {
    let theirs = part.twins.into_values().flat_map(BTreeMap::into_values);
    for (findings, more) in whole.twins.values_mut().flat_map(BTreeMap::values_mut).zip(theirs) {
        findings.facts.extend(more.facts);
        findings.leads.extend(more.leads);
        findings.doubt = findings.doubt.take().or(more.doubt);
    }
}
