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
    /// What must follow it, before its modifiers.
    pub arguments: Arguments,
    /// The modifiers that something follows, by their names.
    pub details: &'static [(&'static str, Arguments)],
    /// The pieces of the catalogue that it needs, by their names. Each comes with the modifier that
    /// calls for it, or with an empty word.
    pub pieces: &'static [(&'static str, &'static str)],
    /// Other names for it with some of its modifiers.
    pub aliases: &'static [Alias],
    /// A short problem that shows it, in English input without `BeginProblem`.
    pub example: &'static str,
}

impl ConditionEntry {
    /// A condition that is a single word.
    pub const fn new(keyword: Keyword) -> Self {
        Self {
            keyword,
            modifiers: &[],
            arguments: Arguments::None,
            details: &[],
            pieces: &[],
            aliases: &[],
            example: "",
        }
    }

    /// What follows `modifier`.
    pub fn arguments_of(&self, modifier: &str) -> Arguments {
        self.details.iter().find(|(name, _)| *name == modifier).map_or(Arguments::None, |&(_, it)| it)
    }
}

/// What follows the name of a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    /// Nothing.
    None,
    /// A list of squares.
    Squares,
    /// A list of squares that hold something, and so follow a twin that turns the position.
    Occupants,
    /// A list of squares that change the board. They turn with it, and outlast a twin's change of
    /// conditions.
    Terrain,
    /// One length for both sides, or White's and then Black's. `-` is no limit.
    Lengths,
    /// An orthodox unit and a square: the colour, the letter and the square's name.
    Unit,
    /// Up to this many whole numbers.
    Numbers(u8),
    /// Any number of pieces, by their symbols.
    Pieces,
    /// Any number of words with a digit in them, or of files in their order, which the condition reads itself.
    Codes,
}

impl Arguments {
    /// What they are called, in the plural where there may be several.
    pub fn noun(self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::Squares | Self::Occupants | Self::Terrain => Some("squares"),
            Self::Lengths => Some("lengths"),
            Self::Unit => Some("unit"),
            Self::Numbers(1) => Some("number"),
            Self::Numbers(_) => Some("numbers"),
            Self::Pieces => Some("pieces"),
            Self::Codes => Some("codes"),
        }
    }
}

/// A traditional name for a condition with some of its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alias {
    /// In English.
    pub name: &'static str,
    /// The [`Keyword::name`]s of the modifiers that it implies.
    pub modifiers: &'static [&'static str],
}

/// A condition as a problem or variant asks for it, in full English spellings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConditionUse {
    /// The [`Keyword::name`] of its entry.
    pub name: &'static str,
    /// The [`Keyword::name`]s of its modifiers.
    pub modifiers: Vec<&'static str>,
    /// Each square's name, length, number or piece's symbol.
    pub arguments: Vec<String>,
    /// The modifiers that have arguments, each with them.
    pub details: Vec<ConditionUse>,
    /// The symbols among all these arguments, each with its piece's letter in the variant.
    pub letters: Vec<(String, char)>,
}

impl ConditionUse {
    /// The condition alone.
    pub const fn new(name: &'static str) -> Self {
        Self { name, modifiers: Vec::new(), arguments: Vec::new(), details: Vec::new(), letters: Vec::new() }
    }

    /// Adds it to `list`, or to its earlier mention there. Modifiers and marked squares add up,
    /// and other `arguments` replace the earlier ones.
    pub fn join(self, list: &mut Vec<Self>, arguments: Arguments) {
        fn extend<T: PartialEq>(items: &mut Vec<T>, more: Vec<T>) {
            for item in more {
                if !items.contains(&item) {
                    items.push(item);
                }
            }
        }
        let index = list.iter().position(|earlier| earlier.name == self.name).unwrap_or_else(|| {
            list.push(Self::new(self.name));
            list.len() - 1
        });
        let joined = &mut list[index];
        extend(&mut joined.modifiers, self.modifiers);
        extend(&mut joined.letters, self.letters);
        self.details.into_iter().for_each(|detail| detail.join(&mut joined.details, Arguments::None));
        match arguments {
            Arguments::Squares | Arguments::Terrain => extend(&mut joined.arguments, self.arguments),
            _ => joined.arguments = self.arguments,
        }
    }
}

impl fmt::Display for ConditionUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.arguments.iter().try_for_each(|argument| write!(f, " {argument}"))?;
        self.modifiers.iter().try_for_each(|&modifier| {
            match self.details.iter().find(|it| it.name == modifier) {
                Some(detail) => write!(f, " {detail}"),
                None => write!(f, " {modifier}"),
            }
        })
    }
}
