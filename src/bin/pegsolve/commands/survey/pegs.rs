//! A survey of the pegs that can be left, as a table.

use pegsolve::notation::Puzzle;
use pegsolve::request::{PegSurveyAnswer, PegSurveyOptions, PegSurveyStart};

use crate::common::{Style, Tone, describe, paint};

pub fn text(
    puzzle: &Puzzle,
    answer: &PegSurveyAnswer,
    options: PegSurveyOptions,
    style: &Style,
) -> String {
    type Column = (bool, &'static str, fn(&PegSurveyStart) -> Option<String>);
    let columns: [Column; 3] = [
        (answer.every_vacancy, "Vacancy", |start| start.vacant.clone()),
        (options.fewest_pegs, "Fewest pegs", |start| start.fewest_pegs.map(|it| it.to_string())),
        (options.most_pegs, "Most pegs", |start| start.most_pegs.map(|it| it.to_string())),
    ];
    let row = |cell: &dyn Fn(&Column) -> String| {
        let cells =
            columns.iter().filter(|column| column.0).map(|column| format!("{:>11}", cell(column)));
        Vec::from_iter(cells).join("  ")
    };
    let mut text = match answer.every_vacancy {
        true => {
            format!("{}\nThe pegs that can be left from each vacancy\n\n", puzzle.problem.board())
        }
        false => describe::problem_with_goal(puzzle, "the end of the game", style),
    };
    text += &(paint(Tone::Strong, &row(&|column| column.1.into())) + "\n");
    for start in &answer.starts {
        text += &(row(&|column| column.2(start).unwrap_or("?".into())) + "\n");
    }
    let solvable = answer.starts.iter().filter(|start| start.fewest_pegs == Some(1)).count();
    let note = match (answer.survey.limit, answer.starts.len()) {
        (Some(limit), _) => format!("{}: {limit}.", paint(Tone::Notice, "Not all decided")),
        _ if !answer.every_vacancy || !options.fewest_pegs => return text,
        (_, all) if solvable == all => {
            "Freely solvable: every vacancy can be played down to one peg.".into()
        }
        _ if solvable == 0 => "Not solvable: no vacancy can be played down to one peg.".into(),
        (_, all) => {
            format!("Solvable: {solvable} of the {all} vacancies can be played down to one peg.")
        }
    };
    format!("{text}\n{note}\n")
}
