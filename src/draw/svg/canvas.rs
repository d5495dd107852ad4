//! SVG markup: one board with its marks, and a page of such panels.

use crate::game::{Board, Hole, Jump, Lattice};
use crate::notation::{Labels, printable};

/// The distance between neighbouring holes, in SVG user units. All other sizes are chosen to suit it.
const PITCH: f64 = 40.0;
pub const PEG_RADIUS: f64 = 15.0;
/// The space around the page, and between its panels.
pub const MARGIN: f64 = 24.0;
/// The height of a line of a heading or a caption.
pub const LINE: f64 = 24.0;
/// The width allowed for each character of a caption, which is a little over the mean in common sans-serif fonts.
const CHARACTER: f64 = 9.6;

/// The height of a sheet of paper, as a multiple of its width.
const SHEET: f64 = 1.41;
/// A picture up to this many times as high as it is wide is shrunk to fit one sheet.
const ONE_SHEET: f64 = 1.8;
/// A panel that is wider than this, as the stages of a lesson are, has a row to itself.
const WIDE_PANEL: f64 = 800.0;

/// Light colours that print well and stay apart in grey.
const STYLE: &str = "\
text{font-family:Helvetica,Arial,'DejaVu Sans',sans-serif;font-size:16px;fill:#22303c;text-anchor:middle}\
.title{font-size:19px;font-weight:bold}\
.wood{fill:#f0dfbd;stroke:#f0dfbd;stroke-width:52;stroke-linecap:round;stroke-linejoin:round}\
.hole{fill:#fffaf0;stroke:#c9b184;stroke-width:1}\
.peg{fill:#27557f}.mover{fill:#d9622b}.taken{fill:#8fa9c0}.good{fill:#2a7f4f}\
.ring{fill:none;stroke:#2a7f4f;stroke-width:2.5}\
.block{fill:#a82a45}.shaded{fill:none;stroke:#d98e04;stroke-width:6}.left{text-anchor:start}.rule{stroke:#c9ced3}\
.catalyst{fill:none;stroke:#22303c;stroke-width:2.5;stroke-dasharray:5 3.1}\
.survivor{fill:none}.survivor,.rimmed{stroke:#ffd23f;stroke-width:3}\
.arrow{fill:none;stroke:#8a2f08;stroke-width:3.5;stroke-linecap:round;marker-end:url(#head)}\
.small{font-size:12px}.tiny{font-size:8.5px}.least{font-size:6px}.faint{fill:#85704a}.light{fill:#fff}";

/// How a hole is filled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    Empty,
    Peg,
    /// The peg that is about to jump.
    Mover,
    /// A peg that the moving peg takes.
    Taken,
    /// A hole where a game can end.
    Good,
    /// A peg that a stage clears.
    Block,
}

impl From<bool> for Fill {
    fn from(peg: bool) -> Self {
        if peg { Self::Peg } else { Self::Empty }
    }
}

/// One drawing of a board, and the lines under it.
#[derive(Clone)]
pub struct Panel {
    /// The middle of each hole.
    points: Vec<(f64, f64)>,
    pub has_lattice: bool,
    pub size: (f64, f64),
    pub markup: String,
    caption: Vec<String>,
}

