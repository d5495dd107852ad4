//! The tuning constants of this engine. They change how fast an answer comes, never the answer.
//!
//! The thresholds that tests vary are in [`Options`](crate::options::Options). A constant whose comment
//! gives no reason has none on record. A change here can change the node total of `pegsolve bench`. The
//! *LP cost* of a board is [`lp_cost`](crate::prune::lp_cost), which is 1 for up to 40 holes.

use super::technique::Work;

// The opening.

/// The work of the linear program for one goal, at an LP cost of 1.
pub const WORK_PER_GOAL: Work = 20_000;
/// The opening starts threads if its linear programs take more than this many times `alone_until`.
pub const LONG_OPENING: u64 = 2;
/// The least work that a beam of the head start is charged, since even a short one must be set up.
pub const LEAST_BEAM_WORK: Work = 10_000;

// The rounds. A divisor of 4 means a quarter.

/// Each round is larger than the last by its size over this divisor.
pub const ROUND_GROWTH_DIVISOR: u64 = 4;
/// The beams get half of each round until the rounds add up to `HOPEFUL_WORK`, in a game of up to
/// `SHORT_GAME` jumps.
pub const HOPEFUL_WORK: Work = 300_000;
pub const SHORT_GAME: usize = 24;
/// After that the beams from each end get a round over this divisor, which hardly slows a proof.
pub const LATE_BEAM_DIVISOR: u64 = 32;
/// While branch and cut runs, the depth-first search gets a round over the first number times the LP cost,
/// but over at most the second. Its proofs take longer to check, and on a large board it seldom finds one.
pub const RIVAL_DIVISORS: (u64, u64) = (8, 24);
/// The breadth-first search gets the depth-first search's work over this divisor. That is enough to
/// choose an end and to find a perimeter.
pub const BREADTH_FIRST_DIVISOR: u64 = 16;
/// Above this LP cost (about 145 holes), branch and cut gets less while the beams have their half.
pub const AFFORDABLE_LP_COST: u64 = 48;

// Beam search.

/// The positions in a level of the first beam. This took the least work in all on random problems.
pub const FIRST_BEAM_WIDTH: usize = 10;
/// A beam may take the free memory over this divisor. It keeps that memory between its turns.
pub const BEAM_MEMORY_DIVISOR: usize = 4;
/// The work of starting a beam. For each hole of the board: the work of a level, and of a position.
pub const BEAM_WORK_PER_START: Work = 2000;
pub const BEAM_WORK_PER_LEVEL: Work = 30;
pub const BEAM_WORK_PER_POSITION: Work = 5;
/// The most children of a position that are scored. On a large board the rest are hardly ever kept.
pub const SCORED_CHILDREN: usize = 12;
/// A repair takes back the jumps that touch a disc. Its radius, in holes, is drawn from this range.
pub const REPAIR_RADIUS: (f32, f32) = (1.0, 4.0);
/// The most positions in a level of a repair. On large boards, many narrow repairs beat a few wide ones.
pub const REPAIR_WIDTH: usize = 40;
/// A fault weighs this much, and one more for each repair that it has outlasted.
pub const FAULT_WEIGHT: u32 = 8;
/// A play may have one failed repair in a row for every this many jumps of the task, times the factor by
/// which its beam was wider than a repair. A short game gets few, since there a repair takes back nearly
/// everything.
pub const JUMPS_PER_FAILED_REPAIR: usize = 11;
/// Where pegs may be left over, a beam is followed by narrow ones that share its width: at most the first
/// number of them, each at least as wide as the second. An army gets far only under weights that happen to suit
/// it, so many draws beat one wide beam.
pub const REDRAWS: (usize, usize) = (256, 4);

// A beam's score, in points, where lower is better. These terms were fitted by an evolution strategy on
// random solvable problems.

