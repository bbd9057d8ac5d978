use mab_model::{Arguments, Attributes, ConditionEntry, Keyword, Kind, Setup, Square, Unit, Variant};
use mab_rules::{Condition, Install, Instance};

/// A condition's line in the registry.
pub struct Definition {
    pub entry: ConditionEntry,
    pub build: fn(&Terms) -> Box<dyn Condition>,
    /// Whether input can name it. The others are what an attribute or a piece does.
    pub is_named: bool,
    /// Whether the units and pieces in play bring it into force unnamed.
    pub is_implied: fn(&Variant, Attributes) -> bool,
    /// The condition whose terms it gets, if it has none of its own and depends on those.
    pub follows: Option<&'static Definition>,
    /// The attributes that it can give to units.
    pub grants: Attributes,
    /// Whether it says what several kings on one side mean. One condition at most may.
    pub settles_kings: bool,
    /// Whether it can give a side several kings.
    pub multiplies_kings: fn(&Terms) -> bool,
    /// What the finished variant lacks for the condition to mean anything.
    pub lacks: fn(&Variant) -> Option<&'static str>,
    /// What is wrong with its arguments in the finished variant.
    pub objection: fn(&Terms, &Variant) -> Option<String>,
    /// The piece or the kind of board in the finished variant that it has no meaning with, and why.
    pub refuses: fn(&Terms, &Variant) -> Option<String>,
    /// Groups of its modifiers, of each of which one at most may be given.
    pub alternatives: &'static [&'static [Keyword]],
    /// In a list of clashes, the modifier without which there is none.
    pub only_with: Option<Keyword>,
}

impl Definition {
    /// A condition without modifiers or needs.
    pub const fn new(keyword: Keyword, build: fn(&Terms) -> Box<dyn Condition>) -> Self {
        Self::of(ConditionEntry::new(keyword), build)
    }

    /// A condition that is followed by squares.
    pub const fn with_squares(keyword: Keyword, build: fn(&Terms) -> Box<dyn Condition>) -> Self {
        Self::of(ConditionEntry { arguments: Arguments::Squares, ..ConditionEntry::new(keyword) }, build)
    }

    /// A condition without needs.
    pub const fn of(entry: ConditionEntry, build: fn(&Terms) -> Box<dyn Condition>) -> Self {
        Self {
            entry,
            build,
            is_named: true,
            is_implied: |_, _| false,
            follows: None,
            grants: Attributes::empty(),
            settles_kings: false,
            multiplies_kings: |_| false,
            lacks: |_| None,
            objection: |_, _| None,
            refuses: |_, _| None,
            alternatives: &[],
            only_with: None,
        }
    }

    /// What an attribute or a piece does, where `is_implied` finds it in play.
    pub const fn implied(
        name: &'static str,
        is_implied: fn(&Variant, Attributes) -> bool,
        build: fn(&Terms) -> Box<dyn Condition>,
    ) -> Self {
        Self { is_named: false, is_implied, ..Self::new(Keyword::new(name, ""), build) }
    }

    /// With a problem that has one solution, and names the condition last.
    pub const fn example(mut self, problem: &'static str) -> Self {
        self.entry.example = problem;
        self
    }

    pub fn name(&self) -> &'static str {
        self.entry.keyword.name()
    }
}

/// What followed a condition's name.
#[derive(Default)]
pub struct Terms {
    /// Whether it was named at all.
    pub is_named: bool,
    pub modifiers: Vec<&'static str>,
    pub squares: Vec<Square>,
    /// In hundredths of a square's width. Nothing stands for no limit.
    pub lengths: Vec<Option<u32>>,
    pub unit: Option<(Square, Unit)>,
    pub numbers: Vec<u32>,
    pub kinds: Vec<Kind>,
    /// In lower case.
    pub codes: Vec<String>,
    /// The units of the diagram.
    pub diagram: Vec<Unit>,
    /// What followed its modifiers, by their names.
    pub details: Vec<(&'static str, Terms)>,
}

impl Terms {
    pub fn has(&self, modifier: Keyword) -> bool {
        self.modifiers.contains(&modifier.name())
    }

    /// What followed `modifier`, if it was given and takes arguments.
    pub fn after(&self, modifier: Keyword) -> Option<&Terms> {
        self.details.iter().find(|(name, _)| *name == modifier.name()).map(|(_, terms)| terms)
    }

    /// The number that followed `modifier`.
    pub fn number_after(&self, modifier: Keyword) -> Option<u32> {
        self.after(modifier)?.numbers.first().copied()
    }
}

/// The units of `kinds`, or all units if it is empty.
pub fn units_or_all<I: Instance>(position: &mab_rules::Position<I>, kinds: &[Kind]) -> I::Set {
    let units = kinds.iter().map(|&kind| position.kind(kind));
    units.reduce(|all, more| all | more).unwrap_or(position.occupied())
}

pub fn attributes(setup: &Setup) -> Attributes {
    let buried = setup.buried.iter().map(|(_, unit)| unit);
    setup.units.values().chain(buried).map(|unit| unit.attributes).collect()
}

/// The variant's piece of this name.
pub fn kind_named(variant: &Variant, name: &str) -> Option<Kind> {
    variant.kinds().find(|&kind| variant.piece(kind).name == name)
}

/// For each kind, the one that follows it in `names`, or itself.
pub fn successors(variant: &Variant, names: &[&str]) -> Vec<Kind> {
    let next = |kind| {
        let pair = names.windows(2).find(|pair| pair[0] == variant.piece(kind).name);
        pair.and_then(|pair| kind_named(variant, pair[1])).unwrap_or(kind)
    };
    variant.kinds().map(next).collect()
}

/// For [`Definition::lacks`], where a condition names the orthodox officers.
pub fn lacks_officers(variant: &Variant) -> Option<&'static str> {
    let has_all =
        ["knight", "bishop", "rook", "queen"].iter().all(|name| kind_named(variant, name).is_some());
    (!has_all).then_some("a knight, a bishop, a rook and a queen among the pieces")
}

/// For [`Definition::lacks`], where a condition makes pawns.
pub fn lacks_pawn(variant: &Variant) -> Option<&'static str> {
    kind_named(variant, "pawn").is_none().then_some("a pawn among the pieces")
}

/// A condition that only edits the variant, and so costs nothing at run time.
pub struct Edit<F>(pub F);

impl<F: Fn(&mut Variant) + Send + Sync> Condition for Edit<F> {
    fn set_up(&self, variant: &mut Variant) {
        self.0(variant);
    }
}

impl<I: Instance, F> Install<I> for Edit<F> {}

/// Makes a condition of a type that is its own hook in these lists, and gives these guarantees and
/// this upshot.
macro_rules! condition {
    ($type:ty: $($list:ident),+; $guarantees:expr $(; $upshot:expr)?) => {
        impl mab_rules::Condition for $type {
            fn guarantees(&self) -> mab_rules::Guarantees {
                $guarantees
            }

            $(fn upshot(&self, _: &mab_model::Variant) -> Option<mab_rules::Upshot> {
                Some($upshot)
            })?
        }

        impl<I: mab_rules::Instance> mab_rules::Install<I> for $type {
            fn install(&self, hooks: &mut mab_rules::Hooks<I>) {
                $(hooks.$list.push(Box::new(self.clone()));)+
            }
        }
    };
}
pub(crate) use condition;
