//! The keys of a section, other than those of the pieces.

/// What a key's value is.
#[derive(Clone, Copy)]
pub(super) enum Sort {
    Flag,
    Number,
    File,
    Rank,
    OneOf(&'static [&'static str]),
    Squares,
    /// Letters of pieces, or `-`.
    Pieces,
    /// The same, and `*` stands for any piece.
    PiecesOrAll,
    /// One letter, or `*`.
    Piece,
    Text,
}

/// Whether `White` or `Black` may follow a key's name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Suffix {
    Never,
    May,
    Must,
}

use Sort::{File, Flag, Number, OneOf, Piece, Pieces, PiecesOrAll, Rank, Squares, Text};
use Suffix::{May, Must, Never};

const RESULT: Sort = OneOf(&["win", "loss", "draw"]);

/// The keys that Mab follows.
pub(super) const KEYS: &[(&str, Sort, Suffix)] = &[
    ("maxFile", File, Never),
    ("maxRank", Rank, Never),
    ("startFen", Text, Never),
    ("promotionRegion", Squares, Must),
    ("promotionPawnTypes", Pieces, May),
    ("promotionPieceTypes", Pieces, May),
    ("mandatoryPawnPromotion", Flag, Never),
    ("immobilityIllegal", Flag, Never),
    ("doubleStep", Flag, Never),
    ("doubleStepRegion", Squares, Must),
    ("enPassantRegion", Squares, May),
    ("enPassantTypes", Pieces, May),
    ("castling", Flag, Never),
    ("chess960", Flag, Never),
    ("castlingRank", Rank, Never),
    ("castlingKingFile", File, Never),
    ("castlingKingsideFile", File, Never),
    ("castlingQueensideFile", File, Never),
    ("castlingRookKingsideFile", File, Never),
    ("castlingRookQueensideFile", File, Never),
    ("castlingKingPiece", Piece, May),
    ("castlingRookPieces", Pieces, May),
    ("oppositeCastling", Flag, Never),
    ("checking", Flag, Never),
    ("mustCapture", Flag, Never),
    ("flyingGeneral", Flag, Never),
    ("blastOnCapture", Flag, Never),
    ("checkmateValue", RESULT, Never),
    ("stalemateValue", RESULT, Never),
    ("stalematePieceCount", Flag, Never),
    ("nMoveRule", Number, Never),
    ("nMoveRuleTypes", Pieces, May),
    ("nFoldRule", Number, Never),
    ("nFoldValue", RESULT, Never),
    ("materialCounting", OneOf(&["none", "whitedrawodds", "blackdrawodds", "unweighted", "janggi"]), Never),
    ("extinctionValue", OneOf(&["none", "win", "loss", "draw"]), Never),
    ("extinctionPieceTypes", PiecesOrAll, Never),
    ("extinctionPieceCount", Number, Never),
    ("extinctionOpponentPieceCount", Number, Never),
    ("extinctionClaim", Flag, Never),
    ("extinctionPseudoRoyal", Flag, Never),
    ("flagPiece", Piece, May),
    ("flagRegion", Squares, May),
    ("flagPieceCount", Number, Never),
    ("flagPieceBlockedWin", Flag, Never),
    ("flagPieceSafe", Flag, Never),
    ("flagMove", Flag, Never),
    ("checkCounting", Flag, Never),
    ("connectN", Number, Never),
    ("collinearN", Number, Never),
    ("connectPieceTypes", Pieces, Never),
    ("connectHorizontal", Flag, Never),
    ("connectVertical", Flag, Never),
    ("connectDiagonal", Flag, Never),
    ("connectValue", RESULT, Never),
];

