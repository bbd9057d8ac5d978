//! The games that come with Mab.

use mab_model::{ConditionEntry, Fault, Variant};

use super::table::suggest;

/// Pairs each name with the text of its file.
macro_rules! files {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../variants/", $name, ".toml"))),)*]
    };
}

const FILES: &[(&str, &str)] = files![
    "chess",
    "chess960",
    "racing-kings",
    "cylinder",
    "peace-bump",
    "peace-bump-bare-king",
    "torus-peace-bump",
    "punch",
    "torus-punch",
    "incubus",
    "pandemic",
    "pandemic-orthodox-checks",
    "pandemic-no-distancing",
    "pandemic-inverted",
    "pandemic-symmetric",
    "pandemic-non-royal",
    "pandemic-rex-siamese",
    "pandemic-rex-multiplex",
    "pandemic-rex-dynasty",
    "capablanca",
    "los-alamos",
    "gardner",
    "berolina",
    "shako",
];

const MOST_ANCESTORS: usize = 8;

/// The name of every built-in game, chess first.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(name, _)| name)
}

/// The variant file of a built-in game. Letter case does not matter.
pub fn built_in_text(name: &str) -> Option<&'static str> {
    find(name, FILES)
}

/// A built-in game. Letter case does not matter.
///
/// # Errors
///
/// If no game has this name, or `conditions` lacks one that it needs. The fault has no span.
pub fn built_in(name: &str, conditions: &[ConditionEntry]) -> Result<Variant, Fault> {
    resolve(name, FILES, conditions, 0).map_err(|fault| Fault { span: None, ..fault })
}

fn find<'a>(name: &str, files: &[(&str, &'a str)]) -> Option<&'a str> {
    files.iter().find(|file| file.0.eq_ignore_ascii_case(name)).map(|file| file.1)
}

fn resolve(
    name: &str,
    files: &[(&str, &str)],
    conditions: &[ConditionEntry],
    depth: usize,
) -> Result<Variant, Fault> {
    let text = find(name, files).ok_or_else(|| {
        let names: Vec<_> = files.iter().map(|file| file.0).collect();
        Fault::invalid(format!("unknown variant {name:?}")).help(suggest(name, &names))
    })?;
    if depth > MOST_ANCESTORS {
        return Err(Fault::invalid(format!(
            "inheritance goes round in a circle, or more than {MOST_ANCESTORS} deep"
        ))
        .help("inherit from a simpler variant"));
    }
    // No built-in array has an en passant field, the only one that conditions bear on.
    super::read(text, conditions, |variant| variant, &mut |parent| {
        resolve(parent, files, conditions, depth + 1)
    })
}

#[cfg(test)]
mod tests {
    use super::resolve;

    #[test]
    fn a_cycle_is_a_fault() {
        let files = [("hen", "inherits = 'egg'"), ("egg", "inherits = 'hen'")];
        assert!(resolve("hen", &files, &[], 0).unwrap_err().message.contains("circle"));
    }
}
