//! Reads the report of AddressSanitizer or UBSan.

use niblick_base::clip;

/// The error and its place in the user's source, as in `signed integer overflow: … at a.cpp:7`.
pub(super) fn finding(report: &str) -> Option<String> {
    let undefined = report.lines().find_map(|line| line.split_once(": runtime error: "));
    let summary = report.lines().find_map(|line| line.strip_prefix("SUMMARY: ")?.split(' ').nth(1));
    let assertion =
        report.lines().find_map(|line| Some(line.rsplit_once("Assertion ")?.1.trim_end_matches('.')));
    let error = match (undefined, summary, assertion) {
        (Some((_, error)), ..) => error.into(),
        (_, Some("ABRT"), Some(assertion)) => format!("the assertion {assertion}"),
        (_, Some("ABRT"), None) => "an abort".into(),
        (_, Some("SEGV"), _) => "a segmentation fault".into(),
        (_, kind, _) => kind?.to_owned(),
    };
    let frames = report.lines().map(str::trim).filter(|line| line.starts_with('#'));
    let mut places =
        undefined.map(|(place, _)| place).into_iter().chain(frames.flat_map(|it| it.rsplit(' ').next()));
    let place = places.find_map(own_line).map(|(file, line)| format!(" at {file}:{line}"));
    Some(clip(error.trim(), 240) + &place.unwrap_or_default())
}

/// The file and the line of a place, if it is in a source of the user's. Those of libraries have whole paths, or paths
/// from their own build folder.
fn own_line(place: &str) -> Option<(&str, u32)> {
    let mut parts = place.split(':');
    let file = parts.next().filter(|file| !file.starts_with(['/', '.', '(']) && !file.contains('/'))?;
    Some((file, parts.next()?.parse().ok()?))
}

#[test]
fn a_finding_names_the_first_line_that_is_the_users() {
    for (report, expected) in [
        (
            "a.c:7:3: runtime error: division by zero\nSUMMARY: UndefinedBehaviorSanitizer: undefined-behavior a.c:7:3 in",
            "division by zero at a.c:7",
        ),
        (
            "/usr/include/v.h:9: T& at(int): Assertion 'i < n' failed.\n  #0 0x1 in kill ./nptl/kill.c:44\n  \
             #1 0x2 in at(int) /usr/include/v.h:9\n  #2 0x3 in main a.cpp:5\nSUMMARY: AddressSanitizer: ABRT kill.c:44",
            "the assertion 'i < n' failed at a.cpp:5",
        ),
        (
            "  #0 0x1 (/lib/libc.so+0x12)\nSUMMARY: AddressSanitizer: heap-use-after-free (x)",
            "heap-use-after-free",
        ),
    ] {
        assert_eq!(finding(report).as_deref(), Some(expected));
    }
}
