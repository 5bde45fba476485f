//! The languages whose functions can be called.

#[cfg(feature = "processes")]
use niblick_referee::post::language_name;
#[cfg(feature = "processes")]
use niblick_run::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Python,
    JavaScript,
    Ruby,
    Perl,
}

impl Dialect {
    #[cfg(feature = "processes")]
    pub fn of(language: &Language) -> Option<Self> {
        match &*language_name(&language.name) {
            "python" | "python2" | "pypy" => Some(Self::Python),
            "javascript" => Some(Self::JavaScript),
            "ruby" => Some(Self::Ruby),
            "perl" => Some(Self::Perl),
            _ => None,
        }
    }

    /// The name and the text of the program that calls a function.
    pub fn driver(self) -> (&'static str, &'static str) {
        match self {
            Self::Python => ("niblick_driver.py", include_str!("judging/function/driver.py")),
            Self::JavaScript => (
                "niblick_driver.cjs",
                concat!(
                    include_str!("judging/function/caller.cjs"),
                    include_str!("judging/function/driver.cjs")
                ),
            ),
            Self::Ruby => ("niblick_driver.rb", include_str!("judging/function/driver.rb")),
            Self::Perl => ("niblick_driver.pl", include_str!("judging/function/driver.pl")),
        }
    }

    /// Whether it is worth asking the driver if this code is a function. A program that reads its input is
    /// spared that start, and is never run without a case.
    pub fn may_be_function(self, code: &str) -> bool {
        let (signs, readers): (&[&str], &[&str]) = match self {
            Self::Python => (&["lambda", "def ", "import"], &["input(", "stdin", "open(0", "argv"]),
            Self::JavaScript => (&["=>", "function"], &["stdin", "Sync(", "readline", "argv"]),
            Self::Ruby => (&["->", "def ", "proc", "lambda"], &["gets", "$<", "ARG", "STDIN", "$stdin"]),
            Self::Perl => (&["sub"], &["<>", "STDIN", "ARGV"]),
        };
        let is_name =
            code.trim().chars().all(|c| c.is_alphanumeric() || "._".contains(c)) && !code.trim().is_empty();
        (is_name || signs.iter().any(|sign| code.contains(sign)))
            && !readers.iter().any(|word| code.contains(word))
    }
}
