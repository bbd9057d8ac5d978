//! Finds a variant by its name or path.

use std::path::Path;

use mab_model::{Fault, Variant};
use mab_notation::variant;

use crate::failure::Failure;
use crate::source::Source;

/// The longest chain of files that inherit from one another. A longer one is most likely a loop.
const MAX_ANCESTORS: usize = 16;

/// The built-in variant called `name`, or else the file at that path from `folder`.
pub fn load(name: &str, folder: &Path) -> Result<Variant, Failure> {
    load_heir(name, folder, 0)
}

fn load_heir(name: &str, folder: &Path, heirs: usize) -> Result<Variant, Failure> {
    let conditions = mab_engine::conditions();
    let path = folder.join(name);
    let is_path =
        name.contains(['.', '/', '\\']) || (variant::built_in_text(name).is_none() && path.is_file());
    if !is_path {
        return Ok(variant::built_in(name, &conditions)?);
    }
    if heirs > MAX_ANCESTORS {
        let fault =
            Fault::invalid(format!("more than {MAX_ANCESTORS} variant files inherit from one another"));
        return Err(fault.help("look for a file that inherits from itself, directly or not").into());
    }
    let source = Source::read(&path)?;
    let mut parent = |name: &str| load_heir(name, &source.folder, heirs + 1).map_err(Failure::into_fault);
    variant::read(&source.text, &conditions, &mut parent).map_err(|fault| source.blame(fault))
}
