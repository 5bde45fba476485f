//! The report as JUnit XML. A run is one test, since its cases differ from seed to seed.

use std::time::Duration;

use niblick_judge::{Report, Verdict};
use niblick_text::escape_xml;

use super::{Job, text};

pub fn xml(job: &Job, report: &Report, time: Duration) -> String {
    let Job { args, seed, .. } = job;
    let (challenge, name, seconds) = (args.challenge.name(), escape_xml(&args.name()), time.as_secs_f64());
    let failures = usize::from(report.verdict() != Verdict::Pass);
    let totals = format!(r#"tests="1" failures="{failures}" errors="0" time="{seconds:.3}""#);

    let properties = [
        ("seed", Some(seed.to_string())),
        ("cases", Some(report.cases().to_string())),
        ("bytes", report.bytes().map(|bytes| bytes.to_string())),
        ("law", report.law().map(String::from)),
    ];
    let properties: String = properties
        .into_iter()
        .filter_map(|(name, value)| Some(format!("      <property name=\"{name}\" value=\"{}\"/>\n", value?)))
        .collect();

    let details = anstream::adapter::strip_str(&text::report(job, report)).to_string();
    let details: String = details.lines().map(|line| escape_xml(line) + "\n").collect();
    let result = match report.reason() {
        Some(reason) => {
            format!(
                r#"<failure type="{}" message="{}">{details}</failure>"#,
                report.verdict(),
                escape_xml(reason)
            )
        }
        None => format!("<system-out>{details}</system-out>"),
    };
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="niblick judge" {totals}>
  <testsuite name="{challenge}" {totals}>
    <properties>
{properties}    </properties>
    <testcase classname="{challenge}" name="{name}" time="{seconds:.3}">
      {result}
    </testcase>
  </testsuite>
</testsuites>
"#
    )
}
