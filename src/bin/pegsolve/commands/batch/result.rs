//! The result of one problem of a batch, whether it is new or from an earlier run.

use pegsolve::ProofKind;
use pegsolve::host::batch::Surveyed;
use pegsolve::notation::{json_line, printable_json};
use pegsolve::report::{Conclusion, Report};
use pegsolve::request::{HintReport, Objective, Outlook};

/// A result, with its line of JSON.
pub struct Done {
    pub line: String,
    /// The result. For a hint or a survey, it holds only the keys that those share with a solve.
    pub report: Report,
    pub hint: Option<HintReport>,
}

impl Done {
    pub fn of_report(report: Report) -> Self {
        Self { line: json_line(&report), report, hint: None }
    }

    pub fn of_hint(hint: HintReport) -> Self {
        Self { line: json_line(&hint), report: shared_keys(&hint), hint: Some(hint) }
    }

    pub fn of_survey(survey: &Surveyed) -> Self {
        Self { line: json_line(survey), report: survey.shared_keys(), hint: None }
    }

    /// Reads a `line` of an earlier run's journal. A line that is no result gets no key, and so matches no problem.
    pub fn of_earlier_run(line: &str) -> Self {
        let hint: Option<HintReport> = serde_json::from_str(line).ok();
        let report =
            hint.as_ref().map_or_else(|| Report::read(line).unwrap_or_default(), shared_keys);
        // The line stays as it is, with its digits and any keys that a user has added.
        Self { line: printable_json(line.trim_end().into()) + "\n", report, hint }
    }

    /// Whether a limit left something open. In a hint, that may be one jump of a game that wins.
    pub fn is_open(&self) -> bool {
        self.report.verdict == Some(Conclusion::Unknown) || self.report.reason.is_some()
    }

    /// Whether the result rests on a search whose proof was not checked. Results that were written before
    /// there were checks lack the key `checked`, and some of those are wrong.
    pub fn needs_check(&self, objective: Option<Objective>) -> bool {
        let rests_on_search = match (&self.hint, self.report.proof) {
            (Some(hint), _) => {
                let mut verdicts = hint.hints.iter().map(|jump| jump.verdict).chain([hint.verdict]);
                verdicts.any(|verdict| verdict == Outlook::Losing)
            }
            (None, Some(proof)) => proof.kind == ProofKind::Search,
            (None, None) => {
                objective == Some(Objective::FewestPegs) && self.report.pegs_left > Some(1)
            }
        };
        self.report.checked.map_or(rests_on_search, |checked| !checked)
    }
}

fn shared_keys(hint: &HintReport) -> Report {
    let mut report = Report::default();
    report.name = hint.name.clone();
    report.verdict = Some(match hint.verdict {
        Outlook::Winning => Conclusion::Solved,
        Outlook::Losing => Conclusion::Impossible,
        Outlook::Unknown => Conclusion::Unknown,
    });
    report.checked = hint.checked;
    report.reason = hint.reason.clone();
    report.seconds = Some(hint.seconds);
    report.key = hint.key.clone();
    report
}
