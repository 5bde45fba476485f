//! From HTML, Markdown and LaTeX to plain text with formulas such as `1 <= a_i <= 2*10^5`.

use html5gum::{DefaultEmitter, Token, Tokenizer};
use regex_lite::Captures;

fn is_html(source: &str) -> bool {
    regex!(r"(?i)</(p|div|body|section|pre|h[1-6]|li)>").is_match(source)
}

/// A statement as lines of text. HTML becomes Markdown, with fences around its examples.
pub(super) fn to_text(source: &str) -> String {
    let source = source
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ");
    if !is_html(&source) {
        return source;
    }
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut text = String::new();
    let (mut is_hidden, mut is_preformatted) = (false, false);
    for Ok(token) in Tokenizer::new_with_emitter(&source, emitter) {
        let (name, opens) = match &token {
            Token::StartTag(tag) => (&tag.name[..], true),
            Token::EndTag(tag) => (&tag.name[..], false),
            Token::String(words) if !is_hidden => {
                let words = String::from_utf8_lossy(words);
                text += &if is_preformatted {
                    words
                } else {
                    regex!(r"\s+").replace_all(&words, " ").into_owned().into()
                };
                continue;
            }
            _ => continue,
        };
        match name {
            b"script" | b"style" | b"title" | b"button" => is_hidden = opens,
            b"sup" => text += if opens { "^{" } else { "}" },
            b"sub" => text += if opens { "_{" } else { "}" },
            b"code" | b"tt" if !is_preformatted => text.push('`'),
            b"br" => text.push('\n'),
            b"pre" | b"p" | b"div" | b"li" | b"tr" | b"td" | b"th" | b"section" | [b'h', b'1'..=b'6'] => {
                text.truncate(text.trim_end_matches(' ').len());
                text += if text.ends_with('\n') { "" } else { "\n" };
                is_preformatted = if name == b"pre" { opens } else { is_preformatted };
                text += match name {
                    b"pre" => "```\n",
                    _ if is_preformatted => "",
                    _ => "\n",
                };
            }
            _ => {}
        }
    }
    text
}

/// LaTeX's commands for signs, and the signs of Unicode, in ASCII.
fn sign(name: &str) -> Option<&'static str> {
    Some(match name {
        "le" | "leq" | "leqq" | "leqslant" | "≤" | "≦" | "⩽" => " <= ",
        "ge" | "geq" | "geqq" | "geqslant" | "≥" | "≧" | "⩾" => " >= ",
        "ne" | "neq" | "≠" => " != ",
        "lt" | "＜" => " < ",
        "gt" | "＞" => " > ",
        "cdot" | "times" | "·" | "⋅" | "×" | "∗" | "∙" => "*",
        "dots" | "ldots" | "cdots" | "dotsc" | "dotsb" | "…" | "⋯" => " ... ",
        "vdots" | "⋮" => ":",
        "vert" | "lvert" | "rvert" | "mid" | "∣" => "|",
        "in" | "∈" => " in ",
        "sum" | "∑" => " sum of ",
        "min" => "min",
        "max" => "max",
        "ell" | "ℓ" => "l",
        "ℎ" => "h",
        "item" | "•" => "\n\n",
        "−" | "‐" | "‑" => "-",
        "—" | "–" => " -- ",
        "“" | "”" | "«" | "»" => "\"",
        "‘" | "’" => "'",
        _ => return None,
    })
}

