//! `survey`: where the last peg can stand, and in how few moves.

mod text;

use pegsolve::draw::svg;
use pegsolve::notation::json_line;
use pegsolve::request::SurveyOptions;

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
    let mut options = SurveyOptions::default();
    options.every_vacancy = !problem.has_start() && problem.after.is_none();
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
