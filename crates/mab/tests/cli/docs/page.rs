//! The pages of the manual, as prose and fenced blocks.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Page {
    /// Its path from the root of the repository.
    pub name: String,
    /// Each with the number of its first line.
    pub parts: Vec<(usize, Part)>,
}

pub enum Part {
    /// One line.
    Prose(String),
    /// With what follows the opening fence, and the line before that.
    Block { info: String, preamble: String, lines: Vec<String> },
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The README, and every page of `docs` and `examples`.
pub fn all() -> Vec<Page> {
    let mut names = vec!["README.md".to_owned()];
    for folder in ["docs", "examples"] {
        let files = fs::read_dir(root().join(folder)).unwrap().map(|file| file.unwrap().file_name());
        names.extend(
            files.map(|file| format!("{folder}/{}", file.display())).filter(|it| it.ends_with(".md")),
        );
    }
    names.sort();
    names.iter().map(|name| Page::new(name, &fs::read_to_string(root().join(name)).unwrap())).collect()
}

impl Page {
    pub fn new(name: &str, text: &str) -> Self {
        let (mut lines, mut parts, mut before) = ((1..).zip(text.lines()), Vec::new(), "");
        while let Some((number, line)) = lines.next() {
            let part = match line.trim_start().strip_prefix("```") {
                Some(info) => {
                    let indent = &line[..line.len() - line.trim_start().len()];
                    let inside = lines.by_ref().map(|(_, line)| line.strip_prefix(indent).unwrap_or(line));
                    let lines = inside.take_while(|&line| line != "```").map(Into::into).collect();
                    Part::Block { info: info.into(), preamble: before.trim().into(), lines }
                }
                None => Part::Prose(line.into()),
            };
            parts.push((number, part));
            before = line;
        }
        Self { name: name.into(), parts }
    }
}

/// What stands between backticks.
pub fn code_spans(line: &str) -> impl Iterator<Item = &str> {
    line.split('`').skip(1).step_by(2)
}
