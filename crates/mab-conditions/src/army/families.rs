//! Fairy pieces that take the places of the orthodox ones.

use crate::prelude::*;

/// A piece of the catalogue for each of these, in this order.
const ROLES: [&str; 6] = ["knight", "bishop", "rook", "queen", "king", "pawn"];

type Family = &'static [(&'static str, &'static str)];

const CHINESE: Family = &[("", "mao"), ("", "vao"), ("", "pao"), ("", "leo")];
const ARGENTINIAN: Family = &[("", "saltador"), ("", "loco"), ("", "faro"), ("", "senora")];
const NIGHTRIDER: Family = &[("", "nightrider")];
const MARINE: Family = ULTRAMARINE.split_at(4).0;
const ULTRAMARINE: Family = &[
    ("", "marine knight"),
    ("", "nereide"),
    ("", "triton"),
    ("", "sirene"),
    ("", "poseidon"),
    ("", "marine pawn"),
];

const fn entry(name: &'static str, pieces: Family, definition: &'static str) -> ConditionEntry {
    ConditionEntry { pieces, ..ConditionEntry::new(Keyword::new(name, definition)) }
}

pub const CHINESE_CHESS: Definition =
    Definition::of(entry("ChineseChess", CHINESE, "Pawns may also promote to leo, pao, vao or mao."), |_| {
        Box::new(Edit(|variant: &mut Variant| {
            for kind in CHINESE.iter().filter_map(|(_, name)| kind_named(variant, name)).collect::<Vec<_>>() {
                variant.pawns.all_promotions().filter(|it| !it.contains(&kind)).for_each(|it| it.push(kind));
            }
        }))
    })
    .example("pieces white Ke1 Pc7 Sb8 Bg3 Bh1 black Ka7 stipulation =1 condition ChineseChess");

pub const LEOFAMILY: Definition = Definition::of(
    entry(
        "Leofamily",
        CHINESE,
        "Leo, pao, vao and mao take the places of queen, rook, bishop and knight: in promotion, in castling, in the \
         game array and so in rebirth. A pawn may still promote to an orthodox officer that the diagram has.",
    ),
    |_| replacing(CHINESE),
)
.example("pieces white Kh1 Pc7 black Ka7 stipulation +1 condition Leofamily");

pub const MARINE_CHESS: Definition = Definition::of(
    entry("MarineChess", MARINE, "As Leofamily, with sirene, triton, nereide and marine knight."),
    |_| replacing(MARINE),
)
.example("pieces white Kh1 Pc7 black Ke7 stipulation +1 condition MarineChess");

pub const ULTRAMARINE_CHESS: Definition = Definition::of(
    entry(
        "UltramarineChess",
        ULTRAMARINE,
        "As MarineChess, and poseidon and the marine pawn take the places of king and pawn.",
    ),
    |_| replacing(ULTRAMARINE),
)
.example("pieces white Kh1 Pc7 black Kb6 stipulation +1 condition UltramarineChess");

pub const CAVALIER_MAJEUR: Definition = Definition::of(
    entry(
        "CavalierMajeur",
        NIGHTRIDER,
        "The nightrider takes the knight's place, as the mao does in Leofamily.",
    ),
    |_| replacing(NIGHTRIDER),
)
.example("pieces white Kh1 Pc7 black Ke4 stipulation +1 condition CavalierMajeur");

pub const ARGENTINIAN_CHESS: Definition = Definition::of(
    entry("ArgentinianChess", ARGENTINIAN, "As Leofamily, with senora, faro, loco and saltador."),
    |_| replacing(ARGENTINIAN),
)
.example("pieces white Kh1 Pc7 black Ka7 stipulation +1 condition ArgentinianChess");

fn replacing(family: Family) -> Box<dyn Condition> {
    Box::new(Edit(move |variant: &mut Variant| {
        for (role, (_, name)) in ROLES.iter().zip(family) {
            if let Some((role, kind)) = kind_named(variant, role).zip(kind_named(variant, name)) {
                variant.replace(role, kind);
            }
        }
    }))
}
