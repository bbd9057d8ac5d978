//! Where in a text a fault is. It is found quickly however long the text or its lines are.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Element, Origin, Snippet};

/// The bytes between two marks.
const STRIDE: usize = 1024;
/// How many bytes of its line are kept on either side of the start of a fault.
const SURROUNDINGS: usize = 2048;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Clone, Debug)]
pub struct Place {
    pub name: String,
    pub line: usize,
    pub column: usize,
    /// The line, or as much of it as surrounds the fault.
    text: String,
    span: Range<usize>,
}

impl Place {
    /// How many characters are at fault.
    pub fn width(&self) -> usize {
        self.text[self.span.clone()].chars().count()
    }

    /// The line with the fault marked, under its address.
    pub fn elements(&self) -> Vec<Element<'_>> {
        let mark = AnnotationKind::Primary.span(self.span.clone());
        let snippet = Snippet::source(&self.text).line_start(self.line).annotation(mark);
        if self.text[..self.span.start].chars().count() + 1 == self.column {
            return vec![snippet.path(&self.name).into()];
        }
        vec![Origin::path(&self.name).line(self.line).char_column(self.column).into(), snippet.into()]
    }
}

/// The line and the column at every [`STRIDE`] bytes of a text.
pub struct Marks(Vec<(usize, usize)>);

impl Marks {
    pub fn new(text: &str) -> Self {
        let mut marks = vec![(1, 1)];
        for index in 0..text.len() / STRIDE {
            marks.push(advance(marks[index], text, index * STRIDE..(index + 1) * STRIDE));
        }
        Self(marks)
    }

    /// The place of `span` in the `text` that these marks were made for, unless it lies outside.
    pub fn place(&self, name: &str, text: &str, span: &Range<usize>) -> Option<Place> {
        let (before, after) = text.split_at_checked(span.start)?;
        let index = span.start / STRIDE;
        let (line, column) = advance(self.0[index], text, index * STRIDE..span.start);
        let before = (before.len().saturating_sub(SURROUNDINGS)..).find_map(|start| before.get(start..))?;
        let after = (0..=SURROUNDINGS.min(after.len())).rev().find_map(|end| after.get(..end))?;
        let (before, after) = (before.rsplit(LINE_ENDS).next()?, after.split(LINE_ENDS).next()?);
        let marked = after.get(..span.len().min(after.len()))?;
        let span = before.len()..before.len() + marked.len();
        Some(Place { name: name.into(), line, column, text: [before, after].concat(), span })
    }
}

/// The line and the column after the `bytes` of `text`. A line ends with LF, CRLF or CR.
fn advance(start: (usize, usize), text: &str, bytes: Range<usize>) -> (usize, usize) {
    bytes.fold(start, |(line, column), index| match text.as_bytes()[index..] {
        [b'\r', b'\n', ..] => (line, column),
        [b'\n' | b'\r', ..] => (line + 1, 1),
        _ => (line, column + usize::from(text.is_char_boundary(index))),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_far_along_a_line_has_its_column_and_only_its_surroundings() {
        let text = format!("one\r\ntwo\rthree\n{0}here{0}\nfive", "€".repeat(5000));
        let start = text.find("here").unwrap();
        let place = Marks::new(&text).place("", &text, &(start..start + 4)).unwrap();
        assert_eq!((place.line, place.column, &place.text[place.span.clone()]), (4, 5001, "here"));
        assert!(place.text.len() <= 2 * SURROUNDINGS);
    }
}