/// Points for each peg, times its distance from the focus to the power 1.5.
pub const DISTANCE_POINTS: f32 = 12.0;
/// Points for each peg, times the binary logarithm of its hole's value in the soft pagoda.
pub const VALUE_POINTS: f32 = -92.0;
/// Points for every 1024 units of isolation.
pub const ISOLATION_POINTS: f32 = 30.0;
/// Points for each line of three holes that has exactly two pegs, and so a jump now or soon.
pub const PAIR_POINTS: i32 = -16;
/// Points for each peg on a hole to avoid: several times what the other terms usually differ by.
pub const AVOIDED_POINTS: f32 = 1000.0;
/// The most points of random noise on a hole's weight, so that no two beams fail in the same way.
pub const NOISE_POINTS: f32 = 12.0;
/// On a board of more holes than this, distance and isolation count for more and value for less.
pub const SMALL_BOARD: f32 = 33.0;
/// The support needed by a peg that must go, and by an empty hole that must be filled.
pub const PEG_NEED: i16 = 100;
pub const GAP_NEED: i16 = 75;
/// The support that a peg gives along a walk of one, two and three steps, on each lattice.
pub const SQUARE_SUPPORT: [i16; 3] = [14, 9, 5];
pub const TRIANGULAR_SUPPORT: [i16; 3] = [13, 6, 2];
pub const DIAGONAL_SUPPORT: [i16; 3] = [16, 5, 1];
/// Where a hole has more than eight neighbours, longer walks are too many to count.
pub const DENSE_SUPPORT: [i16; 3] = [16, 0, 0];

// The soft pagoda, and the score of a beam that must only bring pegs to some holes.

/// The passes that fit the soft pagoda to the roots of a beam. Each later level gets one pass.
pub const FIRST_PASSES: usize = 10;
/// The positions of a level that are averaged to fit the soft pagoda.
pub const LEVEL_SAMPLE: usize = 16;
/// The pegs that trickle into and out of each hole, to keep values finite if the goal is out of reach.
pub const LEAK: f32 = 0.06;
/// The points of a peg on a wanted hole: so large that the other terms decide only close calls.
pub const REACH_POINTS: f32 = 100_000.0;
/// Each beam draws the factor for a step away from this range, since no one factor suits every start.
pub const REACH_FALL: (f32, f32) = (0.57, 0.615);
/// The most random noise on a hole's points, as a fraction of them.
pub const REACH_NOISE: f32 = 0.02;

// Listing a whole game.

/// The work of expanding one position.
pub const LISTING_WORK_PER_POSITION: Work = 300;
/// The work of a solve that the first beam does not end, at an LP cost of 1.
pub const WORK_PER_SOLVE: Work = 100_000;
/// The levels that a listing looks ahead, so that a large game wastes almost no work on it.
pub const LISTING_FORESIGHT: i32 = 3;
/// A listing gives up at a level of more positions than this. From there pruning pays on any board.
pub const MAX_LISTED_LEVEL: usize = 1 << 17;

// Breadth-first search.

/// The work of expanding one position, with its share of linear programs, at an LP cost of 1.
pub const BFS_WORK_PER_POSITION: Work = 600;
/// A level of more positions than this is not expanded. The depth-first search uses the time better.
pub const MAX_BFS_LEVEL: usize = 1 << 10;
/// The depth-first search runs forwards only if the start's frontier is this many levels ahead. In a
/// tie, running backwards is nearly always faster, because pagodas prune more there.
pub const FORWARD_LEAD: usize = 2;
/// The most pagodas that a frontier keeps. Each one slows every later position a little.
pub const FRONTIER_PAGODAS: usize = 384;
/// Pagodas are learnt from the children of at most this many positions of a level.
pub const FRONTIER_SAMPLE: usize = 512;
/// A level gets `PROGRAMS_PER_LEVEL` linear programs, and one more for every `POSITIONS_PER_PROGRAM`.
pub const PROGRAMS_PER_LEVEL: usize = 4;
pub const POSITIONS_PER_PROGRAM: usize = 200;

// Depth-first search.

/// The work of expanding one position, with its share of linear programs.
pub const DFS_WORK_PER_POSITION: Work = 80;
/// The least factor by which the table grows, so that moving its positions costs little in all.
pub const TABLE_GROWTH: usize = 2;
/// The paths of a worker. Four hide the wait for memory, and more get in each other's way.
pub const PATHS: usize = 4;
/// In a subtree of more positions than this, reading the other workers' busy tables costs little.
pub const LARGE_SUBTREE: u64 = 50;
/// Near a solution no pagoda exists. So a worker skips one request for a cut for every
/// `FAILURES_PER_SKIP` that have failed in a row, but at most `MAX_SKIPS` at a time.
pub const FAILURES_PER_SKIP: u32 = 8;
pub const MAX_SKIPS: u32 = 32;

