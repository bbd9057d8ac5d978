use std::fmt;
use std::ops::Range;

/// Whose fault it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The input is wrong.
    Invalid,
    /// The input is right, but asks for something that Mab lacks.
    Unsupported,
}

/// Why an input was refused: where, what, and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Whose fault it is.
    pub kind: FaultKind,
    /// What is wrong: lower case, no full stop.
    pub message: String,
    /// The bytes at fault, in the text that was handed to the reader.
    pub span: Option<Range<usize>>,
    /// What to try.
    pub help: Option<String>,
}

impl Fault {
    /// The input is wrong.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self { kind: FaultKind::Invalid, message: message.into(), span: None, help: None }
    }

    /// The input asks for something that Mab lacks.
    pub fn unsupported(message: impl Into<String>) -> Self {
        Self { kind: FaultKind::Unsupported, ..Self::invalid(message) }
    }

    /// Points at the bytes at fault.
    #[must_use]
    pub fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    /// Restates the place for a larger text, in which the text that was read fills `part`.
    #[must_use]
    pub fn within(self, part: Range<usize>) -> Self {
        let span = match &self.span {
            Some(span) => part.start + span.start..part.start + span.end,
            None => part,
        };
        self.at(span)
    }

    /// Says what to try.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Fault {}
