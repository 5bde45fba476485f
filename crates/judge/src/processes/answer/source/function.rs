//! A source as a function.

use niblick_referee::Dialect;

use super::{Source, Wrapping};
use crate::Error;
use crate::processes::answer::code::Code;
use crate::processes::answer::{CFunction, Solution};
use crate::processes::drivers;

/// A text that may state a function.
pub(crate) struct Reading {
    pub dialect: Dialect,
    pub text: Vec<u8>,
    /// How many of its lines come before the source's own.
    pub offset: usize,
}

impl Source {
    /// Its `class Solution`, if it has one and no footer calls it. `arguments` is how many the tests have.
    pub(crate) fn as_solution(&self, arguments: Option<usize>) -> Result<Option<Solution>, Error> {
        if !self.footer.text.is_empty() || self.command.is_some() {
            return Ok(None);
        }
        self.with_recipe(|recipe| Solution::find(&recipe, arguments))
    }

    /// Its function and the text that defines that, if it is C without a `main`.
    pub(crate) fn as_c_function(&self) -> Result<Option<(CFunction, Vec<u8>)>, Error> {
        let plan = self.plan()?;
        let Some(language) = plan.language.filter(|language| language.name == "c" && plan.command.is_none())
        else {
            return Ok(None);
        };
        let none = Wrapping::default();
        let is_links = self.posted.as_ref().is_some_and(|posted| posted.has_link_footer);
        let text = self.program(&plan, &self.header, if is_links { &none } else { &self.footer });
        let function = CFunction::find(&Code::of(&text, Some(language)));
        Ok(function.map(|function| (function, text)))
    }

    /// The dialect of its language, if functions can be called in that.
    pub(crate) fn dialect(&self) -> Option<Dialect> {
        drivers::dialect(self.plan().ok()?.language?)
    }

    /// The texts to try, in order, if it is a function or may be one.
    pub(crate) fn as_function(&self) -> Result<Vec<Reading>, Error> {
        let plan = self.plan()?;
        let language = if self.command.is_some() {
            plan.runner.or(plan.language.filter(|_| self.is_function))
        } else {
            plan.runner
        };
        let Some(dialect) = language.and_then(drivers::dialect) else {
            let message = "only a function in Python, JavaScript, Ruby, Perl or C can be called: any other needs a footer";
            return if self.is_function { Err(Error::Usage(message.into())) } else { Ok(Vec::new()) };
        };
        let none = Wrapping::default();
        let posted = self.posted.as_ref();
        let footer = if posted.is_some_and(|posted| posted.has_link_footer) { &none } else { &self.footer };
        // With -n or -p, Perl and Ruby run a source on each line of its input.
        let is_loop =
            |flag: &String| !flag.starts_with("-M") && !flag.starts_with("-r") && flag.contains(['n', 'p']);
        let is_guessed = matches!(dialect, Dialect::Python | Dialect::JavaScript)
            || !self.flags(&plan).iter().any(is_loop);
        let may_be = drivers::may_be_function(dialect, &String::from_utf8_lossy(&self.text));
        if !(self.is_function || is_guessed && may_be && footer.text.is_empty()) {
            return Ok(Vec::new());
        }
        // A link's header may import what the function needs, or open what its footer closes.
        let headers = [Some(&self.header), posted.filter(|posted| posted.has_link_header).map(|_| &none)];
        let lines = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count();
        let reading = |header: &Wrapping| {
            let offset =
                lines(&self.program(&plan, header, &none)) - lines(&self.program(&plan, &none, &none));
            Reading { dialect, text: self.program(&plan, header, footer), offset }
        };
        Ok(headers.into_iter().flatten().map(reading).collect())
    }
}
