//! A condition's name stays in the folder of its family, and in the registry.

use std::fs;
use std::path::{Path, PathBuf};

use mab_model::ATTRIBUTES;

const ENGINE: [&str; 7] = ["board", "model", "rules", "conditions", "solve", "endgame", "engine"];
const LISTS: [&str; 2] = ["registry.rs", "clashes.rs"];
/// These edit the board, which has the same words for what they give it.
const BOARD_WORDS: [&str; 2] = ["hole", "torus"];
/// These have an everyday meaning too.
const COMMON_WORDS: [&str; 7] =
    ["alphabetic", "cast", "castling", "central", "exclusive", "extinction", "passes"];
/// Other conditions are defined by these, and use their squares, ladders or names.
const LENDERS: [&str; 5] = ["anticirce", "circe", "einstein", "reversaleinstein", "take&make"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_condition_is_registered_twice() {
    let mut names: Vec<_> = mab_engine::conditions().iter().map(|entry| entry.keyword.name()).collect();
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn no_other_file_names_a_condition() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let conditions = crates.join("mab-conditions/src");
    let files: Vec<_> =
        ENGINE.iter().flat_map(|name| sources(&crates.join(format!("mab-{name}/src")))).collect();
    // An example may need a second condition, and a comment or a definition may point to one.
    let is_code = |line: &&str| !line.contains("pieces ") && !line.trim_start().starts_with("//");
    let code =
        |path| fs::read_to_string(path).unwrap().lines().filter(is_code).collect::<Vec<_>>().join("\n");
    let texts: Vec<_> = files.iter().map(|path| (path, code(path))).collect();
    for entry in mab_engine::conditions() {
        let name = entry.keyword.name();
        let is_own = |(path, text): &&(&PathBuf, String)| {
            path.starts_with(&conditions) && text.contains(&format!("\"{name}\""))
        };
        let (own, _) = texts.iter().find(is_own).expect(name);
        let word = name.trim_end_matches("Chess").to_lowercase();
        let family = if LENDERS.contains(&word.as_str()) { &conditions } else { own.parent().unwrap() };
        // A word that is also an attribute's may stand wherever units are described.
        if BOARD_WORDS.contains(&word.as_str())
            || COMMON_WORDS.contains(&word.as_str())
            || ATTRIBUTES.iter().flat_map(|it| it.keyword.spellings).any(|it| it.eq_ignore_ascii_case(&word))
        {
            continue;
        }
        for (path, text) in &texts {
            let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '&');
            let is_named = words.any(|found| found.trim_end_matches("Chess").eq_ignore_ascii_case(&word));
            let may = path.starts_with(family) || LISTS.iter().any(|list| **path == conditions.join(list));
            assert!(may || !is_named, "{path:?} names {name}");
        }
    }
}