impl Panel {
    /// Draws the outline of `board` in the colour of wood, with no holes yet.
    pub fn new(board: &Board) -> Self {
        let points: Vec<_> = board.holes().map(|hole| board.point(hole)).collect();
        let least = points.iter().fold((f64::MAX, f64::MAX), |l, p| (l.0.min(p.0), l.1.min(p.1)));
        let scaled = |value: f64| (value * PITCH + 0.7 * PITCH).round();
        let points: Vec<_> =
            points.iter().map(|p| (scaled(p.0 - least.0), scaled(p.1 - least.1))).collect();
        let most = points.iter().fold((0f64, 0f64), |m, p| (m.0.max(p.0), m.1.max(p.1)));
        // The wood is a thick stroke from each hole to its neighbours, which works for any shape.
        let (mut path, mut links, has_lattice) =
            (String::new(), String::new(), board.lattice() != Lattice::None);
        for (ends, (u, v)) in board.links() {
            let [(x, y), (to_x, to_y)] = ends.map(|hole| points[hole.index()]);
            path += &format!("M{x} {y}L{to_x} {to_y}");
            links +=
                &format!("M{x} {y}Q{} {} {to_x} {to_y}", scaled(u - least.0), scaled(v - least.1));
        }
        for (index, &(x, y)) in points.iter().enumerate() {
            let near = |p: &&(f64, f64)| has_lattice && (p.0 - x).hypot(p.1 - y) < 1.5 * PITCH;
            let mut near: Vec<_> = points[index + 1..].iter().filter(near).collect();
            let has = |p: (f64, f64)| points.contains(&p);
            // Diagonal strokes across an inner corner are left out, since they would round it off.
            near.retain(|p| {
                (p.0 - x).hypot(p.1 - y) < 1.1 * PITCH || has((p.0, y)) == has((x, p.1))
            });
            path += &format!("M{x} {y}h0.1");
            path.extend(near.iter().map(|p| format!("M{x} {y}L{} {}", p.0, p.1)));
        }
        let mut markup = format!(r#"<path class="wood" d="{path}"/>"#);
        if !has_lattice {
            markup += &format!(
                r##"<path class="links" d="{links}" fill="none" stroke="#a98c52" stroke-width="2"/>"##
            );
        }
        let size = (most.0 + scaled(0.0), most.1 + scaled(0.0));
        Self { points, has_lattice, size, markup, caption: Vec::new() }
    }

    /// `board`, with a fill and a short text for each hole.
    pub fn of(board: &Board, look: impl Fn(Hole) -> (Fill, String)) -> Self {
        let mut panel = Self::new(board);
        for hole in board.holes() {
            let (fill, text) = look(hole);
            let (class, ink) = match fill {
                Fill::Empty => ("hole", " faint"),
                Fill::Peg => ("peg", " light"),
                Fill::Mover => ("mover", " light"),
                Fill::Taken => ("taken", ""),
                Fill::Good => ("good", " light"),
                Fill::Block => ("block", " light"),
            };
            panel.circle(hole, class, PEG_RADIUS);
            if !text.is_empty() {
                let (size, drop) = match text.chars().count() {
                    ..=3 => ("small", 4.0),
                    4..=6 => ("tiny", 3.0),
                    _ => ("least", 2.0),
                };
                let (x, y) = panel.point(hole);
                panel.markup += &label(&format!("{size}{ink}"), x, y + drop, &text);
            }
        }
        panel
    }

    /// The board of `labels` with a fill and its label in each hole.
    pub fn labelled(labels: &Labels, fill: impl Fn(Hole) -> Fill) -> Self {
        Self::of(labels.board(), |hole| (fill(hole), labels.hole(hole)))
    }

    pub fn point(&self, hole: Hole) -> (f64, f64) {
        self.points[hole.index()]
    }

    /// Adds a ring around each of `holes`.
    pub fn ringed(self, holes: impl IntoIterator<Item = Hole>) -> Self {
        self.circled("ring", holes)
    }

    /// Adds a circle of `class` around each of `holes`.
    pub fn circled(mut self, class: &str, holes: impl IntoIterator<Item = Hole>) -> Self {
        holes.into_iter().for_each(|hole| self.circle(hole, class, PEG_RADIUS + 3.0));
        self
    }

    /// Gives the `survivor` its rim, if there is one.
    pub fn with_survivor(mut self, survivor: Option<Hole>) -> Self {
        survivor.into_iter().for_each(|hole| self.circle(hole, "survivor", PEG_RADIUS - 1.5));
        self
    }

    /// The start, the control point and the end of a quadratic curve for `jump`, whose holes need not lie in a
    /// straight line. It bends towards the middle hole, but keeps clear of its label.
    pub fn curve(&self, jump: Jump) -> [(f64, f64); 3] {
        let [from, over, to] = [jump.from, jump.over, jump.to].map(|hole| self.point(hole));
        let (dx, dy, length) = (to.0 - from.0, to.1 - from.1, (to.0 - from.0).hypot(to.1 - from.1));
        let aside = ((over.0 - from.0) * dy - (over.1 - from.1) * dx) / length;
        let push = if aside.abs() < 0.6 * PITCH { 2.0 * PEG_RADIUS + aside.abs() } else { 0.0 };
        let push = push * if aside < -1.0 { -1.0 } else { 1.0 } / length;
        let control = (over.0 + push * dy, over.1 - push * dx);
        let on_rim = |(x, y): (f64, f64)| {
            let part = PEG_RADIUS / (control.0 - x).hypot(control.1 - y).max(PEG_RADIUS);
            (x + part * (control.0 - x), y + part * (control.1 - y))
        };
        [on_rim(from), control, on_rim(to)]
    }

    /// Adds an arrow for each of `jumps`, curved so that it hides no label.
    pub fn with_curved_arrows(mut self, jumps: &[Jump]) -> Self {
        for jump in jumps {
            if !self.has_lattice {
                let [from, bow, to] = self.curve(*jump).map(|(x, y)| format!("{x:.1} {y:.1}"));
                self.markup += &format!(r#"<path class="arrow" d="M{from}Q{bow} {to}"/>"#);
                continue;
            }
            let (over, to) = (self.point(jump.over), self.point(jump.to));
            let (dx, dy) = (to.0 - over.0, to.1 - over.1);
            let length = dx.hypot(dy);
            let at = |along: f64, aside: f64| {
                let (along, aside) = (along / length, aside / length);
                let (x, y) = (over.0 + along * dx + aside * dy, over.1 + along * dy - aside * dx);
                format!("{x:.1} {y:.1}")
            };
            let (from, bow, to) = (at(9.0 - length, 9.0), at(0.0, 27.0), at(length - 12.0, 11.0));
            self.markup += &format!(r#"<path class="arrow" d="M{from}Q{bow} {to}"/>"#);
        }
        self
    }

    /// The width and the height that it takes with its caption.
    pub fn room(&self) -> (f64, f64) {
        let widest = self.caption.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let width = self.size.0.max((widest as f64 * CHARACTER).round());
        (width, self.size.1 + self.caption.len() as f64 * LINE)
    }

    /// Its markup and its caption, with the top left corner of the board at `x` and `y`.
    pub fn placed(&self, x: f64, y: f64) -> String {
        let mut markup = format!("\n<g transform=\"translate({x} {y})\">{}", self.markup);
        for (line, row) in self.caption.iter().zip(1..) {
            let y = self.size.1 + f64::from(row) * LINE - 4.0;
            markup += &label("caption", self.size.0 / 2.0, y, line);
        }
        markup + "</g>"
    }

    /// Adds an arrow for each of `jumps`.
    pub fn with_arrows(mut self, jumps: &[Jump]) -> Self {
        if !self.has_lattice {
            return self.with_curved_arrows(jumps);
        }
        for jump in jumps {
            let (from, to) = (self.point(jump.from), self.point(jump.to));
            let inset = 0.6 * PEG_RADIUS / (to.0 - from.0).hypot(to.1 - from.1);
            let along = |t: f64| {
                format!("{:.1} {:.1}", from.0 + t * (to.0 - from.0), from.1 + t * (to.1 - from.1))
            };
            self.markup +=
                &format!(r#"<path class="arrow" d="M{}L{}"/>"#, along(inset), along(1.0 - inset));
        }
        self
    }

    /// Adds `text` under the board.
    pub fn captioned(mut self, text: &str) -> Self {
        self.caption.extend(wrapped(text, self.width()));
        self
    }

    /// The width with the caption. It is at least five holes, so that a narrow board has room for words.
    fn width(&self) -> f64 {
        self.size.0.max(5.0 * PITCH)
    }

    fn circle(&mut self, hole: Hole, class: &str, radius: f64) {
        let (x, y) = self.point(hole);
        self.markup += &format!(r#"<circle class="{class}" cx="{x}" cy="{y}" r="{radius}"/>"#);
    }
}

/// A document: a title, more lines of heading, and `panels` in a grid that suits an upright sheet of paper.
/// If it takes several sheets, no row of panels is cut between two of them.
pub fn page(title: &str, notes: &[String], panels: &[Panel]) -> String {
    let largest = |panels: &[Panel], size: fn(&Panel) -> f64| {
        panels.iter().map(size).fold(0.0, f64::max) + MARGIN
    };
    let (wide, tall) = (largest(panels, Panel::width), largest(panels, |panel| panel.room().1));
    let upright = (panels.len() as f64 * tall / wide / SHEET).sqrt().ceil() as usize;
    let columns = match panels.len() {
        _ if wide > WIDE_PANEL => 1,
        4 => 2,
        count => upright.max(3).min(count).max(1),
    };
    let grid = columns as f64 * wide - MARGIN;
    let inner = grid.max(9.0 * PITCH);
    let (width, mut body, mut top) = (inner + 2.0 * MARGIN, String::new(), MARGIN / 2.0);
    let titles = wrapped(title, inner / 1.3).into_iter().map(|line| ("title", line));
    let notes = notes.iter().flat_map(|note| wrapped(note, inner)).map(|line| ("note", line));
    for (class, line) in titles.chain(notes) {
        top += LINE;
        body += &label(class, width / 2.0, top, &line);
    }
    top += MARGIN * 0.75;
    let is_one_sheet = top + panels.len().div_ceil(columns) as f64 * tall <= ONE_SHEET * width;
    // Each row's sheet and its top on that sheet. The fullest sheet sets the height of all.
    let (mut places, mut sheet, mut sheet_height) = (Vec::new(), 0.0, top);
    for row in panels.chunks(columns) {
        let tall = largest(row, |panel| panel.room().1);
        if !is_one_sheet && !places.is_empty() && top + tall > SHEET * width {
            (sheet, top) = (sheet + 1.0, MARGIN);
        }
        places.push((sheet, top));
        top += tall;
        sheet_height = top.max(sheet_height);
    }
    for (index, panel) in panels.iter().enumerate() {
        let (left, (sheet, top)) =
            ((width - grid + panel.width() - panel.size.0) / 2.0, places[index / columns]);
        body += &panel.placed(left + (index % columns) as f64 * wide, sheet * sheet_height + top);
    }
    let (height, title) = (sheet * sheet_height + top, escaped(title));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title>
<style>{STYLE}@page{{size:{width}px {sheet_height}px;margin:0}}</style>
<defs><marker id="head" viewBox="0 0 10 10" refX="6" refY="5" markerWidth="3.6" markerHeight="3.6" orient="auto"><path d="M0 0L10 5L0 10z" fill="#8a2f08"/></marker></defs>
<rect width="{width}" height="{height}" rx="12" fill="#fff"/>
{body}
</svg>
"##
    )
}

pub fn label(class: &str, x: f64, y: f64, text: &str) -> String {
    format!(r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, escaped(text))
}

/// `text` in lines that fit `width`, broken after spaces and arrows where it has them.
pub fn wrapped(text: &str, width: f64) -> Vec<String> {
    let (room, text) = ((width / CHARACTER) as usize, printable(text));
    let mut lines = vec![String::new()];
    for word in text.split_inclusive([' ', '→', '-']) {
        for piece in word.chars().collect::<Vec<_>>().chunks(room).map(String::from_iter) {
            let last = lines.len() - 1;
            match console::measure_text_width((lines[last].clone() + &piece).trim_end()) <= room {
                true => lines[last] += &piece,
                false => lines.push(piece),
            }
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

/// `text` as the content of an element: it can hold no markup, and nothing that XML forbids.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
