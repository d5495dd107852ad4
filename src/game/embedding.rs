//! Where to draw the holes of a board that has no lattice. No search depends on this.

use std::f64::consts::TAU;

use crate::error::{Result, bail};

pub type Point = (f64, f64);

/// The nearest two holes are drawn this far apart, which leaves room to see the link between them.
const NEAREST: f64 = 1.35;
/// Stated points may span at most this many times the distance between the nearest two.
const MOST_SPAN: f64 = 1000.0;
/// The passes over all pairs of holes in one attempt at a layout.
const PASSES: usize = 40;
/// A small board gets several attempts, as long as they have no more pairs of holes than this between them.
const PAIRS: usize = 4000;
/// Once the layout is found, holes are pushed apart until they are this many steps from each other.
const CLEARANCE: f64 = 0.8;

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|b| (0..b).map(move |a| (a, b)))
}

/// The distance between the nearest two of `points`, and their indices.
fn nearest(points: &[Point]) -> (f64, usize, usize) {
    let all = pairs(points.len()).map(|(a, b)| (distance(points[a], points[b]), a, b));
    all.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((1.0, 0, 0))
}

/// Brings `points` to the scale of a drawing, with the first at the origin, and turns `y` to point down.
fn to_scale(points: &[Point]) -> Vec<Point> {
    let (scale, (left, top)) = (NEAREST / nearest(points).0, points[0]);
    points.iter().map(|&(x, y)| ((x - left) * scale, (top - y) * scale)).collect()
}

/// The `stated` points of the holes with these `names`, at the scale of a drawing.
pub fn scaled(stated: &[Point], names: &[String]) -> Result<Vec<Point>> {
    if let Some(at) = stated.iter().position(|&point| !distance(point, stated[0]).is_finite()) {
        bail!("the point of `{}` is not two finite numbers", names[at]);
    }
    let (least, a, b) = nearest(stated);
    if least < f64::MIN_POSITIVE
        || stated.iter().any(|&it| distance(it, stated[0]) > MOST_SPAN * least)
    {
        bail!("the points of `{}` and `{}` are too close to draw them apart", names[a], names[b]);
    }
    Ok(to_scale(stated))
}

/// The control point of a quadratic curve between the holes `a` and `b`. The curve is straight unless it would
/// then pass through another hole, and so seem to be two links.
pub fn bend(points: &[Point], a: Point, b: Point) -> Point {
    let (length, middle) = (distance(a, b), ((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0));
    let (x, y) = ((b.0 - a.0) / length, (b.1 - a.1) / length);
    let is_in_the_way = |&(u, v): &Point| {
        let (along, aside) = ((u - a.0) * x + (v - a.1) * y, (u - a.0) * y - (v - a.1) * x);
        (0.5..length - 0.5).contains(&along) && aside.abs() < 0.3
    };
    let aside = if points.iter().any(is_in_the_way) { 1.25 } else { 0.0 };
    (middle.0 + aside * y, middle.1 - aside * x)
}

/// A layout for holes that are these `steps` apart. It is the same on every run.
///
/// The holes of a dense graph go on a circle. Otherwise distances in the plane are fitted to the steps, by moving
/// one pair of holes at a time, less and less far (stress minimisation by stochastic gradient descent).
pub fn computed(steps: &[Vec<u8>]) -> Vec<Point> {
    let count = steps.len();
    let mut all = Vec::from_iter(pairs(count).map(|(a, b)| (a, b, f64::from(steps[a][b]))));
    let links = all.iter().filter(|pair| pair.2 == 1.0).count();
    if count == 1 || links > count && 5 * links > 2 * all.len() {
        let angle = |at: usize| TAU * at as f64 / count as f64;
        return to_scale(&Vec::from_iter((0..count).map(|at| angle(at).sin_cos())));
    }
    let mut random = fastrand::Rng::with_seed(0);
    let attempts =
        (0..(PAIRS / all.len()).clamp(1, 12)).map(|_| fitted(count, &mut all, &mut random));
    let mut points = attempts.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is an attempt").1;
    for &(a, b, _) in all.iter().cycle().take(PASSES * all.len()) {
        if distance(points[a], points[b]) < CLEARANCE {
            pull(&mut points, (a, b, CLEARANCE), 1.0);
        }
    }
    // Turn the drawing so that as many links as possible are level or upright.
    let angles = all.iter().filter(|pair| pair.2 == 1.0).map(|&(a, b, _)| {
        (4.0 * (points[a].1 - points[b].1).atan2(points[a].0 - points[b].0)).sin_cos()
    });
    let sum = angles.fold((0.0, 0.0), |sum, (sin, cos)| (sum.0 + sin, sum.1 + cos));
    let (sin, cos) = (sum.0.atan2(sum.1) / 4.0).sin_cos();
    to_scale(&Vec::from_iter(points.iter().map(|&(x, y)| (x * cos + y * sin, y * cos - x * sin))))
}

/// One attempt to give each of `pairs` its distance, from random points. Returns the stress and the points.
fn fitted(
    count: usize,
    pairs: &mut [(usize, usize, f64)],
    random: &mut fastrand::Rng,
) -> (f64, Vec<Point>) {
    let mut points = Vec::from_iter((0..count).map(|_| (random.f64(), random.f64())));
    let first = pairs.iter().map(|pair| pair.2 * pair.2).fold(1.0, f64::max);
    for pass in 0..PASSES {
        let rate = first * (0.02 / first).powf(pass as f64 / (PASSES - 1) as f64);
        for at in 1..pairs.len() {
            // A range of `usize` would give other numbers in a browser.
            pairs.swap(at, random.u32(..=at as u32) as usize);
        }
        for &pair in &*pairs {
            pull(&mut points, pair, (rate / (pair.2 * pair.2)).min(1.0));
        }
    }
    let stress = |&(a, b, wanted): &(usize, usize, f64)| {
        (distance(points[a], points[b]) / wanted - 1.0).powi(2)
    };
    (pairs.iter().map(stress).sum(), points)
}

/// Moves two points this `share` of the way to their `wanted` distance.
fn pull(points: &mut [Point], (a, b, wanted): (usize, usize, f64), share: f64) {
    // The small offset parts two points that coincide.
    let (x, y) = (points[a].0 - points[b].0 + 1e-9, points[a].1 - points[b].1);
    let part = share * (1.0 - wanted / x.hypot(y)) / 2.0;
    points[a] = (points[a].0 - part * x, points[a].1 - part * y);
    points[b] = (points[b].0 + part * x, points[b].1 + part * y);
}