/// The defaults that are neither `false`, 0 nor empty. They speak of the pieces of chess.
pub(super) const DEFAULTS: &str = "[defaults]
    pawn = p \n knight = n \n bishop = b \n rook = r \n queen = q \n king = k
    maxFile = h \n maxRank = 8
    startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
    pawnTypes = p \n mandatoryPawnPromotion = true
    promotionRegionWhite = *8 \n promotionRegionBlack = *1
    doubleStep = true \n doubleStepRegionWhite = *2 \n doubleStepRegionBlack = *7
    enPassantRegion = *1 *2 *3 *4 *5 *6 *7 *8 *9 *10
    castling = true \n castlingKingPiece = k \n castlingRookPieces = r
    castlingKingFile = e \n castlingKingsideFile = g \n castlingQueensideFile = c
    castlingRookKingsideFile = l
    checking = true \n checkmateValue = loss \n stalemateValue = draw
    nMoveRule = 50 \n nFoldRule = 3 \n nFoldValue = draw
    materialCounting = none \n extinctionValue = none
    flagPiece = * \n flagPieceCount = 1
    connectHorizontal = true \n connectVertical = true \n connectDiagonal = true \n connectValue = win";

/// Keys that stand for others, which may still overrule them.
pub(super) const SHORTHANDS: [(&str, &[&str]); 4] = [
    ("pawnTypes", &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"]),
    ("whiteFlag", &["flagRegionWhite"]),
    ("blackFlag", &["flagRegionBlack"]),
    ("castlingRookPiece", &["castlingRookPieces"]),
];

/// Keys that are no rules: they guide a GUI, or Fairy-Stockfish's own evaluation.
pub(super) const HINTS: [&str; 5] =
    ["variantTemplate", "pieceToCharTable", "pocketSize", "pieceValueMg", "pieceValueEg"];

/// The keys that Mab lacks, by topic. After `=` is the value that switches a key off, if it has one.
pub(super) const LACKING: [(&str, &str); 12] = [
    (
        "drops",
        "pieceDrops=false capturesToHand=false dropLoop=false dropChecks=true mustDrop=false mustDropType=* \
         firstRankPawnDrops=false promotionZonePawnDrops=false enclosingDrop=none enclosingDropStart=- \
         dropRegionWhite dropRegionBlack whiteDropRegion blackDropRegion dropOnTop=false \
         sittuyinRookDrop=false dropOppositeColoredBishop=false dropPromoted=false dropNoDoubled=- \
         dropNoDoubledCount=1 castlingDroppedPiece=false shogiPawnDropMateIllegal=false twoBoards=false \
         gating=false seirawanGating=false",
    ),
    (
        "promotion as in shogi",
        "promotedPieceType piecePromotionOnCapture=false mandatoryPiecePromotion=false pieceDemotion=false",
    ),
    (
        "walls that are put up in play",
        "wallingRule=none wallingRegion wallingRegionWhite wallingRegionBlack wallOrMove=false \
         petrifyOnCaptureTypes=- petrifyBlastPieces=false",
    ),
    (
        "passing",
        "pass=false passWhite=false passBlack=false passOnStalemate=false passOnStalemateWhite=false \
         passOnStalemateBlack=false",
    ),
    (
        "the rules on perpetual check and repetition",
        "perpetualCheckIllegal=false moveRepetitionIllegal=false chasingRule=none nFoldValueAbsolute=false",
    ),
    ("counting rules", "countingRule=none adjudicateFullBoard=false"),
    ("immune pieces", "blastImmuneTypes=- mutuallyImmuneTypes=-"),
    ("enclosing", "flipEnclosedPieces=none"),
    ("triple steps", "tripleStepRegionWhite=- tripleStepRegionBlack=-"),
    (
        "these ways to win",
        "castlingWins=- connectNxN=0 connectRegion1White=- connectRegion2White=- connectRegion1Black=- \
         connectRegion2Black=- dupleCheck=false",
    ),
    (
        "these regional rules",
        "sittuyinPromotion=false cambodianMoves=false makpongRule=false shatarMateRule=false \
         bikjangRule=false diagonalLines=- soldierPromotionRank=1",
    ),
    ("this old form of doubleStepRegionWhite and doubleStepRegionBlack", "doubleStepRankMin"),
];
