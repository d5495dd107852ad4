//! The options of `generate`, and the recipe that they state.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use pegsolve::analyse::generate::{Difficulty, Recipe, StartSymmetry};
use pegsolve::draw::Booklet;
use pegsolve::host::puzzles;
use pegsolve::notation::Statement;

use crate::common::{DiagramArgs, Failure, LimitArgs, NetworkArgs, Result, Style, grouped, one_of};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many puzzles to make [default: one of each difficulty asked for]
    #[arg(long, short = 'n', value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// How many pegs each starts with: 12, or 10-14 [default: by difficulty]
    #[arg(long, value_name = "N", value_parser = peg_range)]
    pegs: Option<RangeInclusive<usize>>,
    /// easy, medium, hard or expert; several, as easy,hard, share the count
    #[arg(long, value_name = "D", ignore_case = true, value_parser = one_of(Difficulty::ALL))]
    #[arg(value_delimiter = ',', hide_possible_values = true)]
    pub difficulty: Vec<Difficulty>,
    /// Of the start: mirror, flip, diagonal, half-turn, rotation or full
    #[arg(long, value_name = "S", ignore_case = true, value_parser = one_of(StartSymmetry::ALL))]
    #[arg(hide_possible_values = true)]
    symmetry: Option<StartSymmetry>,
    /// Only puzzles with one solution, up to the order of independent jumps
    #[arg(long)]
    unique: bool,
    /// The same seed and options give the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write a file for each puzzle into this folder, repeating none there
    #[arg(long, short, value_name = "DIR", help_heading = "Files")]
    pub output: Option<PathBuf>,
    /// Write a booklet to print, with the answers, as one HTML file
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    pub book: Option<PathBuf>,
    /// With --book: its title [default: Peg solitaire puzzles]
    #[arg(long, value_name = "TEXT", requires = "book", help_heading = "Files")]
    pub title: Option<String>,
    /// english (the default), french, 6x6, triangle5, ..., a diagram or a file
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, help_heading = "Board")]
    board: Option<String>,
    /// A board of your own, as a diagram whose pegs do not matter
    #[arg(long, value_name = "DIAGRAM", allow_hyphen_values = true, conflicts_with = "board")]
    #[arg(help_heading = "Board")]
    start: Option<String>,
    #[command(flatten, next_help_heading = "Board")]
    network: NetworkArgs,
    #[command(flatten, next_help_heading = "Board")]
    diagram: DiagramArgs,
    /// Cells, a diagram, `centre` or `any` [default: any]
    #[arg(long, value_name = "T", allow_hyphen_values = true, help_heading = "Goal")]
    target: Option<String>,
    /// Or leave one peg, on any of these holes
    #[arg(long, value_name = "CELLS", conflicts_with = "target", help_heading = "Goal")]
    finish_on: Option<String>,
    // The other goals of `solve`, so as to say why they are refused.
    #[arg(long, hide = true)]
    reach: Option<String>,
    #[arg(long, hide = true)]
    clear: Option<String>,
    #[arg(long, hide = true)]
    survivor: Option<String>,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub style: Style,
}

impl Args {
    /// The recipe for all grades together.
    pub fn recipe(&self) -> Result<Recipe> {
        for (option, text) in
            [("--reach", &self.reach), ("--clear", &self.clear), ("--survivor", &self.survivor)]
        {
            if text.is_some() {
                let cause = "generate cannot take this goal; it takes --target and --finish-on";
                return Err(Failure::at(option, cause));
            }
        }
        let grades = Difficulty::ALL.iter().filter(|(_, grade)| self.difficulty.contains(grade));
        let count = self.count.map_or(grades.count().max(1), |count| count as usize);
        if self.book.is_some() && count > Booklet::MAX_PUZZLES {
            let most = grouped(Booklet::MAX_PUZZLES);
            return Err(Failure::at("--count", format!("a booklet holds at most {most} puzzles")));
        }
        // The line break marks even a single row as a diagram.
        let drawn = self.start.as_ref().map(|diagram| format!("{diagram}\n"));
        let english = (!self.network.is_stated()).then(|| "english".into());
        let statement = Statement {
            board: drawn.or(self.board.clone()).or(english),
            target: self.target.clone(),
            finish_on: self.finish_on.clone(),
            may_be_full: true,
            ..self.network.added_to(self.diagram.statement(&self.style))
        };
        let problem = puzzles::read(None, statement)?.problem;
        let mut recipe = Recipe::new(problem.board().clone(), problem.target());
        (recipe.count, recipe.pegs) = (count, self.pegs.clone());
        (recipe.symmetry, recipe.unique) = (self.symmetry, self.unique);
        Ok(recipe)
    }
}

fn peg_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) =
        text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, text));
    match [least, most].map(|number| number.trim().parse()) {
        [Ok(least), Ok(most)] if least <= most => Ok(least..=most),
        _ => Err("expected a number of pegs such as 12, or a range such as 10-14"),
    }
}
