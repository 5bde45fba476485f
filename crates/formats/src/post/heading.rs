//! The heading of a post, such as `Perl 5 -p, 12 bytes`.

/// What a heading says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    /// The language, as the heading spells it.
    pub language: String,
    /// The flags for its interpreter.
    pub flags: Vec<String>,
    /// The score that it claims.
    pub claim: Option<Claim>,
    /// The scores that it has struck out.
    pub earlier: Vec<usize>,
}

/// A claimed score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// So many bytes, in the language's code page if it has one.
    Bytes(usize),
    /// So many characters.
    Characters(usize),
}

impl Heading {
    /// Reads a heading's text, and what is struck out in it.
    pub(super) fn parse(text: &str, struck: &str) -> Self {
        let text = text.replace(['[', ']'], "");
        let words: Vec<&str> = text.split_whitespace().collect();
        let is_dash = |word: &str| word.chars().all(|c| "-–—:".contains(c));
        let is_flag = |word: &str| word.starts_with('-') && !is_dash(word);
        let claims = claims(&words);

        // The title ends at a comma or a dash, or else where the score begins.
        let mut title = Vec::new();
        for (index, &word) in words.iter().enumerate().take_while(|&(_, &word)| !is_dash(word)) {
            if claims.first().is_some_and(|claim| claim.0 == index) {
                break;
            }
            let end =
                if is_flag(word) { word.strip_suffix(',').map(str::len) } else { word.find([',', ':']) };
            title.push(&word[..end.unwrap_or(word.len())]);
            if end.is_some() {
                break;
            }
        }
        let flags_start =
            title.iter().position(|word| is_flag(word.trim_start_matches('('))).unwrap_or(title.len());
        // Vyxal's flags are letters without a dash, which follow its name and any version.
        let is_vyxal = title.first().is_some_and(|name| name.eq_ignore_ascii_case("vyxal"));
        let is_letters = |word: &&str| {
            !word.starts_with('(') && !word.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit())
        };
        let letters = title.iter().skip(1).position(is_letters).filter(|_| is_vyxal);
        let (language, flags) = title.split_at(letters.map_or(flags_start, |at| at + 1));
        let letters =
            letters.map(|_| String::from_iter(flags.iter().map(|flag| flag.trim_start_matches('-'))));
        let flags = flags.iter().map(|flag| flag.trim_matches(['(', ')'])).filter(|flag| is_flag(flag));
        // Older posts count a flag in the score, as in `Perl, 5 + 1 (-p) = 6 bytes`.
        let score = &words[title.len()..];
        let counted = score
            .iter()
            .skip_while(|word| !word.contains('+'))
            .map(|word| word.trim_matches(['(', ')', '`', ',']));
        let flags =
            flags.chain(counted.filter(|word| is_flag(word) && word[1..].starts_with(char::is_alphabetic)));

        let last_number = || score.iter().rev().find_map(|word| number(word)).map(Claim::Bytes);
        let in_bytes = claims.iter().map(|claim| claim.1).find(|claim| matches!(claim, Claim::Bytes(_)));
        Self {
            language: language.join(" ").trim_end_matches([' ', '+']).into(),
            flags: letters.map_or_else(|| flags.map(Into::into).collect(), |letters| vec![letters]),
            earlier: struck.split_whitespace().filter_map(number).collect(),
            claim: in_bytes.or(claims.first().map(|claim| claim.1)).or_else(last_number),
        }
    }
}

/// The number that ends a word, as in `(12` or `10+2=12`. Half a byte is no score that can be checked.
fn number(word: &str) -> Option<usize> {
    word.trim_end_matches([')', ',']).rsplit(['(', '=', ',', ':']).next()?.parse().ok()
}

/// Each number with a unit, and the index of its word.
fn claims(words: &[&str]) -> Vec<(usize, Claim)> {
    let claim = |(index, pair): (usize, &[&str])| {
        let count = number(pair[0])?;
        let unit = pair[1].to_lowercase();
        let claim = if unit.starts_with("byte") { Claim::Bytes(count) } else { Claim::Characters(count) };
        // In `Python,12 bytes` the number's word is the title's too.
        let start = index + usize::from(pair[0].contains([',', ':']));
        (unit.starts_with("byte") || unit.starts_with("char")).then_some((start, claim))
    };
    words.windows(2).enumerate().filter_map(claim).collect()
}
