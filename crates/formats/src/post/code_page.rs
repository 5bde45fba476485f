//! Character sets in which a character is one byte.

use std::collections::HashSet;

use niblick_text::Error;

/// A character set of at most 256 characters, so that each counts as one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodePage {
    /// Dyalog APL's classic character set, `⎕AV`, and the newer glyphs `⊆⍸⌸⌺⍤⍥⍠⍛⍢√⊇…⌾⍮⍭⍧`.
    Apl,
    /// Vyxal 2's.
    Vyxal,
    /// Jelly's, in which a newline is another way to write `¶`, and `ụṿ` are older forms of two others.
    Jelly,
    /// 05AB1E's.
    Osabie,
    /// Any other: the code may hold any 256 different characters.
    Sbcs,
}

/// `⎕AV` beyond printable ASCII.
const APL: &str = concat!(
    "\0\x01\x02\x03\x04\x05\x06\x07\x08\t\n\x0c\r\x1b\x1e\x1f\x7f\u{a0}",
    "¡¢£¥§¨¯´¶·¿ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþɫ",
    "€←↑→↓∆∇∊∘∣∧∨∩∪≠≡≢≤≥⊂⊃⊖⊢⊣⊤⊥⋄⌈⌊⌶⌷⌹⌽⌿⍀⍉⍋⍎⍒⍕⍙⍝⍞⍟⍣⍨⍪⍫⍬⍱⍲⍳⍴⍵⍷⍺⎕─│┌┐└┘├┤┬┴┼○",
);

/// Glyphs that came after `⎕AV`. Dyalog answers are scored as if they took the places of unused characters.
const NEWER_APL: &str = "⊆⍸⌸⌺⍤⍥⍠⍛⍢√⊇…⌾⍮⍭⍧";

/// Vyxal's page beyond ASCII.
const VYXAL: &str = concat!(
    "¡¢£¤¥¦§¨«¬¯°±²µ¶¹»¼½¾×Þßæð÷øĊċĖėĠġİĿŀŻżƈƒƛǍǎǏǐǑǒǓǔȦȧȮȯɖɽɾʀʁΠβελτḂḃḊḋḞḟḢḣḭṀṁṄṅṖṗṘṙ",
    "ṠṡṪṫẆẇẊẋẎẏ‛„‟†‡•…‹›⁋⁰⁺⁼⁽₀₁₂₃₄₅₆₇₈₌₍€₴℅⅛←↑→↓↔↲↳↵⇧⇩∆∇∑√∞∧∨∩∪∴∵∷≈≠≤≥≬⊍⋎⋏⌈⌊⌐□⟇⟑⟨⟩꘍ꜝ",
);

/// Jelly's page beyond ASCII.
const JELLY: &str = concat!(
    "¡¢£¤¥¦§©«¬®°²³µ¶¹»½¿ÄÆÇÐÑ×ØÞßæçðñ÷øþĊċĖėĠġİıĿŀŒœŻżƁƇƈƊƑƒƓƘƙƝƤƥƬƭƲȤȥȦȧȮȯȷɓɗɠɦɱɲɼʂʋ",
    "ʠḂḃḄḅḊḋḌḍḞḟḢḣḤḥḲḳḶḷṀṁṂṃṄṅṆṇṖṗṘṙṚṛṠṡṢṣṪṫṬṭṾẆẇẈẉẊẋẎẏẒẓẠạẸẹỊịỌọỤỴỵ‘’“”⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾€Ɱụṿ",
);

/// 05AB1E's page beyond ASCII.
const OSABIE: &str = concat!(
    "¡¢£¤¥¦§¨©ª«¬®¯°±²³´µ¶·¸¹º»¼½¾¿ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñò",
    "óôõö÷øùúûüýþÿĀāĆćŒœŠšŸŽžƒƵƶǝʒˆ˜ΓΔΘΛΣΩαβγδεζηθιλвимнт–—‘’‚“”„†‡•…‰‹›₁₂₃₄₅₆€™∊∍∞≠",
);

