//! The one variant that needs no file.

use mab_board::Walk;

use crate::{
    CastlingRule, Ending, Geometry, Kind, PawnRule, Piece, Setup, Side, Square, Unit, Variant, Wing,
};

impl Variant {
    /// Orthodox chess, with midline pawns.
    pub fn chess() -> Self {
        let piece = |letter, name: &str, betza: &str, walk| Piece {
            letter,
            name: name.into(),
            betza: betza.into(),
            walk,
            royal: letter == 'K',
            pawn: letter == 'P',
        };
        let [pawn, knight, bishop, rook, queen, king] = [0, 1, 2, 3, 4, 5].map(Kind);
        let mut start = Setup::default();
        for (side, baseline, pawn_rank) in [(Side::White, 0, 8), (Side::Black, 56, 48)] {
            for (file, kind) in
                [rook, knight, bishop, queen, king, bishop, knight, rook].into_iter().enumerate()
            {
                start.units.insert(Square::new(baseline + file), Unit::new(side, kind));
                start.units.insert(Square::new(pawn_rank + file), Unit::new(side, pawn));
            }
            start.unmoved.extend([0, 4, 7].map(|file| Square::new(baseline + file)));
        }
        Self {
            name: "chess".into(),
            description: "Orthodox chess, with the midline pawn rule on boards of other sizes.".into(),
            geometry: Geometry::default(),
            resizable: true,
            pieces: vec![
                piece('P', "pawn", "mfWcfF", Walk::pawn()),
                piece('N', "knight", "N", Walk::leaper(&[(1, 2)])),
                piece('B', "bishop", "B", Walk::rider(&[(1, 1)])),
                piece('R', "rook", "R", Walk::rider(&[(0, 1)])),
                piece('Q', "queen", "Q", Walk::rider(&[(0, 1), (1, 1)])),
                piece('K', "king", "K", Walk::leaper(&[(0, 1), (1, 1)])),
            ],
            stand_ins: Vec::new(),
            pawns: PawnRule { promotions: vec![queen, rook, bishop, knight], ..PawnRule::default() },
            castling: Some(CastlingRule {
                king,
                partner: rook,
                level: 0,
                rank: 0,
                king_from: 4,
                short: Wing { partner_from: 7, king_to: 6, partner_to: 5 },
                long: Wing { partner_from: 0, king_to: 2, partner_to: 3 },
                shuffled: false,
                across_edge: false,
                king_renews: true,
            }),
            conditions: Vec::new(),
            ending: Ending::default(),
            start,
            has_game_array: true,
        }
    }
}
