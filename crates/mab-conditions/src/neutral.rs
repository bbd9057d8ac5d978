//! Neutral units. The generator knows them itself; this names them for conditions that they clash with.

use crate::prelude::*;

pub const DEFINITION: Definition = Definition::implied(
    "neutral units",
    |_, attributes| attributes.intersects(Attributes::NEUTRAL | Attributes::HALF_NEUTRAL),
    |_| Box::new(Edit(|_: &mut Variant| {})),
);