impl CodePage {
    /// The page in which answers in a language are scored, from its name in a heading or a link, or from a
    /// file's extension.
    #[doc(hidden)]
    pub fn of_language(language: &str) -> Option<Self> {
        let language = language.to_lowercase();
        let mut words = language.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Some(match (words.next()?, words.next()) {
            ("apl", Some("dzaima" | "ngn" | "nars" | "nars2000")) => Self::Sbcs,
            _ if language.contains("dyalog") && language.contains("extended") => Self::Sbcs,
            ("vyxal", Some("3")) | ("05ab1e", Some("legacy")) => Self::Sbcs,
            ("apl" | "dyalog" | "aplf", _) => Self::Apl,
            ("vyxal" | "vy", _) => Self::Vyxal,
            ("jelly", _) => Self::Jelly,
            ("05ab1e" | "osabie" | "abe", _) => Self::Osabie,
            ("uiua" | "ua" | "bqn" | "husk" | "charcoal" | "nekomata" | "brachylog" | "japt", _) => {
                Self::Sbcs
            }
            _ => return None,
        })
    }

    /// How many bytes the code takes. The error is at the first character that the page has no room for.
    #[doc(hidden)]
    pub fn count(self, code: &str) -> Result<usize, Error> {
        let mut seen = HashSet::new();
        for (offset, character) in code.char_indices().filter(|&(_, character)| character != '\r') {
            let number = u32::from(character);
            if seen.insert(character) && !self.holds(character) {
                let message = format!("the code page does not hold `{character}` (U+{number:04X})");
                return Err(Error::at_offset(code, offset, message));
            }
            if seen.len() > 256 && self == Self::Sbcs {
                let message = format!("a code page holds 256 characters, and `{character}` is the 257th");
                return Err(Error::at_offset(code, offset, message));
            }
        }
        Ok(code.chars().count())
    }

    fn holds(self, character: char) -> bool {
        let beyond_ascii: &[&str] = match self {
            Self::Apl => &[APL, NEWER_APL],
            Self::Vyxal => &[VYXAL],
            Self::Jelly => &[JELLY],
            Self::Osabie => &[OSABIE],
            Self::Sbcs => return true,
        };
        matches!(character, ' '..='~' | '\n') || beyond_ascii.iter().any(|page| page.contains(character))
    }
}

#[cfg(test)]
mod tests {
    use super::CodePage::{self, *};

    #[test]
    fn each_page_has_one_character_for_each_byte() {
        let size = |page: CodePage| ('\0'..='\u{ffff}').filter(|&character| page.holds(character)).count();
        assert_eq!([Apl, Vyxal, Jelly, Osabie].map(size), [256 + 16, 256, 256 + 3, 256]);
    }

    #[test]
    fn a_character_that_does_not_fit_is_shown() {
        assert_eq!(Apl.count("⊆⍸⌸⌺⍤⍥⍠⍛"), Ok(8));
        let error = Jelly.count("Ḥ\n+⍳").unwrap_err();
        assert_eq!(error.to_string(), "line 2, column 2: the code page does not hold `⍳` (U+2373)");
        let different = |count| ('一'..).take(count).collect::<String>();
        assert_eq!(Sbcs.count(&different(256).repeat(2)), Ok(512));
        assert_eq!(Sbcs.count(&different(257)).unwrap_err().column(), 257);
    }

    #[test]
    fn a_language_implies_its_page() {
        let names = ["APL (Dyalog Unicode)", "dyalog_apl", "vy", "05AB1E", "Vyxal 3", "Jellyfish", ""];
        let pages = [Some(Apl), Some(Apl), Some(Vyxal), Some(Osabie), Some(Sbcs), None, None];
        assert_eq!(names.map(CodePage::of_language), pages);
    }
}
