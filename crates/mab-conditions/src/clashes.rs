//! The conditions that cannot be combined.

use crate::definition::Definition;
use crate::*;

/// No condition of the first group has a meaning with another one of the second, and this is why.
#[rustfmt::skip]
pub const CLASHES: &[(&[Definition], &[Definition], &str)] = &[
    (circe::GHOSTS, &[circe::CIRCE, circe::ghost::HAUNTED], "each brings the victim back in its own way"),
    (circe::GHOSTS, &[circe::underworld::DEFINITION], "each has its own order for the units beneath a square"),
    (&[circe::ANTI_CIRCE], &[circe::kamikaze::VANISHING], "each says what becomes of the capturer"),
    (&[circe::mars::PHANTOM, circe::mars::PLUS], circe::SETTING_OUT, "each says where a move begins"),
    (&[circe::mars::ANTI_MARS, circe::mars::PHANTOM, circe::mars::PLUS],
        &[powers::orphan::DEFINITION], WHERE_LENT,
    ),
    (&[circe::mars::ANTI_MARS, circe::mars::PHANTOM, circe::mars::PLUS, circe::danger::DEFINITION],
        &[limits::imitator::DEFINITION], "nothing says whether an imitator copies a rebirth",
    ),
    (&[circe::mars::ANTI_MARS, circe::mars::PHANTOM, circe::mars::PLUS], &[powers::make_and_take::DEFINITION],
        "nothing says whether the rebirth or the make comes first",
    ),
    (&[changers::pandemic::DEFINITION], &[attributes::NEUTRAL],
        "a neutral unit would have to keep its distance from itself",
    ),
    (&[moves::swapping_kings::DEFINITION], &[kings::siamese_kings::DEFINITION], SEVERAL_KINGS),
    (&[moves::swapping_kings::DEFINITION], &[kings::rex_multiplex::DEFINITION], SEVERAL_KINGS),
    (&[moves::swapping_kings::WHITE], &[kings::siamese_kings::DEFINITION], SEVERAL_KINGS),
    (&[moves::swapping_kings::WHITE], &[kings::rex_multiplex::DEFINITION], SEVERAL_KINGS),
    (&[moves::swapping_kings::BLACK], &[kings::siamese_kings::DEFINITION], SEVERAL_KINGS),
    (&[moves::swapping_kings::BLACK], &[kings::rex_multiplex::DEFINITION], SEVERAL_KINGS),
    (&[moves::swapping_kings::DEFINITION], &[moves::swapping_kings::WHITE], SWAP_TWICE),
    (&[moves::swapping_kings::DEFINITION], &[moves::swapping_kings::BLACK], SWAP_TWICE),
    (&[kings::royal_dynasty::DEFINITION], &[attributes::ROYAL], "each says who is royal"),
    (&[kings::royal_dynasty::DEFINITION],
        &[changers::kobul::DEFINITION, changers::snek::DEFINITION, changers::protean::PROTEAN, changers::protean::FRANKFURT],
        "nothing says whether a king who has changed his walk is still of the dynasty",
    ),
    (&[kings::royal_dynasty::DEFINITION], &[changers::lost_pieces::DEFINITION], "each says who is royal"),
    (&[changers::snek::DEFINITION], &[changers::snek::CIRCLE], "each says which unit changes"),
    (&[changers::chameleon::CHESS], &[changers::chameleon::DEFINITION],
        "nothing says whether a chameleon changes once or twice",
    ),
    (&[changers::anda::DEFINITION], &[changers::anda::INVERSE], "a unit under both would change with every move"),
    (&[changers::kobul::DEFINITION], &[changers::volage::DEFINITION, changers::half_neutral::DEFINITION],
        "a king would take an attribute that makes him change sides",
    ),
    (&[circe::MARS_CIRCE], &[powers::orphan::DEFINITION],
        "nothing says on which square an orphan is lent its walk",
    ),
    (&[circe::MARS_CIRCE], &[limits::imitator::DEFINITION], WHICH_WAY),
    (&[powers::make_and_take::DEFINITION], &[limits::imitator::DEFINITION], WHICH_WAY),
    (&[moves::take_and_make::DEFINITION], &[limits::imitator::DEFINITION], WHICH_WAY),
    (&[circe::MARS_CIRCE, powers::make_and_take::DEFINITION], LENT_BY_PLACE, WHERE_LENT),
    (&[circe::mars::ANTI_MARS, circe::mars::PHANTOM, circe::mars::PLUS], LENT_BY_PLACE, WHERE_LENT),
    (LENT_BY_PLACE, LENT_BY_PLACE, "each says whose walk a unit takes"),
    (WHITE_KINGS, WHITE_KINGS, "each says how the white king goes when he is attacked"),
    (BLACK_KINGS, BLACK_KINGS, "each says how the black king goes when he is attacked"),
    (&[limits::monochrome::DEFINITION], &[limits::monochrome::BICHROME], "no move can satisfy both"),
    (&[limits::grid::CONTACT_GRID], &[circe::CIRCE], "nothing says whether a unit that is reborn needs contact"),
    (&[moves::series_capture::DEFINITION], &[limits::imitator::DEFINITION], WHICH_WAY),
    (&[powers::make_and_take::DEFINITION], &[circe::MARS_CIRCE], "each says where a capture begins"),
    (circe::DELAYED, &[moves::series_capture::DEFINITION], "nothing says which move is the next"),
    (&[limits::bgl::DEFINITION], &[moves::series_capture::DEFINITION],
        "nothing says how long a series of captures is",
    ),
    (&[limits::koeko::KOEKO], &[limits::koeko::ANTI_KOEKO], "no move can satisfy both"),
    (&[powers::make_and_take::DEFINITION], &[powers::orphan::DEFINITION],
        "an orphan's walk would depend on itself",
    ),
    (&[kings::royal_dynasty::DEFINITION], &[attributes::NEUTRAL], "a neutral king would be of both dynasties"),
];

const LENT_BY_PLACE: &[Definition] = &[
    powers::annan::ANNAN,
    powers::annan::NANNA,
    powers::annan::FACE_TO_FACE,
    powers::annan::BACK_TO_BACK,
    powers::annan::CHEEK_TO_CHEEK,
    powers::annan::POINT_REFLECTION,
    powers::bolero::BOLERO,
    powers::bolero::INVERSE,
    powers::power_transfer::DEFINITION,
    powers::transmission_menace::DEFINITION,
];
const WHITE_KINGS: &[Definition] = &[
    powers::transmuted_kings::TRANSMUTED,
    powers::transmuted_kings::WHITE_TRANSMUTED,
    powers::transmuted_kings::REFLECTIVE,
    powers::transmuted_kings::WHITE_REFLECTIVE,
    powers::transmuted_kings::VAULTING,
    powers::transmuted_kings::WHITE_VAULTING,
    powers::super_transmuting_king::WHITE,
];
const BLACK_KINGS: &[Definition] = &[
    powers::transmuted_kings::TRANSMUTED,
    powers::transmuted_kings::BLACK_TRANSMUTED,
    powers::transmuted_kings::REFLECTIVE,
    powers::transmuted_kings::BLACK_REFLECTIVE,
    powers::transmuted_kings::VAULTING,
    powers::transmuted_kings::BLACK_VAULTING,
    powers::super_transmuting_king::BLACK,
];

const SEVERAL_KINGS: &str = "nothing says which of several kings change places";
const SWAP_TWICE: &str = "nothing says whether the kings change places once or twice";
const WHERE_LENT: &str = "nothing says on which square a unit is lent its walk";
const WHICH_WAY: &str = "nothing says which part of a capture an imitator copies";
