//! Questions that take many solves: hints, plain reasons, lessons, surveys, every solution, new puzzles and pieces.

pub mod generate;
mod hint;
pub mod pieces;
mod rounds;
mod solutions;
mod solve_cache;
mod survey;
pub mod teach;
mod way_on;
mod why;

pub use hint::{Advice, Hinter, Hinters, Loss, Verdict};
pub use solutions::{Listener, each_solution};
pub use survey::{Finish, PegSurvey, PegsLeft, Survey};
pub use way_on::{WayOn, best_try, other_vacancies, way_on};
pub use why::{Stripes, Why, WhyKind, why};
