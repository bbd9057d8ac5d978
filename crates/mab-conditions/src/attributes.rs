//! The attributes that the generator knows itself. These name them for conditions that they clash with.

use crate::prelude::*;

pub const NEUTRAL: Definition = Definition::implied(
    "neutral units",
    |_, attributes| {
        attributes.intersects(
            Attributes::NEUTRAL | Attributes::HALF_NEUTRAL | Attributes::ANDA | Attributes::ANDA_INVERSE,
        )
    },
    nothing,
);

pub const ROYAL: Definition =
    Definition::implied("royal units", |_, attributes| attributes.contains(Attributes::ROYAL), nothing);

pub const PROMOTED: Definition =
    Definition::implied("promoted units", |_, attributes| attributes.contains(Attributes::PROMOTED), nothing);

pub fn nothing(_: &Terms) -> Box<dyn Condition> {
    Box::new(Edit(|_: &mut Variant| {}))
}
