//! Boards at a size for paper, and how many of them fit on a page.

use crate::draw::svg::canvas::Panel;

/// The width and height in millimetres that both A4 and Letter leave inside the margins of
/// `print.css`, less a little for rounding.
const PAGE: (f64, f64) = (180.0, 242.0);
/// The millimetres that a puzzle needs in addition to its board: across, and down with its heading.
const SURROUND: (f64, f64) = (6.0, 18.0);
/// The millimetres that each further line of its heading takes.
const LINE: f64 = 5.0;
/// The smallest and the largest scale, in millimetres to a unit of a panel. At the smallest, labels are about 7
/// points high. At the largest, holes are 12 mm apart.
const SCALES: (f64, f64) = (0.2, 0.3);
/// The most puzzles across and down a page. With more, their headings would not fit.
const MOST: (f64, f64) = (3.0, 4.0);

/// How puzzles are set out on a page.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub across: usize,
    pub down: usize,
    /// Millimetres to a unit of a panel.
    pub scale: f64,
}

impl Grid {
    /// Fits as many panels of this `size` on a page as stay legible, and then makes them as large as it can.
    /// The words over each take up to this many `lines`.
    pub fn for_boards_of(size: (f64, f64), lines: usize) -> Self {
        let fit = |page: f64, surround: f64, board: f64, most: f64| {
            let count = (page / (board * SCALES.0 + surround)).floor().clamp(1.0, most);
            (count as usize, (page / count - surround) / board)
        };
        let (across, wide) = fit(PAGE.0, SURROUND.0, size.0, MOST.0);
        let (down, tall) = fit(PAGE.1, SURROUND.1 + LINE * (lines - 1) as f64, size.1, MOST.1);
        Self { across, down, scale: wide.min(tall).min(SCALES.1) }
    }
}

/// Returns `panel` as an SVG element, as large as fits the page's width and `height` millimetres.
pub fn figure_within(panel: &Panel, height: f64) -> String {
    figure(panel, (PAGE.0 / panel.size.0).min(height / panel.size.1).min(SCALES.1))
}

/// `panel` as an element, with `scale` millimetres to each of its units.
pub fn figure(panel: &Panel, scale: f64) -> String {
    let (width, height) = panel.size;
    format!(
        r#"<svg width="{:.1}mm" height="{:.1}mm" viewBox="0 0 {width} {height}" role="img">{}</svg>"#,
        width * scale,
        height * scale,
        panel.markup
    )
}
