//! Check, and the ways in which a game ends.

use mab_model::{Fault, Side};

use super::draft::Draft;
use super::pieces::Role;
use super::region;

/// What speaks of the king, and of no other royal piece.
const ABOUT_KINGS: [(&str, bool); 3] =
    [("checking", false), ("checkCounting", true), ("flyingGeneral", true)];

impl Draft<'_> {
    /// Adds the conditions, and returns the table.
    pub fn ending(&mut self) -> Result<Vec<String>, Fault> {
        self.kings()?;
        self.blast()?;
        self.extinction()?;
        self.flags()?;
        self.rows()?;
        let sheet = self.sheet;
        if sheet.flag("mustCapture") {
            self.conditions.extend(Side::BOTH.map(|side| format!("{side}MustCapture")));
        }
        let limit = |key, least| match sheet.number(key) {
            0 => "false".into(),
            number => number.max(least).to_string(),
        };
        let results = [
            ("mate", "checkmateValue"),
            ("stalemate", "stalemateValue"),
            ("repetition-result", "nFoldValue"),
        ];
        let mut lines = results.map(|(name, key)| format!("{name} = {}", sheet.value(key))).to_vec();
        lines.push(format!("repetition = {}", limit("nFoldRule", 2)));
        lines.push(format!("move-rule = {}", limit("nMoveRule", 1)));
        let mut progress = Vec::new();
        for &role in sheet.men.keys() {
            progress.extend(self.is_listed("nMoveRuleTypes", role)?.then_some(role));
        }
        if progress != self.pawns || progress.iter().any(|&role| role != Role::PAWN) {
            lines.push(format!("move-rule-pieces = {:?}", self.letters(&progress)));
        }
        lines.extend(sheet.flag("stalematePieceCount").then(|| "stalemate-counts-units = true".into()));
        let is_kingless = |side| self.royals.iter().all(|&role| self.array.count(side, role) == 0);
        if !self.royals.is_empty() && Side::BOTH.into_iter().any(is_kingless) {
            lines.push("kingless-loses = false".into());
        }
        match sheet.value("materialCounting").text {
            "none" => {}
            "whitedrawodds" => lines.push("draw-odds = \"white\"".into()),
            "blackdrawodds" => lines.push("draw-odds = \"black\"".into()),
            _ => return Err(sheet.lacks("materialCounting", "results by a count of material")),
        }
        Ok(lines)
    }

    fn kings(&mut self) -> Result<(), Fault> {
        let sheet = self.sheet;
        if Side::BOTH.iter().any(|&side| self.array.count(side, Role::KING) > 1) {
            return Err((sheet.value("startFen").invalid("startFen gives a side several kings"))
                .help("make them commoners, as in commoner = k"));
        }
        let [white, black] = self.array.checks;
        let conditions = ["NoChecks".into(), format!("CheckCount {white} {black}"), "KingsNeverFace".into()];
        for ((key, when), condition) in ABOUT_KINGS.into_iter().zip(conditions) {
            if sheet.flag(key) == when && sheet.men.contains_key(&Role::KING) {
                if sheet.flag("extinctionPseudoRoyal") {
                    return Err(sheet.lacks(key, "this rule beside extinctionPseudoRoyal"));
                }
                self.conditions.push(condition);
            }
        }
        Ok(())
    }

    fn blast(&mut self) -> Result<(), Fault> {
        let sheet = self.sheet;
        if !sheet.flag("blastOnCapture") {
            return Ok(());
        }
        if sheet.men.contains_key(&Role::KING) {
            return Err((sheet.lacks("blastOnCapture", "explosions beside a king, as Fairy-Stockfish does"))
                .help("inherit from atomic or nocheckatomic"));
        }
        let spared =
            if sheet.men.contains_key(&Role::PAWN) { self.symbols(&[Role::PAWN]) } else { " Total".into() };
        self.conditions.push(format!("AtomicCaptures{spared}"));
        Ok(())
    }

    fn extinction(&mut self) -> Result<(), Fault> {
        const TYPES: &str = "extinctionPieceTypes";
        let sheet = self.sheet;
        let (roles, is_of_all) =
            (sheet.listed(TYPES, Side::White), sheet.lists(TYPES, Side::White, Role::ANY));
        let (result, is_royal) = (sheet.value("extinctionValue").text, sheet.flag("extinctionPseudoRoyal"));
        let [remnant, against] =
            ["extinctionPieceCount", "extinctionOpponentPieceCount"].map(|key| sheet.number(key));
        let ends_game = result != "none" && (!is_royal || sheet.flag("blastOnCapture"));
        if ends_game
            && Role::all().any(|role| sheet.lists(TYPES, Side::White, role) && !roles.contains(&role))
        {
            return Err((sheet.lacks(TYPES, "extinction of a piece that is no longer in the game"))
                .help("set extinctionPieceTypes again"));
        }
        if roles.is_empty() && !is_of_all {
            return Ok(());
        }
        if is_royal && (is_of_all || roles.iter().any(|role| self.pawns.contains(role))) {
            return Err(sheet.lacks(TYPES, "pseudo-royal pawns, or a pseudo-royal last unit"));
        }
        if is_royal && sheet.flag("blastOnCapture") {
            let is_sole = |role| {
                (Side::BOTH.into_iter()).all(|side| {
                    self.array.count(side, role) == 1 && !sheet.lists("promotionPieceTypes", side, role)
                })
            };
            let is_plain = (result, remnant, against) == ("loss", 0, 0)
                && !["extinctionClaim", "flagMove", "flagPieceSafe"].into_iter().any(|key| sheet.flag(key));
            if !is_plain || !matches!(roles[..], [role] if is_sole(role)) {
                return Err(
                    sheet.lacks("extinctionPseudoRoyal", "explosions with other kings than those of atomic")
                );
            }
            self.royals = roles;
        } else if is_royal {
            self.conditions.push(format!(
                "LastAreRoyal{} UpTo {}",
                self.symbols(&roles),
                (remnant + 1).min(999)
            ));
        } else if ends_game {
            let mut text = format!("Wipeout{}", self.symbols(&roles));
            text.extend((is_of_all && !roles.is_empty()).then_some(" AllUnits"));
            text.extend((remnant > 0).then(|| format!(" Remnant {remnant}")));
            text.extend((against > 0).then(|| format!(" Against {against}")));
            text.extend(sheet.flag("extinctionClaim").then_some(" Claim"));
            text.extend(
                [("win", " Wins"), ("draw", " Draws")].iter().filter(|it| it.0 == result).map(|it| it.1),
            );
            self.conditions.push(text);
        }
        Ok(())
    }

    fn flags(&mut self) -> Result<(), Fault> {
        let (sheet, board) = (self.sheet, &self.array.board);
        let (mut flags, mut terms, needed) = (String::new(), String::new(), sheet.number("flagPieceCount"));
        let is_blocked = needed > 1 && sheet.flag("flagPieceBlockedWin");
        for side in Side::BOTH {
            let (region, bearers) = (sheet.region("flagRegion", side), sheet.listed("flagPiece", side));
            let squares = region.on(board);
            if !squares.is_empty() && (!bearers.is_empty() || sheet.lists("flagPiece", side, Role::ANY)) {
                flags += &format!(" {side}Flags {}", region::list(board, &squares));
            }
            terms.extend((!bearers.is_empty()).then(|| format!(" {side}Bearers{}", self.symbols(&bearers))));
            // Fairy-Stockfish waits for the squares off the board to fill too.
            if is_blocked && region.exceeds(board) {
                return Err((sheet
                    .lacks("flagPieceBlockedWin", "blocked flags that reach beyond the board"))
                .help("list the flags square by square"));
            }
        }
        terms.extend((needed > 1).then(|| format!(" Needed {needed}")));
        terms.extend(is_blocked.then_some(" Blocked"));
        terms.extend(sheet.flag("flagPieceSafe").then_some(" Unattacked"));
        terms.extend(sheet.flag("flagMove").then_some(" Reply"));
        self.conditions.extend((!flags.is_empty()).then(|| format!("CaptureTheFlag{flags}{terms}")));
        Ok(())
    }

    fn rows(&mut self) -> Result<(), Fault> {
        let sheet = self.sheet;
        let mut text = match (sheet.number("connectN"), sheet.number("collinearN")) {
            (0, 0) => return Ok(()),
            (length, 0) => format!("InARow {length}"),
            (0, length) if self.array.board.holes().is_empty() => format!("InARow {length} Gaps"),
            _ => return Err(sheet.lacks("collinearN", "this rule beside connectN or walls")),
        };
        if !sheet.value("connectPieceTypes").text.is_empty() {
            let roles = sheet.listed("connectPieceTypes", Side::White);
            if roles.is_empty() {
                return Ok(());
            }
            text += &format!(" MadeOf{}", self.symbols(&roles));
        }
        let lines = [
            ("connectHorizontal", " NoRanks"),
            ("connectVertical", " NoFiles"),
            ("connectDiagonal", " NoDiagonals"),
        ];
        text.extend(lines.into_iter().filter(|line| !sheet.flag(line.0)).map(|line| line.1));
        let result = sheet.value("connectValue").text;
        text.extend(
            [("loss", " Loses"), ("draw", " Draws")].iter().filter(|it| it.0 == result).map(|it| it.1),
        );
        self.conditions.push(text);
        Ok(())
    }
}