// Branch and cut.

/// The work of trying one hole for a region, and of one step of the search for an order.
pub const WORK_PER_HOLE: Work = 70;
pub const WORK_PER_ORDER_STEP: Work = 1500;
/// The work that a thread is charged each time that it finds no case to take.
pub const WORK_PER_WAIT: Work = 1000;
/// The most times that rows are added before the first branch, and before each later branch.
pub const FIRST_CUT_ROUNDS: usize = 100;
pub const CUT_ROUNDS: usize = 3;
/// The most rows that are added at once.
pub const ROWS_PER_ROUND: usize = 8;
/// A row is added only if the counts miss it by more than this many jumps.
pub const ROW_SHORTFALL: f64 = 0.02;
/// A region is proposed only if it lacks more than this many exits, or first or last jumps.
pub const EXIT_SHORTFALL: f32 = 0.05;
pub const LANDMARK_SHORTFALL: f64 = 0.05;
/// A problem is split into cases only if rounds of this much work in all, some 30 ms, do not decide it.
pub const SHORT_SEARCH_WORK: Work = 10_000_000;
/// Before a split, this many cases are closed to learn which branches matter.
pub const WARM_UP_CASES: usize = 40;
/// The work of a turn when branch and cut runs alone. The first turn is on one thread.
pub const LONE_TURN_WORK: Work = 10_000_000;
/// The two ways to grow a region: its most holes, and whether all must have a peg at the start.
pub const REGION_GROWTHS: [(usize, bool); 2] = [(24, false), (6, true)];
/// A region is grown from each hole that must lose at least this fraction of a peg.
pub const SEED_LOSS: f32 = 0.3;
/// The exits charged for a hole that spoils a region, by a peg at the end or no peg at the start.
pub const SPOILER_PENALTY: f32 = 4.0;
/// A region stops growing once it keeps more than this fraction of a peg at the end.
pub const SPOILT_REGION: f32 = 0.9;
/// If two regions have this fraction of their holes in common, only the better one is taken.
pub const REGION_OVERLAP: f32 = 0.6;

// The choice of a branch. These gave the least total time on lost positions of 45 to 81 holes.

/// The variables that are tried, and the pivots spent on each of their two cases.
pub const BRANCH_CANDIDATES: usize = 4;
pub const TRIAL_PIVOTS: usize = 5;
/// A case scores its rise in price plus `UNMOVED_SCORE`, or `REFUTED_SCORE` if the pivots refute it.
pub const UNMOVED_SCORE: f64 = 0.01;
pub const REFUTED_SCORE: f64 = 10.0;
/// The remoteness of a jump over a hole of a goal. The furthest jump has 1 more.
pub const LEAST_REMOTENESS: f64 = 0.05;
/// A variable's price is a random number from 1 to 2, plus this factor times its remoteness.
pub const REMOTENESS_PRICE: f64 = 3.0;
/// The weight of the newest contradiction in the moving average of activity.
pub const ACTIVITY_RECENCY: f64 = 0.1;
/// A closed case adds `BLAME` to the deepest branch that it needed, and `BLAME_ABOVE` times as much to
/// each next one up. Before that, all earlier blame is multiplied by `BLAME_KEPT`.
pub const BLAME: f64 = 0.6;
pub const BLAME_ABOVE: f64 = 0.7;
pub const BLAME_KEPT: f64 = 0.98;

// The most pegs.

/// One greedy game is played for every this many positions of a level, which take about as long.
pub const POSITIONS_PER_GREEDY_GAME: usize = 2000;
/// A greedy game adds random noise of up to this many jumps to the number that a choice leaves.
pub const GREEDY_NOISE: u32 = 3;
/// A dead end costs about as much to list and rule out as this many nodes of the diagram do to make.
pub const NODES_PER_DEAD_END: usize = 32;
/// The work that the dead ends get for each node that the diagram may have. With a quarter of this, the
/// search from the start took half of the time on the 9×9 board.
pub const WORK_PER_DIAGRAM_NODE: Work = 1600;
/// The factor by which the turn of a dead end grows. A turn starts afresh, so little is lost if it is large.
pub const DEAD_END_TURN_GROWTH: Work = 4;
