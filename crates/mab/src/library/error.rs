use std::fmt;

use mab_model::{Fault, FaultKind};

use crate::failure::Failure;

/// Bad input, or input that needs something Mab lacks. It displays its place, its cause and what
/// to try.
///
/// ```
/// let error = mab::Solver::new().solve("stipulation #2\ncondition Pandemik").remove(0).unwrap_err();
/// assert_eq!(error.place(), Some((2, 11)));
/// assert!(!error.is_unsupported());
/// assert!(error.to_string().ends_with("did you mean \"Pandemic\"?"));
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Failure>);

impl Error {
    pub(super) fn new(failure: impl Into<Failure>) -> Self {
        Self(Box::new(failure.into()))
    }

    /// Whether the input is valid, but uses something that Mab lacks.
    pub fn is_unsupported(&self) -> bool {
        self.0.fault.kind == FaultKind::Unsupported
    }

    /// The line and the column at fault, from 1, in the text or the file that the message names.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.0.places.first().map(|place| (place.line, place.column))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Fault::fmt(&self.0.to_fault(), f)
    }
}

impl std::error::Error for Error {}
