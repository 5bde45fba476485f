//! Counts through all the ways in which a series of choices can go.

/// Each choice is a digit. Which choices follow may depend on the digits before.
pub(crate) struct Odometer {
    /// How many values a choice may take, from the plainest on.
    breadth: u64,
    /// Each digit, and how many values it has.
    digits: Vec<(u64, u64)>,
    next: usize,
    /// Whether no choice has been cut short so far.
    pub is_complete: bool,
}

impl Odometer {
    pub fn new(breadth: u64) -> Self {
        Self { breadth, digits: Vec::new(), next: 0, is_complete: true }
    }

    /// One of the numbers nearest to 0.
    pub fn number(&mut self, low: i64, high: i64) -> i64 {
        let count = high.abs_diff(low).saturating_add(1);
        self.is_complete &= count <= self.breadth;
        if self.next == self.digits.len() {
            self.digits.push((0, count.min(self.breadth)));
        }
        let (digit, _) = self.digits[self.next];
        self.next += 1;
        let last = count.min(self.breadth) as i64 - 1;
        (-last / 2).clamp(low, high - last) + digit as i64
    }

    /// Goes on to the next way. False after the last.
    pub fn advance(&mut self) -> bool {
        self.next = 0;
        while let Some((digit, count)) = self.digits.pop() {
            if digit + 1 < count {
                self.digits.push((digit + 1, count));
                return true;
            }
        }
        false
    }
}
