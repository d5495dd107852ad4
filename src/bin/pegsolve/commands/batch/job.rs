//! One problem of a batch: it keeps the result of an earlier run, or is run now.

use pegsolve::host::batch::source::Input;
use pegsolve::host::batch::{Answer, Runner};
use pegsolve::report::Report;

use super::result::Done;
use crate::common::{Failure, Result, worded};

pub struct Job {
    pub input: Input,
    /// The problem's place in the whole input, from 1.
    pub number: usize,
    /// Under `--resume`, the line that an earlier run wrote at this place.
    pub earlier: Option<String>,
}

impl Job {
    /// Its result, with a key if it `is_journalled`. Bad input is a result too; only a journal of other problems and
    /// a work folder that cannot be used are failures.
    pub fn run(self, runner: &Runner, is_journalled: bool) -> Result<Done> {
        let Self { input, number, earlier } = self;
        let key = is_journalled.then(|| runner.key(&input));
        if let (Some(line), Some(key)) = (&earlier, &key)
            && let Some(done) = decided(line, key, &input.place)?
            && !done.needs_check(input.entry.as_ref().ok().and_then(|it| runner.objective(it).ok()))
        {
            return Ok(done);
        }
        let mut report = Report::default();
        match runner.run(input, number)? {
            Answer::Hint(mut hint) => {
                hint.key = key;
                return Ok(Done::of_hint(*hint));
            }
            Answer::Survey(mut survey) => {
                survey.key = key;
                return Ok(Done::of_survey(&survey));
            }
            Answer::Report(found) => report = *found,
            Answer::Unread(name, error) => {
                (report.name, report.error) = (name, Some(worded(error.message())))
            }
        }
        report.key = key;
        Ok(Done::of_report(report))
    }
}

/// Returns the result on an earlier run's `line`, if it settles the entry with this `key`.
fn decided(line: &str, key: &str, place: &str) -> Result<Option<Done>> {
    let done = Done::of_earlier_run(line);
    // A bad line may have been mended since, so an error is neither compared nor kept.
    if done.report.error.is_some() && done.report.key.is_some() {
        return Ok(None);
    } else if done.report.key.as_deref() != Some(key) {
        let cause = "its result in the --output file is from other input or other options";
        return Err(Failure::at(format!("cannot resume at {place}"), cause));
    }
    Ok((!done.is_open()).then_some(done))
}
