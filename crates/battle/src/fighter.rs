//! What a warrior did and suffered in a round.

/// One warrior's part in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fighter {
    pub(crate) letter: u8,
    pub(crate) place: usize,
    pub(crate) before: u16,
    pub(crate) health: u16,
    pub(crate) target: Option<usize>,
    pub(crate) target_armor: u16,
    pub(crate) strength: u16,
    pub(crate) bonus: i64,
    pub(crate) shield: i64,
}

impl Fighter {
    /// His unit's letter.
    pub fn unit(&self) -> char {
        self.letter.into()
    }

    /// His health after the blows; 0 if he is dead.
    pub fn health(&self) -> u32 {
        self.health.into()
    }

    /// His place on the field. The longer wall starts at 0.
    pub fn place(&self) -> usize {
        self.place
    }

    /// Whom he struck, as an index into the other wall.
    pub fn target(&self) -> Option<usize> {
        self.target
    }

    /// The damage that he dealt, auras included, after the target's armor and before its shield. It is 0
    /// without a target.
    pub fn damage(&self) -> u64 {
        self.blow() - self.blocked()
    }

    /// What the target's armor took off his blow.
    pub fn blocked(&self) -> u64 {
        self.blow().min(self.target_armor.into())
    }

    /// His blow before any armor.
    pub(crate) fn blow(&self) -> u64 {
        self.target.map_or(0, |_| u64::from(self.strength).saturating_add_signed(self.bonus))
    }

    /// What auras add to his blow: negative if they weaken it.
    pub fn bonus(&self) -> i64 {
        self.bonus
    }

    /// What auras take off the total of the blows at him: negative if they add to it.
    pub fn shield(&self) -> i64 {
        self.shield
    }

    /// The health that he lost in this round.
    pub fn lost(&self) -> u32 {
        (self.before - self.health).into()
    }

    /// Whether he fell in an earlier round, and only his gap is left.
    pub fn is_gap(&self) -> bool {
        self.before == 0
    }
}
