use std::fmt;

/// A language of problem input and output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Language {
    English,
    German,
    French,
}

/// A word of the input language, and what it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyword {
    /// In English, German and French.
    pub spellings: [&'static str; 3],
    /// In problemists' words.
    pub definition: &'static str,
}

impl Keyword {
    /// A word that is the same in every language.
    pub const fn new(name: &'static str, definition: &'static str) -> Self {
        Self { spellings: [name; 3], definition }
    }

    /// The English spelling, by which the engine knows it.
    pub const fn name(&self) -> &'static str {
        self.spellings[0]
    }

    /// The spelling in `language`.
    pub const fn spelling(&self, language: Language) -> &'static str {
        self.spellings[language as usize]
    }
}

/// What notation needs to know of a condition that the engine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConditionEntry {
    /// Its name.
    pub keyword: Keyword,
    /// The words that may follow it, in any order.
    pub modifiers: &'static [Keyword],
}

/// A condition as a problem or variant asks for it, in full English spellings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConditionUse {
    /// The [`Keyword::name`] of its entry.
    pub name: &'static str,
    /// The [`Keyword::name`]s of its modifiers.
    pub modifiers: Vec<&'static str>,
}

impl fmt::Display for ConditionUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.modifiers.iter().try_for_each(|modifier| write!(f, " {modifier}"))
    }
}
