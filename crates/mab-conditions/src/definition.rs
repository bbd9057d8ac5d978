use mab_model::{ConditionEntry, Keyword, Variant};
use mab_rules::{Condition, Install, Instance};

/// A condition's line in the registry.
pub struct Definition {
    pub entry: ConditionEntry,
    pub build: fn(&Modifiers) -> Box<dyn Condition>,
    /// Whether it says what several kings on one side mean. One condition at most may.
    pub settles_kings: bool,
    /// Whether it can give a side several kings.
    pub multiplies_kings: fn(&Modifiers) -> bool,
    /// What the finished variant lacks for the condition to mean anything.
    pub lacks: fn(&Variant) -> Option<&'static str>,
}

impl Definition {
    /// A condition without modifiers or needs.
    pub const fn new(keyword: Keyword, build: fn(&Modifiers) -> Box<dyn Condition>) -> Self {
        Self {
            entry: ConditionEntry::new(keyword),
            build,
            settles_kings: false,
            multiplies_kings: |_| false,
            lacks: |_| None,
        }
    }

    pub fn name(&self) -> &'static str {
        self.entry.keyword.name()
    }
}

/// The words that followed a condition's name.
pub struct Modifiers(pub Vec<&'static str>);

impl Modifiers {
    pub fn has(&self, modifier: Keyword) -> bool {
        self.0.contains(&modifier.name())
    }
}

/// A condition that only edits the variant, and so costs nothing at run time.
pub struct Edit(pub fn(&mut Variant));

impl Condition for Edit {
    fn set_up(&self, variant: &mut Variant) {
        self.0(variant);
    }
}

impl<I: Instance> Install<I> for Edit {}
