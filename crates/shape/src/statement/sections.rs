//! Divides a statement at its headings, and takes out its examples.

use super::Example;

#[derive(Default)]
pub(super) struct Sections {
    /// All before the first heading.
    pub legend: String,
    pub input: String,
    pub constraints: String,
    pub output: String,
    pub examples: Vec<Example>,
    /// Examples that are calls of a function, as `Input: nums = [2,7]` and `Output: 9`.
    pub block: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Legend,
    Input,
    Constraints,
    Output,
    Examples,
    ExampleInput,
    ExampleOutput,
    /// An input and an output side by side, which a copy parts by a line with a tab.
    ExampleTable,
    Other,
}

/// A line without what marks it as a heading, in lower case.
fn title(line: &str) -> String {
    let line = regex!(r"\\(sub)*section\*?|\\textbf|\\paragraph|Copy\s*$").replace_all(line, "");
    line.trim_matches(|c: char| c.is_whitespace() || "#*_=-:{}\\`".contains(c)).to_lowercase()
}

fn heading(title: &str, has_examples: bool) -> Option<Heading> {
    let is = |pattern: &regex_lite::Regex| pattern.is_match(title);
    Some(match () {
        () if is(regex!(r"^sample input \d+\s+sample output \d+$")) => Heading::ExampleTable,
        () if is(regex!(r"^(sample|example) input( ?#?\d+)?( \(.*\))?$|^input (example )?#?\d+$")) => {
            Heading::ExampleInput
        }
        () if is(regex!(r"^(sample|example) output( ?#?\d+)?( \(.*\))?$|^output (example )?#?\d+$")) => {
            Heading::ExampleOutput
        }
        () if is(regex!(r"^(the )?input( ?(format|specification|description|data|file))?( \(.*\))?$")) => {
            if has_examples {
                Heading::ExampleInput
            } else {
                Heading::Input
            }
        }
        () if is(regex!(r"^(the )?output( ?(format|specification|description|data|file))?( \(.*\))?$")) => {
            if has_examples {
                Heading::ExampleOutput
            } else {
                Heading::Output
            }
        }
        () if is(regex!(r"^(input )?(constraints|limits|bounds)$")) => Heading::Constraints,
        () if is(regex!(r"^(examples?|samples?|sample test\(?s?\)?)( ?#?\d+)?$")) => Heading::Examples,
        () if is(regex!(
            r"^(notes?|hints?|scoring|subtasks|interaction|partial score)$|^((sample )?explanation|follow.?up)\b"
        )) =>
        {
            Heading::Other
        }
        () => return None,
    })
}

impl Sections {
    pub fn of(text: &str) -> Self {
        let mut parts: Vec<(Heading, Vec<&str>)> = vec![(Heading::Legend, Vec::new())];
        let mut calls = String::new();
        let (mut has_examples, mut is_fenced) = (false, false);
        let lines: Vec<&str> = text.lines().collect();
        for (at, line) in lines.iter().enumerate() {
            is_fenced ^= line.trim_start().starts_with("```");
            if let Some(call) =
                regex!(r"^[\s*>]*(Input|Output)\**:\**\s+(\S.*)$").captures(line).filter(|_| has_examples)
            {
                calls += &format!("{}: {}\n", &call[1], call[2].trim_matches([' ', '`']));
            }
            // Codeforces names the two streams under the words `input` and `output`.
            let names_stream = || {
                let next = lines[at + 1..].iter().take(3).find(|line| !line.trim().is_empty());
                next.is_some_and(|next| {
                    regex!(r"^\s*(standard (in|out)put|std(in|out)|\w+\.(txt|in|out))\s*$").is_match(next)
                })
            };
            let found =
                (line.len() < 80 && !is_fenced).then(|| heading(&title(line), has_examples)).flatten();
            match found.filter(|it| !(matches!(it, Heading::Input | Heading::Output) && names_stream())) {
                Some(heading) => {
                    has_examples |= matches!(heading, Heading::Examples | Heading::ExampleInput);
                    parts.push((heading, Vec::new()));
                }
                None => parts.last_mut().into_iter().for_each(|(_, lines)| lines.push(line)),
            }
        }

        let first = |wanted| {
            parts
                .iter()
                .find(|(heading, _)| *heading == wanted)
                .map_or(String::new(), |(_, lines)| lines.join("\n"))
        };
        let mut examples = Vec::new();
        for (at, (heading, lines)) in parts.iter().enumerate() {
            let (input, output) = match (heading, parts.get(at + 1)) {
                (Heading::ExampleInput, Some((Heading::ExampleOutput, output))) => (&lines[..], &output[..]),
                (Heading::ExampleTable, _) => {
                    lines.split_at(lines.iter().position(|line| *line == "\t").unwrap_or(0))
                }
                _ => continue,
            };
            let example = Example { input: data(input, false), output: data(output, true) };
            examples.extend(Some(example).filter(|it| !it.input.is_empty() && !examples.contains(it)));
        }
        Self {
            legend: first(Heading::Legend),
            input: first(Heading::Input),
            constraints: first(Heading::Constraints),
            output: first(Heading::Output),
            block: Some(calls).filter(|calls| examples.is_empty() && calls.contains(" = ")),
            examples,
        }
    }
}

/// An example's lines without what surrounds them. An output may be followed by an explanation.
fn data(mut lines: &[&str], is_output: bool) -> String {
    let is_blank = |line: &str| line.trim().is_empty();
    let is_fence = |line: &&str| line.trim_start().starts_with("```") || line.contains("{verbatim}");
    while let [first, rest @ ..] = lines
        && (is_blank(first) || first.trim() == "Copy")
    {
        lines = rest;
    }
    if let [first, rest @ ..] = lines
        && is_fence(first)
    {
        lines = &rest[..rest.iter().position(is_fence).unwrap_or(rest.len())];
    } else if is_output {
        let is_prose = |line: &str| regex!(r"[A-Za-z]{2,},? [a-z]{2,},? \S+ \S|[a-z][.:]\s*$").is_match(line);
        let end = lines.windows(2).position(|pair| is_blank(pair[0]) && is_prose(pair[1]));
        lines = &lines[..end.unwrap_or(lines.len())];
    }
    let text = lines.join("\n");
    let text = text.trim_start_matches('\n').trim_end();
    if text.is_empty() { String::new() } else { format!("{text}\n") }
}