/// One section's text without its markup. Only names and quoted texts keep other characters than ASCII.
pub(super) fn to_plain(text: &str) -> String {
    // A copy of KaTeX's formulas has each subscript and superscript on a line of its own.
    let text = regex!(r"(\S) \n([^\n]{1,12})\n\u{200b}\n ").replace_all(text, "${1}_{$2}");
    let text = regex!(r"\b(10|2) \n([-−]?\d+)\n ").replace_all(&text, "$1^{$2}");
    let is_latex = text.contains('$');
    let text = if is_latex {
        regex!(r"(?m)^\s*%.*$|\\(footnote|label|includegraphics)(\[.*\])?\{[^{}]*\}").replace_all(&text, "")
    } else {
        text
    };
    let text = regex!(r"(?m)^\s*```.*$|\*\*|\\(begin|end)\{\w+\}").replace_all(&text, "");
    let text = regex!(r"(?m)^\s*[-*+] +([^\d\s]|\d+ *[<\\≤])").replace_all(&text, "\n$1");
    let text = regex!(r"\\(?:texttt|t)\{((?:\\.|[^{}])*)\}|\{\\tt +((?:\\.|[^{}])*)\}|\\verb[|+!](.*?)[|+!]")
        .replace_all(&text, |found: &Captures| {
            let inner = found.iter().skip(1).flatten().next().map_or("", |it| it.as_str());
            format!("\"{}\"", inner.trim_matches(['`', '\'']))
        });
    let text = text.replace("``", "\"").replace("''", "\"");
    let text = regex!(r#"[`'"“]"([^"\n]*)"['"”]"#).replace_all(&text, "\"$1\"");
    let text = regex!(r"`([^`'\n]+)'|`([^`\n]+)`").replace_all(&text, |found: &Captures| {
        match (found.get(1), found.get(2)) {
            (_, Some(code)) if regex!(r#"\w.*[<>=≤\[^]|^['"].*['"]$|\.length"#).is_match(code.as_str()) => {
                code.as_str().to_owned()
            }
            (one, other) => format!("\"{}\"", one.or(other).map_or("", |it| it.as_str())),
        }
    });
    let text = regex!(r"\\not\s*=").replace_all(&text, " != ");
    let text = regex!(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}").replace_all(&text, "($1)/($2)");
    let text = regex!(r"\\(?:math\w+|text\w*|emph|mbox|operatorname|underline)\{([^{}]*)\}")
        .replace_all(&text, "$1");
    let text =
        regex!(r"\\([A-Za-z]+)|\\(.)|\$+|\{,\}|[^\x00-\x7f]").replace_all(&text, |found: &Captures| {
            let whole = &found[0];
            let letter = whole.chars().next().unwrap_or_default();
            match (found.get(1), found.get(2).map(|it| it.as_str())) {
                (Some(name), _) => sign(name.as_str()).unwrap_or(" ").to_owned(),
                (_, Some("," | ";" | "!" | " " | "\\")) => " ".into(),
                (_, Some("(" | ")" | "[" | "]")) => String::new(),
                (_, Some(escaped)) => escaped.into(),
                _ if letter == '$' && is_latex && text.matches('$').nth(1).is_some() || whole == "{,}" => {
                    String::new()
                }
                _ => sign(whole).map_or_else(|| plain_letter(letter), String::from),
            }
        });
    let text = regex!(r"\^(\d)((?:\^\d)+)")
        .replace_all(&text, |it: &Captures| format!("^{}{}", &it[1], it[2].replace('^', "")));
    let text = regex!(r"\^\{\s*(\w+)\s*\}").replace_all(&text, "^$1");
    let text = regex!(r"\^\{([^{}]*)\}").replace_all(&text, "^($1)");
    let text = regex!(r"_\{\s*(\w)\s*\}").replace_all(&text, "_$1");
    // As a copy shows `a_{i,j}`, and as LeetCode writes it.
    let text = regex!(r"\b([A-Za-z])([ij]), ?([ij])\b").replace_all(&text, "${1}_{$2,$3}");
    let text = regex!(r"\b([a-z])i, ?1, ?[a-z]i, ?2, *\.\.\. *, ?[a-z]i, ?(\w+)")
        .replace_all(&text, "${1}_1, ..., ${1}_$2");
    let text = regex!(r"\b([a-z])_?1[a-z]_?2 *\.\.\. *[a-z]_?(\w)\b").replace_all(&text, "$1 of length $2");
    let text = regex!(r"\b(\w+)\[(\w)\]\[(\w)\]").replace_all(&text, "${1}_{$2,$3}");
    let text = regex!(r"\b(\w+)\[(\w)\]").replace_all(&text, "${1}_$2");
    let text = regex!(r"\b(\w+(?:\{[^{}]*\})?)\.(?:length|size)\b(?:\(\))?").replace_all(&text, "|$1|");
    let text = regex!(r"(\w)~(\w)").replace_all(&text, "$1 $2");
    regex!(r"[ \t]+")
        .replace_all(
            &text
                .replace("won't", "will not")
                .replace("can't", "cannot")
                .replace("n't", " not")
                .replace("==", "="),
            " ",
        )
        .into_owned()
}

/// A space, a raised or lowered digit, or a letter of mathematics, as it is typed.
fn plain_letter(letter: char) -> String {
    let place = |letters: &str| letters.chars().position(|other| other == letter);
    if let Some(digit) = place("⁰¹²³⁴⁵⁶⁷⁸⁹") {
        format!("^{digit}")
    } else if let Some(at) = place("₀₁₂₃₄₅₆₇₈₉ᵢⱼₙₘ") {
        format!("_{}", &"0123456789ijnm"[at..=at])
    } else if let Some(at) = u32::from(letter).checked_sub(0x1d400).filter(|&at| at < 13 * 52) {
        char::from(if at % 52 < 26 { b'A' } else { b'a' - 26 } + (at % 52) as u8).into()
    } else if letter.is_whitespace() {
        " ".into()
    } else if ['\u{200b}', '\u{2061}', '\u{2062}'].contains(&letter) {
        String::new()
    } else {
        letter.into()
    }
}

/// Whether a source is text as a browser copies it.
pub(super) fn may_lack_superscripts(source: &str) -> bool {
    !is_html(source) && !source.contains("\\le")
}

/// Reads `105` as `10^5` and `231 - 1` as `2^31 - 1`, and notes each such reading once.
pub(super) fn restore_powers(text: &str, readings: &mut Vec<(String, String)>) -> String {
    let powers =
        regex!(r#""[^"\n]*"|\d[ ,.]10\d\b|\b(10)([2-9]|1[0-8])\b|\b(2)(3[012]|53|6[0-4])\b( ?- ?1\b)?"#);
    let restored = powers.replace_all(text, |found: &Captures| {
        let is_negated = found.get(0).is_some_and(|it| text[..it.start()].ends_with('-'));
        let power = match (found.get(2), found.get(4)) {
            (Some(exponent), _) => ("10", exponent.as_str()),
            (_, Some(exponent)) if is_negated || found.get(5).is_some() => ("2", exponent.as_str()),
            _ => return found[0].to_owned(),
        };
        let reading = (format!("{}{}", power.0, power.1), format!("{}^{}", power.0, power.1));
        let restored = found[0].replacen(&reading.0, &reading.1, 1);
        readings.extend(Some(reading).filter(|it| !readings.contains(it)));
        restored
    });
    restored.into_owned()
}
