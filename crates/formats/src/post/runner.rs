//! A script for Attempt This Online that runs a program on several tests, where the site's own runs it on one.

/// The start of such a script. The program's flags follow as JSON.
const START: &str = "#!/bin/bash\n# Runs the code once for each test. Options: ";

/// What a program gets for one test.
pub struct Feed {
    /// Its standard input.
    pub input: String,
    /// Its command-line arguments.
    pub arguments: Vec<String>,
}

/// The commands that build and that run the code, as the site has them. `{}` stands for the flags.
fn commands(language: &str) -> Option<(&'static str, String)> {
    Some(match language {
        "python" | "python2" => ("", "python {} /ATO/code".into()),
        "node" | "perl" | "ruby" | "bash" | "zsh" | "php" | "lua" => {
            ("", format!("{language} {{}} /ATO/code"))
        }
        "awk" => ("", "awk {} -f /ATO/code".into()),
        "vyxal" => ("", "vyxal /ATO/code {}".into()),
        "java" => ("ln -s /ATO/code /ATO/code.java", "java {} /ATO/code.java".into()),
        "c_gcc" => ("gcc -xc /ATO/code {} -o /ATO/exe", "/ATO/exe".into()),
        "cplusplus_gcc" => ("g++ -xc++ /ATO/code {} -o /ATO/exe", "/ATO/exe".into()),
        "rust" => ("mkdir /ATO/tmp; TMPDIR=/ATO/tmp rustc {} /ATO/code -o /ATO/exe", "/ATO/exe".into()),
        _ => return None,
    })
}

fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// The script, or `None` if we do not know how the site runs the language.
pub(super) fn write(language: &str, flags: &[String], feeds: &[Feed], shows_status: bool) -> Option<String> {
    let words = |words: &[String]| String::from_iter(words.iter().map(|word| format!(" {}", quoted(word))));
    let (build, run) = commands(language)?;
    let [build, run] = [build, &run].map(|command| command.replace(" {}", &words(flags)));
    let run = if shows_status {
        format!("{run} \"${{@:2}}\" >/dev/null 2>&1; echo \"status $?\"")
    } else {
        format!("{run} \"${{@:2}}\"; echo")
    };
    let tests = String::from_iter(
        feeds.iter().map(|feed| format!("run {}{}\n", quoted(&feed.input), words(&feed.arguments))),
    );
    let flags = serde_json::to_string(flags).ok()?;
    Some(format!(
        "{START}{flags}\ncd /ATO/context\n{build}\nrun() {{ printf %s \"$1\" >/ATO/test; </ATO/test {run}; }}\n{tests}"
    ))
}

/// The flags in a script that [`write`] has written, as JSON.
pub(super) fn flags(script: &str) -> Option<&str> {
    script.strip_prefix(START)?.lines().next()
}
