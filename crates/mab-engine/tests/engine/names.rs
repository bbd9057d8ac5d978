//! A condition's name stays in its own file or folder, and in the registry.

use std::fs;
use std::path::{Path, PathBuf};

const ENGINE: [&str; 7] = ["board", "model", "rules", "conditions", "solve", "endgame", "engine"];
/// These edit the board, which has the same words for what they give it.
const BOARD_WORDS: [&str; 2] = ["hole", "torus"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_other_file_names_a_condition() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let conditions = crates.join("mab-conditions/src");
    let files: Vec<_> =
        ENGINE.iter().flat_map(|name| sources(&crates.join(format!("mab-{name}/src")))).collect();
    // An example may need a second condition.
    let code = |path| {
        fs::read_to_string(path)
            .unwrap()
            .lines()
            .filter(|line| !line.contains("pieces "))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let texts: Vec<_> = files.iter().map(|path| (path, code(path))).collect();
    for entry in mab_engine::conditions() {
        let name = entry.keyword.name();
        let (own, _) = texts.iter().find(|(_, text)| text.contains(&format!("\"{name}\""))).expect(name);
        let home = own.parent().filter(|&folder| folder != conditions).unwrap_or(own);
        assert!(home.starts_with(&conditions), "{name} is defined in {own:?}");
        let word = name.trim_end_matches("Chess").to_lowercase();
        for (path, text) in &texts {
            let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '&');
            let is_named = words.any(|found| found.trim_end_matches("Chess").eq_ignore_ascii_case(&word));
            let may = path.starts_with(home)
                || **path == conditions.join("lib.rs")
                || BOARD_WORDS.contains(&word.as_str());
            assert!(may || !is_named, "{path:?} names {name}");
        }
    }
}
