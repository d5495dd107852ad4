//! The options of `generate`, and the recipe that they state.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pegsolve::Lattice;
use pegsolve::analyse::generate::{Difficulty, Recipe, StartSymmetry};
use pegsolve::draw::Booklet;
use pegsolve::notation::Statement;

use crate::common::{Failure, LimitArgs, Result, Style, board_text, grouped, lattices};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many puzzles to make; several go into a pipe as JSON Lines [default: one of each difficulty]
    #[arg(long, short = 'n', value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// How many pegs each starts with: 12, or 10-14 [default: 6 to 16, by difficulty]
    #[arg(long, value_name = "N", value_parser = peg_range)]
    pegs: Option<RangeInclusive<usize>>,
    /// By how often random play wins: 1 game in 10, 1 in 100, 1 in 1,000, or fewer; several, as easy,hard, share the count
    #[arg(long, value_name = "D", ignore_case = true, value_parser = one_of(Difficulty::ALL))]
    #[arg(value_delimiter = ',')]
    pub difficulty: Vec<Difficulty>,
    /// The symmetry of the start
    #[arg(long, value_name = "S", ignore_case = true, value_parser = one_of(StartSymmetry::ALL))]
    symmetry: Option<StartSymmetry>,
    /// Only puzzles with one solution, but for the order of independent jumps
    #[arg(long)]
    unique: bool,
    /// The same seed and options give the same puzzles [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write a file for each puzzle into this folder, instead of printing them; none is like one that is there
    #[arg(long, short, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Write a booklet to print, as one HTML file: the puzzles in rising order, then the answers
    #[arg(long, value_name = "FILE")]
    pub book: Option<PathBuf>,
    /// With --book: its title [default: Peg solitaire puzzles]
    #[arg(long, value_name = "TEXT", requires = "book")]
    pub title: Option<String>,
    /// english, french, wiegleb, diamond41, 6x6, triangle5, hexagon3, ..., or the shape of a diagram or a file [default: english]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    board: Option<String>,
    /// A board of your own, as a diagram whose pegs do not matter
    #[arg(long, value_name = "DIAGRAM", allow_hyphen_values = true, conflicts_with = "board")]
    start: Option<String>,
    /// square, triangular, or diagonal (square with diagonal jumps) [default: the board's own]
    #[arg(long, value_name = "L", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = lattices())]
    lattice: Option<Lattice>,
    /// The signs of a diagram as one word: peg, empty hole, and optionally no hole
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    symbols: Option<String>,
    /// How the puzzles end: cells, `centre`, a diagram, or `any` [default: any]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    target: Option<String>,
    /// In place of a target: they end with one peg, on any of these holes
    #[arg(long, value_name = "CELLS", conflicts_with = "target")]
    finish_on: Option<String>,
    // The other goals of `solve`, so as to say why they are refused.
    #[arg(long, hide = true)]
    reach: Option<String>,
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
        for (option, text) in [("--reach", &self.reach), ("--survivor", &self.survivor)] {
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
        let (board, mut statement) = (board_text(self.board.as_deref())?, Statement::default());
        // The line break marks even a single row as a diagram.
        let board = self.start.as_ref().map(|diagram| format!("{diagram}\n")).or(board);
        (statement.board, statement.notation) = (board.as_deref(), self.style.notation());
        (statement.lattice, statement.symbols) = (self.lattice, self.symbols.as_deref());
        (statement.target, statement.finish_on) =
            (self.target.as_deref(), self.finish_on.as_deref());
        let problem = statement.read().or_else(|error| {
            // Two signs that are unclear in a bare shape are peg and empty hole in a start.
            (statement.board, statement.start) = (None, Some(self.start.as_deref().ok_or(error)?));
            statement.may_be_full = true;
            statement.read()
        });
        let problem = problem?.problem;
        let mut recipe = Recipe::new(problem.board().clone(), problem.target());
        (recipe.count, recipe.pegs) = (count, self.pegs.clone());
        (recipe.symmetry, recipe.unique) = (self.symmetry, self.unique);
        Ok(recipe)
    }
}

fn one_of<T: Copy + Send + Sync>(
    all: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|(name, _)| name)).try_map(|given| {
        let found = all.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        found.map(|&(_, value)| value).ok_or("not one of the possible values")
    })
}

fn peg_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) =
        text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, text));
    match [least, most].map(|number| number.trim().parse()) {
        [Ok(least), Ok(most)] if least <= most => Ok(least..=most),
        _ => Err("expected a number of pegs such as 12, or a range such as 10-14"),
    }
}
