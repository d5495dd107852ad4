//! The other vacancies to try after "impossible", for people.

use pegsolve::Problem;
use pegsolve::analyse::WayOn;
use pegsolve::notation::Labels;

/// Returns an empty line and a sentence or two of advice, or an empty string if there is no advice.
pub fn text(problem: &Problem, way: &WayOn, labels: &Labels) -> String {
    let text = vacancies(problem, way, labels);
    if text.is_empty() { text } else { format!("\n{text}") }
}

fn vacancies(problem: &Problem, way: &WayOn, labels: &Labels) -> String {
    let is_one_vacancy = problem.start().len() + 1 == problem.board().hole_count();
    let Some(first) = way.vacancies.iter().next() else {
        let is_hopeless = is_one_vacancy && way.undecided.is_empty();
        return if is_hopeless { "No other vacancy can be won either.\n" } else { "" }.into();
    };
    let others = match way.undecided.len() {
        0 => String::new(),
        1 => " One more was not decided in the time.".into(),
        open => format!(" {open} more were not decided in the time."),
    };
    let which = if way.vacancies.len() == 1 { "the vacancy" } else { "any of the vacancies" };
    let holes = labels.holes(way.vacancies);
    let first = labels.hole(first);
    let first = shlex::try_quote(&first).unwrap_or_default();
    format!("It can be won from {which} {holes}: try `--vacant {first}`.{others}\n")
}
