//! Character sets in which a character is one byte.

/// A character set of at most 256 characters, so that each counts as one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodePage {
    /// Dyalog APL's classic character set, `⎕AV`.
    Apl,
}

/// `⎕AV` beyond printable ASCII.
const APL: &str = concat!(
    "\0\x01\x02\x03\x04\x05\x06\x07\x08\t\n\x0c\r\x1b\x1e\x1f\x7f\u{a0}",
    "¡¢£¥§¨¯´¶·¿ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþɫ",
    "€←↑→↓∆∇∊∘∣∧∨∩∪≠≡≢≤≥⊂⊃⊖⊢⊣⊤⊥⋄⌈⌊⌶⌷⌹⌽⌿⍀⍉⍋⍎⍒⍕⍙⍝⍞⍟⍣⍨⍪⍫⍬⍱⍲⍳⍴⍵⍷⍺⎕─│┌┐└┘├┤┬┴┼○",
);

impl CodePage {
    pub(super) fn holds(self, character: char) -> bool {
        match self {
            Self::Apl => matches!(character, ' '..='~') || APL.contains(character),
        }
    }
}

#[test]
fn the_apl_page_has_one_character_for_each_byte() {
    assert_eq!(('\0'..='\u{ffff}').filter(|&character| CodePage::Apl.holds(character)).count(), 256);
}
