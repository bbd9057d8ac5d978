//! From names to conditions, refusing what has no meaning.

use mab_model::{
    Arguments, Attributes, ConditionEntry, ConditionUse, Fault, Setup, Side, Square, Unit, Variant,
};
use mab_rules::Rulebook;

use crate::clashes::CLASHES;
use crate::definition::{Definition, Terms, attributes};
use crate::registry::REGISTRY;

type Chosen = Vec<(&'static Definition, Terms)>;

/// The names, modifiers and definitions of all conditions.
pub fn entries() -> Vec<ConditionEntry> {
    REGISTRY.iter().filter(|definition| definition.is_named).map(|definition| definition.entry).collect()
}

/// Pairs of groups, and why no condition of the first combines with another one of the second.
pub fn clashes() -> Vec<(Vec<String>, Vec<String>, &'static str)> {
    let names = |group: &[Definition]| group.iter().map(clashing_name).collect();
    CLASHES.iter().map(|(these, those, why)| (names(these), names(those), *why)).collect()
}

/// Conditions, each with a group of modifiers of which it takes one at most.
pub fn rival_modifiers() -> Vec<(&'static str, Vec<&'static str>)> {
    let groups = REGISTRY.iter().flat_map(|it| it.alternatives.iter().map(|group| (it.name(), *group)));
    groups.map(|(name, group)| (name, group.iter().map(|modifier| modifier.name()).collect())).collect()
}

fn clashing_name(it: &Definition) -> String {
    it.only_with.map_or(it.name().into(), |word| format!("{} {}", it.name(), word.name()))
}

/// The rules of `variant` with its conditions, for play from `setup`.
///
/// # Errors
///
/// If a condition is unknown, or the conditions leave a question open or answer it twice.
pub fn rulebook(variant: &Variant, setup: &Setup) -> Result<Rulebook, Fault> {
    let chosen = choose(variant, setup)?;
    refuse_clashes(&chosen)?;
    let conditions = chosen.iter().map(|(definition, terms)| (definition.build)(terms)).collect();
    let rulebook = Rulebook::new(variant.clone(), conditions);
    let board = &rulebook.variant().geometry;
    for (definition, terms) in &chosen {
        let name = definition.name();
        if let Some(need) = (definition.lacks)(rulebook.variant()) {
            return Err(Fault::invalid(format!("{name} needs {need}")));
        }
        if let Some(objection) = (definition.objection)(terms, rulebook.variant()) {
            return Err(Fault::invalid(format!("{name} {objection}")));
        }
        if let Some(other) = (definition.refuses)(terms, rulebook.variant()) {
            return Err(Fault::unsupported(format!("{name} cannot be combined with {other}")));
        }
        let is_taken = |square| match definition.entry.arguments {
            Arguments::Occupants => {
                setup.memory.is_empty() && (setup.unit(square).is_some() || board.is_hole(square))
            }
            _ => board.is_hole(square) && setup.unit(square).is_some(),
        };
        if let Some(&square) = terms.squares.iter().find(|&&square| is_taken(square)) {
            return Err(Fault::invalid(format!("{name} names {}, which is not vacant", board.name(square)))
                .help("move what stands there, or name another square"));
        }
    }
    settle_kings(&chosen, rulebook.has_several_royals(setup))?;
    Ok(rulebook)
}

fn settle_kings(chosen: &Chosen, has_several: bool) -> Result<(), Fault> {
    let multiplier = chosen.iter().find(|(definition, terms)| (definition.multiplies_kings)(terms));
    let question = match multiplier {
        Some((definition, terms)) => {
            format!("{} {} can give a side several kings", definition.name(), terms.modifiers.join(" "))
        }
        None if has_several => "a side has several kings, or can promote to one".into(),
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
        _ => Ok(()),
    }
}

fn refuse_clashes(chosen: &Chosen) -> Result<(), Fault> {
    let refusal = |first: &str, second: &str, why: &str| {
        Err(Fault::unsupported(format!("{first} and {second} cannot be combined: {why}"))
            .help("keep one of them"))
    };
    let is_chosen = |wanted: &Definition| {
        chosen.iter().any(|(found, terms)| {
            found.name() == wanted.name() && wanted.only_with.is_none_or(|word| terms.has(word))
        })
    };
    let name = clashing_name;
    for (these, those, why) in CLASHES {
        for first in these.iter().filter(|it| is_chosen(it)) {
            if let Some(second) = those.iter().find(|it| is_chosen(it) && name(it) != name(first)) {
                return refusal(&name(first), &name(second), why);
            }
        }
    }
    for (definition, terms) in chosen {
        for group in definition.alternatives {
            let given = group.iter().filter(|&&modifier| terms.has(modifier));
            let names: Vec<_> =
                given.map(|modifier| format!("{} {}", definition.name(), modifier.name())).collect();
            if let [first, second, ..] = &names[..] {
                return refusal(first, second, "they answer one question in two ways");
            }
        }
    }
    Ok(())
}

/// The conditions in force, in the registry's order. One named twice has the terms of both.
fn choose(variant: &Variant, setup: &Setup) -> Result<Chosen, Fault> {
    let is_of =
        |definition: &Definition, used: &ConditionUse| definition.is_named && definition.name() == used.name;
    let mut attributes = attributes(setup);
    for used in &variant.conditions {
        let knows = |definition: &&Definition| {
            let known = definition.entry.modifiers;
            is_of(definition, used)
                && used.modifiers.iter().all(|word| known.iter().any(|it| it.name() == *word))
        };
        let definition = REGISTRY.iter().find(knows);
        attributes |=
            definition.ok_or_else(|| Fault::unsupported(format!("Mab has no condition {used}")))?.grants;
    }
    for attribute in attributes.named() {
        let serves = |it: &Definition| {
            (it.is_implied)(variant, attribute.flag) && !(it.is_implied)(variant, Attributes::empty())
        };
        if !REGISTRY.iter().any(serves) {
            return Err(Fault::unsupported(format!(
                "Mab has no piece attribute {}",
                attribute.keyword.name()
            )));
        }
    }
    let mut chosen = Vec::new();
    for definition in REGISTRY {
        let (mut terms, source) = (Terms::default(), definition.follows.unwrap_or(definition));
        for used in variant.conditions.iter().filter(|used| is_of(source, used)) {
            add_terms(&mut terms, source.entry.arguments, used, &used.letters, variant)?;
            for detail in &used.details {
                let (mut own, arguments) = (Terms::default(), source.entry.arguments_of(detail.name));
                add_terms(&mut own, arguments, detail, &used.letters, variant)?;
                terms.details.push((detail.name, own));
            }
        }
        if (terms.is_named && definition.is_named) || (definition.is_implied)(variant, attributes) {
            terms.diagram = setup.units.values().copied().collect();
            chosen.push((definition, terms));
        }
    }
    Ok(chosen)
}

fn add_terms(
    terms: &mut Terms,
    arguments: Arguments,
    used: &ConditionUse,
    letters: &[(String, char)],
    variant: &Variant,
) -> Result<(), Fault> {
    terms.is_named = true;
    terms.modifiers.extend(&used.modifiers);
    let refusal = |wanted: &str| {
        Fault::invalid(format!("{} takes {wanted}, and has \"{}\"", used.name, used.arguments.join(" ")))
    };
    match arguments {
        Arguments::None if used.arguments.is_empty() => {}
        Arguments::None => return Err(refusal("no argument")),
        Arguments::Squares | Arguments::Occupants | Arguments::Terrain => {
            for text in &used.arguments {
                let square = variant.geometry.parse(text).ok_or_else(|| refusal("squares of the board"))?;
                if !terms.squares.contains(&square) {
                    terms.squares.push(square);
                }
            }
        }
        Arguments::Unit => {
            terms.unit = Some(
                unit(&used.arguments, variant)
                    .ok_or_else(|| refusal("a white or black unit other than a king, and a square"))?,
            )
        }
        Arguments::Numbers(_) => {
            let numbers = used.arguments.iter().map(|text| text.parse().ok().filter(|&number| number < 1000));
            terms.numbers = numbers.collect::<Option<_>>().ok_or_else(|| refusal("numbers below 1000"))?;
        }
        Arguments::Pieces => {
            let kind = |text| variant.kind_of(letters.iter().find(|(symbol, _)| symbol == text)?.1);
            let kinds = used.arguments.iter().map(kind).collect::<Option<_>>();
            terms.kinds = kinds.ok_or_else(|| refusal("pieces of the variant"))?;
        }
        Arguments::Codes => terms.codes.clone_from(&used.arguments),
        Arguments::Lengths => {
            let lengths: Option<Vec<_>> = used.arguments.iter().map(|text| length(text)).collect();
            terms.lengths = lengths
                .filter(|lengths| matches!(lengths.len(), 1 | 2))
                .ok_or_else(|| refusal("one or two lengths of up to a million"))?;
        }
    }
    Ok(())
}

fn unit(words: &[String], variant: &Variant) -> Option<(Square, Unit)> {
    let [colour, letter, square] = words else { return None };
    let kind = variant.kind_of(letter.replace('S', "N").parse().ok()?)?;
    let unit = match colour.as_str() {
        "White" => Unit::new(Side::White, kind),
        "Black" => Unit::new(Side::Black, kind),
        _ => return None,
    };
    Some((variant.geometry.parse(square)?, unit)).filter(|_| !variant.piece(kind).royal)
}

fn length(text: &str) -> Option<Option<u32>> {
    if text == "-" {
        return Some(None);
    }
    let length = text.replace(',', ".").parse::<f64>().ok().filter(|length| (0.0..=1e6).contains(length))?;
    Some(Some((length * 100.0).round() as u32))
}
