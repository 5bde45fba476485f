//! The search for an input that no test has, on which an answer differs from a right one.

mod arguments;
mod case;
mod contestant;
mod draws;
mod generator;
mod golf;
mod jury;
mod maker;
#[cfg(feature = "processes")]
mod package;
mod problem;
mod samples;
#[cfg(feature = "processes")]
mod save;
mod settings;

#[cfg(feature = "processes")]
use niblick_referee::shape::Shape;

use self::contestant::{Contestant, Plain};
use self::generator::Generator;
use self::golf::Golfer;
use self::jury::Jury;
use self::maker::Maker;
#[cfg(feature = "processes")]
pub(crate) use self::package::shrink_test;
use self::problem::StressProblem;
pub use self::samples::Samples;
use self::settings::Origin;
pub use self::settings::Stress;
use crate::judging::{Checker, Host, Process, Style};
use crate::{Answer, Error, Report};

impl Stress {
    pub(crate) fn judge(&self, answer: &Answer, host: &mut Host) -> Result<Report, Error> {
        #[cfg(feature = "processes")]
        if let Some(package) = self.samples.package() {
            return self.judge_by_package(package, answer, host);
        }
        if self.references.is_empty() {
            return Err(Error::Usage("a stress run needs a reference: a right answer, however slow".into()));
        }
        let block = self.samples.block();
        let style = if block.is_some() { Style::Golf } else { Style::Contest };
        let mut processes = vec![host.build_answer(answer, style)?];
        processes.extend(self.build_references(style, host)?);
        let checker = Checker::new(host)?;
        let mut contestants: Vec<Box<dyn Contestant>> = Vec::new();
        for process in processes {
            contestants.push(match block {
                Some(block) => Box::new(Golfer::new(process, block, &checker, host)?),
                None => Box::new(Plain { process, checker: &checker }),
            });
        }
        let answer = contestants.remove(0);
        let jury = Jury::new(contestants, self.build_validators(host)?, host.options.timeout);
        self.search(&*answer, &jury, host)
    }

    fn search(&self, answer: &dyn Contestant, jury: &Jury, host: &mut Host) -> Result<Report, Error> {
        let generator = match &self.origin {
            Origin::Generator(generator) => Some(Generator::build(generator, host)?),
            _ => None,
        };
        let options = host.options;
        let problem = host.patiently(|stop| {
            // A package vouches for its own tests and submissions, and holding each to all would take long.
            let is_trusted = self.references.is_empty();
            let notes = if is_trusted { Vec::new() } else { jury.check_samples(&self.samples, stop)? };
            let maker = Maker::new(self, generator, jury, options.seed, stop)?;
            Ok(StressProblem::new(self, answer, jury, maker, notes, options))
        })?;
        let findings = host.judge(&problem, answer.program())?;
        host.patiently(|stop| problem.report(&findings, stop))
    }

    /// The shape of the samples as the text of its file, if they fit one.
    #[cfg(feature = "processes")]
    pub(crate) fn learn(&self, host: &mut Host) -> Result<Option<String>, Error> {
        let jury = Jury::new(Vec::new(), self.build_validators(host)?, None);
        host.patiently(|stop| {
            jury.check_samples(&self.samples, stop)?;
            Ok(maker::learn(self, &jury, stop)?.shape().map(Shape::to_string))
        })
    }

    fn build_references(&self, style: Style, host: &mut Host) -> Result<Vec<Process>, Error> {
        let built = self.references.iter().map(|reference| host.build_answer(reference, style));
        built.collect::<Result<_, _>>().map_err(|error| match error {
            Error::Compilation { messages } => {
                Error::Problem(format!("the reference does not compile\n{messages}"))
            }
            error => error,
        })
    }

    fn build_validators(&self, host: &mut Host) -> Result<Vec<Process>, Error> {
        self.validators.iter().map(|validator| host.build_helper(validator, "validator")).collect()
    }
}
