//! The file that a checkpoint and a shard both are. `docs/long-runs.md` describes it.

use std::collections::BTreeMap;
use std::path::Path;

use mab_engine::{Accounts, Topic};
use mab_model::Fault;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::shards::Shard;
use super::{Limits, each_problem};
use crate::failure::{Failure, Status};
use crate::lock::lock;
use crate::output::Saying;
use crate::source::{Scope, Source};

const VERSION: u32 = 1;
/// Raise the version of Mab with any change to the hash of a position, or to what shards share out.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// What a file is for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    #[serde(rename = "mab checkpoint")]
    Checkpoint,
    #[serde(rename = "mab shard")]
    Shard,
}

/// The first line. The work is the second.
#[derive(Serialize, Deserialize)]
struct Header {
    format: Format,
    version: u32,
    sha256: String,
}

/// What was asked, and how far it has got.
#[derive(Clone, Serialize, Deserialize)]
pub struct Work {
    pub input: Input,
    pub shard: Option<Shard>,
    /// Whether the results of the finished problems are JSON.
    pub json: bool,
    /// The version of Mab. Shards agree on their shares only if this is the same.
    pub release: String,
    /// Whether a shard has done all its share.
    pub complete: bool,
    /// By their numbers.
    pub finished: BTreeMap<usize, (Vec<Saying>, Status)>,
    /// By the number of the problem, and then that of the twin from 0.
    pub twins: BTreeMap<usize, BTreeMap<usize, Findings>>,
}

/// All on which the results depend.
#[derive(Clone, Serialize, Deserialize)]
pub struct Input {
    texts: Vec<Text>,
    pub list: u64,
    pub plain: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Text {
    name: String,
    text: String,
    variants: BTreeMap<String, String>,
}

/// The ledger of one twin.
#[derive(Clone, Serialize, Deserialize)]
pub struct Findings {
    pub fingerprint: Hex,
    pub facts: Vec<(Hex, Hex)>,
    pub spares: Vec<(Hex, Hex, u8)>,
    pub leads: Vec<Hex>,
    /// What the rules left open, and was assumed.
    pub doubt: Option<String>,
}

/// A number beyond those of JSON.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hex(pub u128);

impl From<Hex> for String {
    fn from(number: Hex) -> Self {
        format!("{:x}", number.0)
    }
}

impl TryFrom<String> for Hex {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u128::from_str_radix(&text, 16).map(Self)
    }
}

impl Findings {
    pub fn new(fingerprint: Hex) -> Self {
        Self { fingerprint, facts: Vec::new(), spares: Vec::new(), leads: Vec::new(), doubt: None }
    }

    pub fn accounts(&self) -> Accounts {
        let facts = self.facts.iter().map(|(topic, value)| (Topic(topic.0), value.0)).collect();
        let spares =
            self.spares.iter().map(|&(topic, value, cost)| (Topic(topic.0), value.0, cost)).collect();
        Accounts { facts, spares, leads: self.leads.iter().map(|topic| Topic(topic.0)).collect() }
    }

    pub fn set_accounts(&mut self, accounts: Accounts) {
        self.facts = accounts.facts.into_iter().map(|(topic, value)| (Hex(topic.0), Hex(value))).collect();
        self.spares = accounts
            .spares
            .into_iter()
            .map(|(topic, value, cost)| (Hex(topic.0), Hex(value), cost))
            .collect();
        self.leads = accounts.leads.into_iter().map(|topic| Hex(topic.0)).collect();
    }
}

impl Input {
    pub fn new(sources: &[Result<Source, Failure>], limits: &Limits) -> Result<Self, Failure> {
        let text = |source: &Result<Source, Failure>| {
            let source = source.as_ref().map_err(Failure::clone)?;
            // Reading the problems finds their variant files.
            each_problem(source, drop);
            let variants = lock(&source.variants).clone();
            Ok(Text { name: source.name.clone(), text: source.text.clone(), variants })
        };
        let texts = sources.iter().map(text).collect::<Result<_, Failure>>()?;
        Ok(Self { texts, list: limits.list, plain: limits.plain })
    }

    /// The texts, which open no file.
    pub fn sources(&self) -> Vec<Result<Source, Failure>> {
        let source = |text: &Text| {
            let mut source = Source::new(&text.name, &text.text);
            (source.scope, source.variants) = (Scope::Packed, text.variants.clone().into());
            Ok(source)
        };
        self.texts.iter().map(source).collect()
    }

    /// How `other` differs, if it does. The names of the files do not count.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let pairs = || self.texts.iter().zip(&other.texts);
        if self.texts.len() != other.texts.len() || pairs().any(|(one, other)| one.text != other.text) {
            Some("other problems")
        } else if pairs().any(|(one, other)| one.variants != other.variants) {
            Some("other variant files")
        } else {
            ((self.list, self.plain) != (other.list, other.plain)).then_some("another --list or --plain")
        }
    }
}

fn sha256(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

/// The same JSON in ASCII, which survives a shell that recodes what it redirects, as PowerShell does.
fn ascii(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => text.push(byte.into()),
            _ => text += &format!("\\u{unit:04x}"),
        }
    }
    text
}

impl Work {
    pub fn new(input: Input, shard: Option<Shard>, json: bool) -> Self {
        let (release, finished, twins) = (RELEASE.into(), BTreeMap::new(), BTreeMap::new());
        Self { input, shard, json, release, complete: false, finished, twins }
    }

    pub fn write(&self, format: Format) -> String {
        // Neither has a key or a value that JSON cannot hold.
        let work = ascii(&serde_json::to_string(self).unwrap_or_default());
        let header = serde_json::to_string(&Header { format, version: VERSION, sha256: sha256(&work) });
        format!("{}\n{work}\n", header.unwrap_or_default())
    }

    pub fn read(path: &Path, format: Format) -> Result<Self, Failure> {
        let Source { name, text, .. } = Source::read(path)?;
        let (kind, remedy) = match format {
            Format::Checkpoint => ("checkpoint", "name a new file to start afresh"),
            Format::Shard => ("shard", "give what `mab solve --shard I/N` printed to stdout, whole"),
        };
        let refuse = |cause: &str| Fault::invalid(format!("{name} {cause}")).help(remedy);
        let mut lines = text.lines().filter(|line| !line.is_empty());
        let header = lines.next().and_then(|line| serde_json::from_str::<Header>(line).ok());
        let header = header.filter(|header| header.format == format);
        let header = header.ok_or_else(|| refuse(&format!("is not a {kind}")))?;
        if header.version != VERSION {
            let fault = Fault::unsupported(format!("{name} is a {kind} of version {}", header.version));
            return Err(fault.help("use the Mab that wrote it, or a later one").into());
        }
        let work = lines.next().filter(|&line| sha256(line) == header.sha256 && lines.next().is_none());
        Ok(work
            .and_then(|line| serde_json::from_str(line).ok())
            .ok_or_else(|| refuse("is torn or was changed"))?)
    }
}
