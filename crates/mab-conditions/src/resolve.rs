//! From names to conditions, refusing what has no meaning.

use mab_model::{ConditionEntry, Fault, Setup, Variant};
use mab_rules::Rulebook;

use crate::REGISTRY;
use crate::definition::{Definition, Modifiers};

/// The names, modifiers and definitions of all conditions.
pub fn entries() -> Vec<ConditionEntry> {
    REGISTRY.iter().map(|definition| definition.entry).collect()
}

/// The rules of `variant` with its conditions, for play from `setup`.
///
/// # Errors
///
/// If a condition is unknown, or the conditions leave a question open or answer it twice.
pub fn rulebook(variant: &Variant, setup: &Setup) -> Result<Rulebook, Fault> {
    let chosen = choose(variant)?;
    let conditions = chosen.iter().map(|(definition, modifiers)| (definition.build)(modifiers)).collect();
    let rulebook = Rulebook::new(variant.clone(), conditions);
    for (definition, _) in &chosen {
        if let Some(need) = (definition.lacks)(rulebook.variant()) {
            return Err(Fault::invalid(format!("{} needs {need}", definition.name())));
        }
    }
    let multiplier = chosen.iter().find(|(definition, modifiers)| (definition.multiplies_kings)(modifiers));
    let question = match multiplier {
        Some((definition, modifiers)) => {
            format!("{} {} can give a side several kings", definition.name(), modifiers.0.join(" "))
        }
        None if rulebook.has_several_royals(setup) => {
            "a side has several kings, or can promote to one".into()
        }
        None => String::new(),
    };
    let settlers =
        chosen.iter().map(|(definition, _)| *definition).filter(|definition| definition.settles_kings);
    match settlers.collect::<Vec<_>>()[..] {
        [] if !question.is_empty() => {
            let names: Vec<_> =
                REGISTRY.iter().filter(|found| found.settles_kings).map(Definition::name).collect();
            Err(Fault::invalid(format!("{question}, and no condition says what that means"))
                .help(format!("add one of these conditions: {}", names.join(", "))))
        }
        [first, second, ..] => Err(Fault::invalid(format!(
            "{} and {} are different rules for several kings",
            first.name(),
            second.name()
        ))
        .help("keep one of them")),
        _ => Ok(rulebook),
    }
}

/// The variant's conditions in the registry's order. One named twice has the modifiers of both.
fn choose(variant: &Variant) -> Result<Vec<(&'static Definition, Modifiers)>, Fault> {
    for used in &variant.conditions {
        let entry =
            REGISTRY.iter().find(|definition| definition.name() == used.name).map(|found| found.entry);
        let knows = |word: &&str| {
            entry.is_some_and(|entry| entry.modifiers.iter().any(|known| known.name() == *word))
        };
        if entry.is_none() || !used.modifiers.iter().all(knows) {
            return Err(Fault::unsupported(format!("Mab has no condition {used}")));
        }
    }
    let chosen = REGISTRY.iter().filter_map(|definition| {
        let mut uses = variant.conditions.iter().filter(|used| used.name == definition.name()).peekable();
        uses.peek()?;
        Some((definition, Modifiers(uses.flat_map(|used| used.modifiers.iter().copied()).collect())))
    });
    Ok(chosen.collect())
}
