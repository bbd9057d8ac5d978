//! Finds a variant by its name or path.

use std::cell::RefCell;
use std::path::PathBuf;

use mab_model::{Fault, Setup, Variant};
use mab_notation::variant;

use crate::failure::Failure;
use crate::imports;
use crate::lock::lock;
use crate::source::{Scope, Source};

/// The longest chain of files that inherit from one another.
const MAX_ANCESTORS: usize = 16;

/// The built-in variant called `name`, or else the file at that path.
pub fn load(name: &str) -> Result<Variant, Failure> {
    Named::by(&Source::new("", "")).find(name)
}

/// The built-in variant called `name`. It opens no file.
pub fn built_in(name: &str) -> Result<Variant, Fault> {
    if looks_like_path(name) {
        return Err(Fault::invalid(format!("{name:?} is a path, and the workbench opens no files"))
            .help("name a built-in variant, or paste the file into Design"));
    }
    variant::built_in(name, &mab_engine::conditions())
}

/// The variant file `text`, which may inherit from a built-in variant only.
pub fn design(text: &str) -> Result<Variant, Failure> {
    variant::read(text, &mab_engine::conditions(), with_board_of_conditions, &mut built_in)
        .map(with_board_of_conditions)
        .map_err(|fault| Source::new("design", text).blame(fault))
}

fn looks_like_path(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

/// Loads the variants that a text names, and can show a fault of theirs on its own line.
pub struct Named<'a> {
    source: &'a Source,
    /// The text that led to `source`, and the names by which it did, a line each.
    root: &'a Source,
    names: String,
    /// The files that inherit from what is loaded.
    heirs: Vec<PathBuf>,
    /// The readers pass on only a fault's words, so its places wait here.
    failures: RefCell<Vec<Failure>>,
}

impl<'a> Named<'a> {
    pub fn by(source: &'a Source) -> Self {
        Self { source, root: source, names: String::new(), heirs: Vec::new(), failures: RefCell::default() }
    }

    /// A path starts from the folder of the text.
    pub fn load(&self, name: &str) -> Result<Variant, Fault> {
        self.find(name).map_err(|failure| {
            let fault = failure.to_fault();
            if !failure.places.is_empty() {
                self.failures.borrow_mut().push(failure);
            }
            fault
        })
    }

    /// Gives a fault of the text its place, after those in the file that it came from.
    pub fn blame(&self, fault: Fault) -> Failure {
        let failures = self.failures.borrow();
        let cause = failures.iter().rfind(|failure| fault.message.ends_with(&failure.to_fault().message));
        let failure = self.source.blame(fault);
        match cause.cloned() {
            Some(cause) => Failure { places: [cause.places, failure.places].concat(), ..cause },
            None => failure,
        }
    }

    fn find(&self, name: &str) -> Result<Variant, Failure> {
        let names = format!("{}{name}", self.names);
        let ini = imports::split(name);
        let files = || lock(&self.root.variants);
        let file = match &self.source.scope {
            Scope::Sealed(Some(design)) if design.name == name => return Ok((**design).clone()),
            Scope::Sealed(_) => return Ok(with_board_of_conditions(built_in(name)?)),
            Scope::Packed => files().get(&names).map(|text| {
                let mut source = Source::new(name, text);
                source.scope = Scope::Packed;
                (source, PathBuf::from(&names))
            }),
            Scope::Folder(folder) => {
                let path = folder.join(ini.map_or(name, |(path, _)| path));
                let is_path =
                    looks_like_path(name) || (variant::built_in_text(name).is_none() && path.is_file());
                let source = is_path.then(|| Source::read_rules(&path)).transpose()?;
                source.map(|source| (source, path.canonicalize().unwrap_or(path)))
            }
        };
        let found = match file {
            Some((source, identity)) => {
                files().insert(names.clone(), source.text.clone());
                match ini {
                    Some((_, game)) => imports::one(&source, game)?.variant,
                    None => self.read(&source, identity, &names)?,
                }
            }
            None => variant::built_in(name, &mab_engine::conditions())?,
        };
        Ok(if self.heirs.is_empty() { with_board_of_conditions(found) } else { found })
    }

    fn read(&self, source: &Source, identity: PathBuf, names: &str) -> Result<Variant, Failure> {
        if self.heirs.contains(&identity) {
            let fault = Fault::invalid(format!("{} inherits from itself", source.name));
            return Err(fault.help("let one file of the loop inherit from a built-in variant").into());
        }
        if self.heirs.len() > MAX_ANCESTORS {
            let fault =
                Fault::invalid(format!("more than {MAX_ANCESTORS} variant files inherit from one another"));
            return Err(fault.help("merge some of them").into());
        }
        let heirs = [&self.heirs[..], &[identity]].concat();
        let parents = Named { root: self.root, names: format!("{names}\n"), heirs, ..Named::by(source) };
        variant::read(&source.text, &mab_engine::conditions(), with_board_of_conditions, &mut |name| {
            parents.load(name)
        })
        .map_err(|fault| parents.blame(fault))
    }
}

/// Which double steps a FEN may name depends on the wraps and the pawn rule, which conditions edit.
pub fn with_board_of_conditions(mut variant: Variant) -> Variant {
    // Conditions that do not fit are refused later, once a problem has added its own.
    if let Ok(resolved) = mab_engine::resolve(&variant, &Setup::default()) {
        variant.geometry = resolved.geometry;
        variant.pawns.double_step = resolved.pawns.double_step;
        variant.pawns.moves_from_baseline = resolved.pawns.moves_from_baseline;
        if !resolved.stand_ins.is_empty() {
            (variant.start, variant.castling) = (resolved.start, resolved.castling);
        }
    }
    variant
}
