//! Solving in the background.

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use pegsolve::analyse::{Hinter, Loss, Verdict, Why, best_try, why};
use pegsolve::{Check, Jump, Limit, Limits, Monitor, Problem, Solution};

use super::game::LEGAL;

/// The time for each position unless a limit is given. On a large board a search may never end, and
/// a game that is left open must not keep every core busy.
const USUAL_TIME: Duration = Duration::from_secs(20);

/// What is known about a game.
#[derive(Clone, Debug)]
pub enum Outlook {
    /// These jumps win the game.
    Wins(Vec<Jump>),
    /// The game is lost. The first answer has no review; a second one follows with it.
    Loses(Option<Review>, Check),
    Unknown(Limit),
}

/// Where a game was lost, why, and what can still be made of it.
#[derive(Clone, Debug)]
pub struct Review {
    pub loss: Loss,
    pub why: Why,
    pub best_try: Option<Solution>,
}

/// A thread that judges the game it was last asked about.
#[derive(Debug)]
pub struct Adviser {
    questions: Sender<(Vec<Jump>, Monitor)>,
    latest: Monitor,
}

impl Adviser {
    /// Starts the thread. `limits` hold for each question, and each answer goes to `deliver`, with the jumps
    /// that it is about.
    pub fn start(
        problem: Problem,
        mut limits: Limits,
        deliver: impl Fn(Vec<Jump>, Outlook) + Send + 'static,
    ) -> io::Result<Self> {
        limits.time.get_or_insert(USUAL_TIME);
        let (questions, asked) = mpsc::channel::<(Vec<Jump>, Monitor)>();
        thread::Builder::new().spawn(move || {
            let mut hinter = Hinter::new(&problem);
            for (played, monitor) in asked {
                limits.monitor = monitor;
                let began = Instant::now();
                let say = |outlook| {
                    if !limits.monitor.is_stopped() {
                        deliver(played.clone(), outlook);
                    }
                };
                let advice = hinter.advise_first(&played, &limits).expect(LEGAL);
                match advice.verdict {
                    Verdict::Wins => say(Outlook::Wins(advice.solution.unwrap_or_default())),
                    Verdict::Unknown(limit) => say(Outlook::Unknown(limit)),
                    Verdict::Loses => {
                        let check = advice.check.expect("a loss has a proof");
                        say(Outlook::Loses(None, check));
                        let (rest, left) = (problem.after(&played).expect(LEGAL), || {
                            limits.left_after(began.elapsed())
                        });
                        let (best_try, why) = (best_try(&rest, &left()), why(&rest, &left()));
                        let loss = hinter.loss(&played, &left()).expect(LEGAL);
                        say(Outlook::Loses(loss.map(|loss| Review { loss, why, best_try }), check));
                    }
                }
            }
        })?;
        Ok(Self { questions, latest: Monitor::default() })
    }

    /// Cancels the last question, and asks about the game in which `played` has been played.
    pub fn ask(&mut self, played: &[Jump]) {
        std::mem::take(&mut self.latest).stop();
        // The thread ends early only by a panic, which ends the program.
        let _ = self.questions.send((played.to_vec(), self.latest.clone()));
    }
}
