use std::path::Path;

use clap::{Args, ValueEnum};
use mab_model::{Alias, Fault, Keyword, Language, Piece, Variant};
use mab_notation::popeye::glossary::{self, Term};
use mab_notation::{catalogue, variant};
use serde_json::{Value, json};

use crate::failure::{Failure, Status};
use crate::output::{Output, printable};
use crate::source::Source;
use crate::{Outcome, imports, variants};

#[derive(Args, Default)]
pub struct List {
    /// What to list [default: all four]
    what: Option<Subject>,
    /// With `variants`, print this one's file, or list the games of a variants.ini; with `pieces`, show only this variant's
    #[arg(value_name = "VARIANT")]
    name: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Subject {
    Variants,
    Pieces,
    Conditions,
    /// Kinds of play, goals, options, changes in twins, and attributes
    Terms,
}

pub fn run(list: &List, output: &Output) -> Outcome {
    match (list.what, list.name.as_deref()) {
        (Some(Subject::Variants), Some(name)) => match imports::split(name) {
            Some((path, None)) => list_imports(path, output)?,
            Some((path, game)) => {
                let import = imports::one(&Source::read_rules(Path::new(path))?, game)?;
                print_text(&import.variant, &import.text, output);
            }
            None => print_file(name, output)?,
        },
        (Some(Subject::Pieces), Some(name)) => {
            let variant = variants::load(name)?;
            list_pieces(&[mab_engine::resolve(&variant, &variant.start)?], output);
        }
        (_, Some(_)) => {
            return Err(Fault::invalid("conditions and terms are listed all together")
                .help("leave the name out")
                .into());
        }
        (what, None) => {
            let built_in = variant::built_in_names().map(variants::load);
            let built_in = built_in.collect::<Result<Vec<_>, _>>()?;
            for (subject, title) in [
                (Subject::Variants, "Variants"),
                (Subject::Pieces, "\nPieces"),
                (Subject::Conditions, "\nConditions"),
                (Subject::Terms, "\nTerms"),
            ] {
                if what.is_none() && !output.is_json {
                    output.line(title);
                }
                match subject {
                    _ if what.is_some_and(|what| what != subject) => {}
                    Subject::Variants => list_variants(&built_in, output),
                    Subject::Pieces => {
                        list_pieces(&built_in, output);
                        list_catalogue(output);
                    }
                    Subject::Conditions => list_conditions(output),
                    Subject::Terms => list_terms(output),
                }
            }
        }
    }
    Ok(Status::Done)
}

pub fn print_file(name: &str, output: &Output) -> Result<(), Failure> {
    let found = variant::built_in(name, &mab_engine::conditions())?;
    print_text(&found, variant::built_in_text(&found.name).unwrap_or_default(), output);
    Ok(())
}

fn print_text(Variant { name, description, .. }: &Variant, text: &str, output: &Output) {
    output.either(
        &json!({ "type": "variant", "name": name, "description": description, "toml": text }),
        text.trim_end(),
    );
}

fn list_imports(path: &str, output: &Output) -> Result<(), Failure> {
    let games = imports::all(path)?;
    for (name, import) in &games {
        let failure = import.as_ref().err();
        let line = failure.and_then(|failure| Some(failure.places.first()?.line));
        let reason = failure.map(|failure| failure.fault.to_string());
        let verdict = match (line, &reason) {
            (_, None) => "imports".into(),
            (None, Some(reason)) => reason.clone(),
            (Some(line), Some(reason)) => format!("line {line}: {reason}"),
        };
        output.either(
            &json!({ "type": "import", "name": name, "imports": import.is_ok(), "reason": reason, "line": line }),
            &printable(&format!("{name:25} {verdict}")),
        );
    }
    if !output.is_json {
        let count = games.iter().filter(|(_, import)| import.is_ok()).count();
        output.line(&format!("\n{count} of {} games import", games.len()));
    }
    Ok(())
}

fn list_variants(variants: &[Variant], output: &Output) {
    for Variant { name, description, .. } in variants {
        output.either(
            &json!({ "type": "variant", "name": name, "description": description }),
            &format!("{name:26}{description}"),
        );
    }
}

fn list_pieces(variants: &[Variant], output: &Output) {
    let mut listed: Vec<&Piece> = Vec::new();
    for piece in variants.iter().flat_map(|variant| &variant.pieces) {
        if listed.contains(&piece) {
            continue;
        }
        listed.push(piece);
        let Piece { letter, name, betza, royal, pawn, .. } = piece;
        let users: Vec<_> = variants
            .iter()
            .filter(|variant| variant.pieces.contains(piece))
            .map(|variant| &variant.name[..])
            .collect();
        let object = json!({
            "type": "piece", "letter": letter, "name": name, "betza": betza, "royal": royal, "pawn": pawn, "variants": users,
        });
        let example = (variants.len() > 1).then(|| format!("as in {}", users[0]));
        let notes = [royal.then(|| "royal".into()), pawn.then(|| "pawn".into()), example];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
        output.either(&object, printable(&format!("{letter}  {name:15} {betza:11} {notes}")).trim_end());
    }
}

fn list_catalogue(output: &Output) {
    if !output.is_json {
        output.line("\nFairy pieces, by their symbols in problems");
    }
    for entry in catalogue::entries() {
        let catalogue::Entry {
            name,
            symbols: [english, german, french],
            betza,
            pawn,
            definition,
            example,
            ..
        } = entry;
        let object = json!({
            "type": "fairy_piece",
            "name": name,
            "symbols": { "english": english, "german": german, "french": french },
            "betza": betza,
            "pawn": pawn,
            "definition": definition,
            "example": example,
        });
        output.either(
            &object,
            &format!("{:2} {name:18} {betza:11} {definition}", entry.symbol(Language::English)),
        );
    }
}

fn list_conditions(output: &Output) {
    for entry in mab_engine::conditions() {
        let (name, definition) = (entry.keyword.name(), entry.keyword.definition);
        let arguments = entry.arguments.noun();
        let usage = |name, noun: Option<&str>| format!("{name} {}", noun.unwrap_or_default().to_uppercase());
        let details = |word: &Keyword| entry.arguments_of(word.name()).noun();
        let describe = |word: &Keyword| json!({ "name": word.name(), "definition": word.definition, "arguments": details(word) });
        let mut text = format!("{:25} {definition}", usage(name, arguments));
        text.extend(
            entry
                .modifiers
                .iter()
                .map(|word| format!("\n  {:23} {}", usage(word.name(), details(word)), word.definition)),
        );
        for alias in entry.aliases {
            text += &format!("\n{:25} {}.", alias.name, [&[name], alias.modifiers].concat().join(" "));
        }
        let alias = |alias: &Alias| json!({ "name": alias.name, "modifiers": alias.modifiers });
        let object = json!({
            "type": "condition",
            "name": name,
            "definition": definition,
            "arguments": arguments,
            "modifiers": entry.modifiers.iter().map(describe).collect::<Value>(),
            "aliases": entry.aliases.iter().map(alias).collect::<Value>(),
            "example": entry.example,
        });
        output.either(&object, &text);
    }
}

fn list_terms(output: &Output) {
    for term in glossary::terms() {
        let Term { sort, name, title, definition, example } = term;
        let [german, french] = [Language::German, Language::French].map(|language| term.spelling(language));
        let object = json!({
            "type": "term",
            "sort": sort,
            "name": name,
            "spellings": { "english": name, "german": german, "french": french },
            "title": title,
            "definition": definition,
            "example": example,
        });
        let usage = [name, example].join(if sort == "goal" { "" } else { " " });
        let (sort, meaning) =
            if sort == "idle_option" { ("option", "Has no effect.") } else { (sort, definition) };
        output.either(&object, &format!("{sort:10}{usage:31}{meaning}"));
    }
}
