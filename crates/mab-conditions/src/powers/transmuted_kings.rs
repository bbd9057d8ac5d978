//! Kings who take other walks while they are attacked.

use crate::prelude::*;

const BOTH: &[Side] = &Side::BOTH;
const WHITE: &[Side] = &[Side::White];
const BLACK: &[Side] = &[Side::Black];

pub const TRANSMUTED: Definition = Definition::new(
    Keyword::new(
        "TransmutedKings",
        "A king who is attacked moves, captures and checks only as his attackers do.",
    ),
    |_| Box::new(Kings::transmuted(BOTH)),
)
.example("pieces white Ke3 Rf7 Pc6 black Ka8 stipulation h#1 condition TransmutedKings");

pub const WHITE_TRANSMUTED: Definition = Definition::new(
    Keyword::new("WhiteTransmutedKing", "As TransmutedKings, for the white king only."),
    |_| Box::new(Kings::transmuted(WHITE)),
)
.example("pieces white Ka1 black Kh6 Ra8 stipulation x1 condition WhiteTransmutedKing");

pub const BLACK_TRANSMUTED: Definition = Definition::new(
    Keyword::new("BlackTransmutedKing", "As TransmutedKings, for the black king only."),
    |_| Box::new(Kings::transmuted(BLACK)),
)
.example("pieces white Ke4 Sd2 Bf1 black Kh1 stipulation h#1 condition BlackTransmutedKing");

pub const REFLECTIVE: Definition = Definition::new(
    Keyword::new(
        "ReflectiveKings",
        "A king who is attacked may also move, capture and check as his attackers do.",
    ),
    |_| Kings::reflective(BOTH),
)
.example("pieces white Kb1 black Kh6 Sc3 stipulation x1 condition ReflectiveKings");

pub const WHITE_REFLECTIVE: Definition = Definition::new(
    Keyword::new("WhiteReflectiveKing", "As ReflectiveKings, for the white king only."),
    |_| Kings::reflective(WHITE),
)
.example("pieces white Ka1 black Kh6 Ra8 stipulation x1 condition WhiteReflectiveKing");

pub const BLACK_REFLECTIVE: Definition = Definition::new(
    Keyword::new("BlackReflectiveKing", "As ReflectiveKings, for the black king only."),
    |_| Kings::reflective(BLACK),
)
.example("pieces white Kh3 Ra1 black Ka8 stipulation x1 option HalfDuplex condition BlackReflectiveKing");

const TRANSMUTING: Keyword = Keyword::new("Transmuting", "While attacked, he loses his own walk.");
const VAULTER: &str = "equihopper";

const fn vaulting(name: &'static str, definition: &'static str) -> ConditionEntry {
    ConditionEntry {
        modifiers: &[TRANSMUTING],
        arguments: Arguments::Pieces,
        pieces: &[("", VAULTER)],
        ..ConditionEntry::new(Keyword::new(name, definition))
    }
}

pub const VAULTING: Definition = Definition::of(
    vaulting(
        "VaultingKings",
        "A king who is attacked may also move, capture and check as the pieces that are named, or else as an equihopper.",
    ),
    |terms| Kings::vaulting(BOTH, terms),
)
.example("pieces white Ka1 black Kh6 Ra8 Pb3 stipulation x1 condition VaultingKings S");

pub const WHITE_VAULTING: Definition =
    Definition::of(vaulting("WhiteVaultingKing", "As VaultingKings, for the white king only."), |terms| {
        Kings::vaulting(WHITE, terms)
    })
    .example("pieces white Ka1 black Kh6 Ra8 Pb3 stipulation x1 condition WhiteVaultingKing S");

pub const BLACK_VAULTING: Definition =
    Definition::of(vaulting("BlackVaultingKing", "As VaultingKings, for the black king only."), |terms| {
        Kings::vaulting(BLACK, terms)
    })
    .example(
        "pieces white Kh3 Ra1 Pb6 black Ka8 stipulation x1 option HalfDuplex condition BlackVaultingKing S",
    );

#[derive(Clone)]
pub struct Kings {
    sides: &'static [Side],
    keep_own_walk: bool,
    /// The walks that an attack gives, unless they are the attackers'.
    vaults: Option<Vec<Kind>>,
}

impl Kings {
    pub fn transmuted(sides: &'static [Side]) -> Self {
        Self { sides, keep_own_walk: false, vaults: None }
    }

    fn reflective(sides: &'static [Side]) -> Box<dyn Condition> {
        Box::new(Self { sides, keep_own_walk: true, vaults: None })
    }

    fn vaulting(sides: &'static [Side], terms: &Terms) -> Box<dyn Condition> {
        Box::new(Self { sides, keep_own_walk: !terms.has(TRANSMUTING), vaults: Some(terms.kinds.clone()) })
    }
}

impl Condition for Kings {
    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        self.vaults.is_none().then_some(Upshot::RoyalsBorrow)
    }
}

impl<I: Instance> Install<I> for Kings {
    fn install(&self, hooks: &mut Hooks<I>) {
        let mut kings = self.clone();
        if let Some(vaults) = kings.vaults.as_mut().filter(|it| it.is_empty()) {
            vaults.extend(kind_named(&hooks.variant, VAULTER));
        }
        hooks.powers.push(Box::new(kings));
    }
}

/// The walks by which the king of `side` on `king` is attacked. The other king counts with his own.
pub fn attacking_walks<I: Instance>(sight: Sight<I>, side: Side, king: Square) -> Vec<Kind> {
    let (mut walks, royals) = (Vec::new(), sight.position.royals());
    let mut note = |attack: &Gait<I::Set>| {
        if !walks.contains(&attack.kind) && sight.stands_trial(attack, king) {
            walks.push(attack.kind);
        }
        false
    };
    sight.any_observes(!side, !royals, king, Level::Threat, &mut note);
    sight.unlent().any_observes(!side, royals, king, Level::Threat, &mut note);
    walks
}

impl<I: Instance> Power<I> for Kings {
    /// He paralyses and supports as a king all the same.
    fn level(&self) -> Level {
        Level::Threat
    }

    fn suspects(&self, sight: Sight<I>, side: Side, target: Square) -> I::Set {
        sight.rules.army().aimed_at(sight.position, side, target) | sight.position.royals()
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, _: I::Set, gaits: &mut Gaits<I::Set>) {
        let is_bound = sight.position.royals().contains(gait.from) && self.sides.contains(&gait.side);
        let attacks = if is_bound { attacking_walks(sight, gait.side, gait.from) } else { Vec::new() };
        if attacks.is_empty() || self.keep_own_walk {
            gaits.push(gait);
        }
        if !attacks.is_empty() {
            gaits.extend(self.vaults.as_ref().unwrap_or(&attacks).iter().map(|&kind| Gait { kind, ..gait }));
        }
    }
}
