//! `survey`: where the last peg can stand, in how few moves, and how many pegs can be left.

mod pegs;
mod text;

use pegsolve::draw::svg;
use pegsolve::notation::json_line;
use pegsolve::request::{PegSurveyOptions, SurveyOptions};

use crate::common::{
    CommonArgs, Exit, Failure, Result, SvgArgs, output, progress, refuse_unlisted_goals,
};

#[derive(Debug, clap::Args)]
#[command(mut_arg("target", |target| target.hide(true)))]
#[command(mut_arg("finish_on", |holes| holes.hide(true)))]
#[command(mut_arg("reach", |holes| holes.hide(true)))]
#[command(mut_arg("clear", |holes| holes.hide(true)))]
#[command(mut_arg("survivor", |hole| hole.hide(true)))]
pub struct Args {
    /// Find the fewest moves to each finish, proved
    #[arg(long)]
    shortest: bool,
    /// Find instead the fewest pegs that can be left, proved
    #[arg(long, conflicts_with_all = ["shortest", "svg"])]
    fewest_pegs: bool,
    /// Find instead the most pegs that can be left with no legal jump, proved
    #[arg(long, conflicts_with_all = ["shortest", "svg"])]
    most_pegs: bool,
    #[command(flatten)]
    common: CommonArgs,
    #[command(flatten)]
    svg: SvgArgs,
}

pub fn run(args: &Args) -> Result {
    let CommonArgs { problem, limits, style } = &args.common;
    if let Some(option) = problem.target_option() {
        return Err(Failure::at(option, "a survey tries every finishing hole; leave it out"));
    } else if problem.goal.survivor.is_some() {
        return Err(Failure::at("--survivor", "a survey lets any peg be the last; leave it out"));
    }
    let puzzle = problem.read_allowing(true, style)?;
    refuse_unlisted_goals(&puzzle.problem, "survey")?;
    args.svg.check(problem)?;
    let (solver, limits) = (style.solver(), limits.limits());
    let every_vacancy = !problem.has_start() && problem.after.is_none();
    if args.fewest_pegs || args.most_pegs {
        let mut options = PegSurveyOptions::default();
        (options.every_vacancy, options.fewest_pegs, options.most_pegs) =
            (every_vacancy, args.fewest_pegs, args.most_pegs);
        let answer =
            progress::watch(&limits.monitor, || solver.survey_pegs(&puzzle, options, &limits))?;
        output::print(&if style.json {
            json_line(&answer)
        } else {
            pegs::text(&puzzle, &answer, options, style)
        })?;
        return Ok(answer.survey.limit.map_or(Exit::Done, Exit::from));
    }
    let mut options = SurveyOptions::default();
    options.every_vacancy = every_vacancy;
    options.shortest = args.shortest;
    let answer = progress::watch(&limits.monitor, || solver.survey(&puzzle, options, &limits))?;
    let labels = style.labels(puzzle.problem.board());
    output::print(&if style.json {
        json_line(&answer)
    } else if answer.every_vacancy {
        text::of_board(&answer, &labels, style)
    } else {
        text::of_start(&puzzle, &answer, &labels, style)
    })?;
    let picture = if args.shortest { svg::fewest_moves } else { svg::survey };
    args.svg.write(|| Some(picture(answer.survey(), &labels)))?;
    Ok(answer.survey().limit.map_or(Exit::Done, Exit::from))
}
