bitflags::bitflags! {
    /// What a condition's hooks never do. A shortcut runs only if every condition gives the
    /// promises it needs, so a condition that promises nothing is slow but right.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Guarantees: u8 {
        /// Never makes a check where no unit's walk attacks the royal unit.
        const CHECK_NEEDS_ATTACK = 1;
        /// Never excuses an attack on a royal unit from being a check.
        const ATTACK_IS_CHECK = 1 << 1;
        /// Its effects never give the mover a new royal unit, nor a new attack on one. They never
        /// forbid a move or leave a choice.
        const EFFECTS_NEVER_EXPOSE = 1 << 2;
        /// Never bars a royal unit from a square.
        const ROYALS_NEVER_BARRED = 1 << 3;
        /// Never gives a side a castling right that it did not have.
        const RIGHTS_NEVER_RETURN = 1 << 4;
        /// Never lets a ban or a trigger depend on where the moving unit comes from.
        const BLIND_TO_ORIGIN = 1 << 5;
        /// After a move without effect, never keeps a royal unit from stepping to an empty square
        /// that no walk attacks.
        const QUIET_STEPS_ARE_FREE = 1 << 6;
    }
}

impl Guarantees {
    /// The promises of a condition that only vetoes moves or ends games.
    pub const OF_A_REFEREE: Self = Self::CHECK_NEEDS_ATTACK
        .union(Self::ATTACK_IS_CHECK)
        .union(Self::EFFECTS_NEVER_EXPOSE)
        .union(Self::ROYALS_NEVER_BARRED)
        .union(Self::RIGHTS_NEVER_RETURN)
        .union(Self::BLIND_TO_ORIGIN)
        .union(Self::QUIET_STEPS_ARE_FREE);

    /// The promises of a condition that only keeps units from some squares, and so from some checks.
    pub const OF_A_LIMIT: Self =
        Self::CHECK_NEEDS_ATTACK.union(Self::EFFECTS_NEVER_EXPOSE).union(Self::RIGHTS_NEVER_RETURN);

    /// Those, where it binds captures only.
    pub const OF_A_LIMIT_ON_CAPTURES: Self = Self::OF_A_LIMIT.union(Self::QUIET_STEPS_ARE_FREE);

    /// The promises of a condition under which check is what it always is.
    pub const USUAL_CHECKS: Self = Self::CHECK_NEEDS_ATTACK.union(Self::ATTACK_IS_CHECK);

    /// Those, and that it leaves the king's quiet steps alone.
    pub const USUAL_KINGS: Self = Self::USUAL_CHECKS.union(Self::QUIET_STEPS_ARE_FREE);
}
