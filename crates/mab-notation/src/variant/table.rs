//! TOML values that know their key and their place, so that each fault can name both.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use mab_model::Fault;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::print::is_space;
use crate::spelling::nearest;

pub(super) fn parse(text: &str) -> Result<DeTable<'_>, Fault> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        let start = before.map(|before| before.rfind('\n').map_or(0, |end| end + 1));
        let line = start.and_then(|start| text[start..].lines().next()).unwrap_or_default();
        // A title is not passed over, as it may be a rule that lacks its sign.
        let is_prose = line.trim_start().starts_with(|sign: char| sign.is_alphanumeric() || sign == '`')
            && !line.contains('=');
        let fault = match is_prose {
            true => Fault::invalid("this line of the variant file is not key = value")
                .help("if it is a title or a remark, begin it with #"),
            false => Fault::invalid(format!("the variant file is not TOML: {}", error.message()))
                .help("write each key once, as key = value, with text in double quotes"),
        };
        Fault { span: error.span(), ..fault }
    })
}

/// `text` without what a word processor or a web page has done to it, unless it is TOML as it
/// stands. Every byte keeps its place.
pub(super) fn mend(text: &str) -> Cow<'_, str> {
    if DeTable::parse(text).is_ok() {
        return text.into();
    }
    let mut mended = String::with_capacity(text.len());
    for (index, sign) in text.char_indices() {
        match sign {
            '\r' if !text[index..].starts_with("\r\n") => mended.push('\n'),
            '“' => mended.push_str("  \""),
            '”' => mended.push_str("\"  "),
            _ if is_space(sign) && !sign.is_ascii_whitespace() => {
                mended.push_str(&" ".repeat(sign.len_utf8()))
            }
            _ => mended.push(sign),
        }
    }
    if DeTable::parse(&mended).is_ok() { mended.into() } else { text.into() }
}

/// The help for a word that is none of `known`.
pub(super) fn suggest(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(near) => format!("did you mean {near:?}?"),
        None => format!("choose from {}", known.join(", ")),
    }
}

/// A table of the file. One that the file leaves out is empty.
pub(super) struct Table<'a> {
    source: &'a str,
    entries: Option<&'a DeTable<'a>>,
    span: Option<Range<usize>>,
}

impl<'a> Table<'a> {
    pub fn root(source: &'a str, document: &'a DeTable<'a>) -> Self {
        Self { source, entries: Some(document), span: None }
    }

    pub fn values(&self) -> impl Iterator<Item = Value<'a>> {
        self.entries.into_iter().flatten().map(|(key, value)| Value { source: self.source, key, value })
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.values().find(|value| value.key().eq_ignore_ascii_case(key))
    }

    /// What `reader` makes of the value, if the key is there.
    pub fn read<T>(
        &self,
        key: &str,
        reader: impl FnOnce(Value<'a>) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.get(key).map(reader).transpose()
    }

    pub fn flag(&self, key: &str, default: bool) -> Result<bool, Fault> {
        Ok(self.read(key, Value::flag)?.unwrap_or(default))
    }

    /// The table under `key`, which may have these keys.
    pub fn section(&self, key: &str, keys: &[&str]) -> Result<Table<'a>, Fault> {
        let table = self.read(key, Value::table)?.unwrap_or_else(|| self.empty());
        table.allow(keys)?;
        Ok(table)
    }

    pub fn empty(&self) -> Table<'a> {
        Table { source: self.source, entries: None, span: self.place("inherits") }
    }

    /// Refuses any other key.
    pub fn allow(&self, keys: &[&str]) -> Result<(), Fault> {
        let is_known = |value: &Value| keys.iter().any(|key| value.key().eq_ignore_ascii_case(key));
        let Some(stray) = self.values().find(|value| !is_known(value)) else {
            let twice =
                self.values().find(|it| self.get(it.key()).is_some_and(|first| first.key() != it.key()));
            return twice.map_or(Ok(()), |twice| {
                let fault = Fault::invalid(format!("the key {:?} is given twice", twice.key()));
                Err(fault.at(twice.key_span()).help("drop one: letter case does not matter"))
            });
        };
        let help = if super::KEYS.contains(&stray.key()) {
            "move it above the first [table]".into()
        } else {
            suggest(stray.key(), keys)
        };
        Err(Fault::invalid(format!("unknown key {:?}", stray.key())).at(stray.key_span()).help(help))
    }

    /// A fault at `key`. If the key is left out, the table or what it inherits is to blame.
    pub fn fault(&self, key: &str, message: impl Into<String>) -> Fault {
        Fault { span: self.place(key), ..Fault::invalid(message) }
    }

    fn place(&self, key: &str) -> Option<Range<usize>> {
        self.get(key).map(Value::span).or(self.span.clone())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    source: &'a str,
    key: &'a Spanned<Cow<'a, str>>,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub fn key(self) -> &'a str {
        self.key.get_ref()
    }

    pub fn key_span(self) -> Range<usize> {
        self.key.span()
    }

    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub fn fault(self, message: impl Into<String>) -> Fault {
        Fault::invalid(message).at(self.span())
    }

    pub fn expected(self, what: impl Display) -> Fault {
        self.fault(format!("{:?} cannot take this value", self.key())).help(format!("write {what}"))
    }

    /// Places a fault that was found in this string. Escapes shift its bytes, and the whole
    /// string is then at fault.
    pub fn locate(self, fault: Fault) -> Fault {
        let Range { start, end } = self.span();
        let inside = start + 1..end.saturating_sub(1);
        let verbatim = self.source.get(inside.clone()) == self.text().ok();
        if verbatim { fault.within(inside) } else { fault.at(start..end) }
    }

    pub fn text(self) -> Result<&'a str, Fault> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in double quotes"))
    }

    /// Text that is safe to print.
    pub fn line(self) -> Result<&'a str, Fault> {
        let text = self.text()?;
        if text.contains(char::is_control) { Err(self.expected("one line of plain text")) } else { Ok(text) }
    }

    pub fn flag(self) -> Result<bool, Fault> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    /// What `reader` makes of it, or nothing if it is `false`.
    pub fn unless_false<T>(self, reader: impl FnOnce(Self) -> Result<T, Fault>) -> Result<Option<T>, Fault> {
        if self.flag() == Ok(false) { Ok(None) } else { reader(self).map(Some) }
    }

    pub fn number<T: TryFrom<i64> + PartialOrd + Display>(
        self,
        range: RangeInclusive<T>,
    ) -> Result<T, Fault> {
        let digits = self.value.get_ref().as_integer();
        let number = digits.and_then(|digits| i64::from_str_radix(digits.as_str(), digits.radix()).ok());
        (number.and_then(|number| T::try_from(number).ok()).filter(|number| range.contains(number)))
            .ok_or_else(|| self.expected(format!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, Fault> {
        let word = self.text().unwrap_or_default();
        choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(word)).map(|choice| choice.1).ok_or_else(
            || {
                let words: Vec<_> = choices.iter().map(|choice| format!("{:?}", choice.0)).collect();
                self.expected(words.join(" or "))
            },
        )
    }

    pub fn list(self) -> Result<Vec<Value<'a>>, Fault> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.expected("a list in [ ]"))?;
        Ok(items.iter().map(|value| Value { value, ..self }).collect())
    }

    pub fn table(self) -> Result<Table<'a>, Fault> {
        let entries = self.value.get_ref().as_table();
        let entries = entries.ok_or_else(|| self.expected("a table: { key = value, ... }"))?;
        Ok(Table { source: self.source, entries: Some(entries), span: Some(self.key_span()) })
    }
}
