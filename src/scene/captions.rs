//! What is written under the piles: as much of each one's name, count and zone as there is room for.

use super::contents::PileContents;
use super::frame::Frame;
use super::geometry::{Rect, xy};
use super::shape::{CHIP_HEIGHT, chip_rect};
use super::spread;
use super::text::{SMALLEST, bold_width};
use crate::analysis::{Row, When, short_names};

/// The space between neighbouring chips, and between neighbouring figures.
const CHIP_GAP: f64 = 1.0;
const FIGURE_GAP: f64 = 4.0;
/// From the piles' baseline to the top of the chips, and from one line of text to the next, in ems.
const DROP: f64 = 0.6;
const LINE: f64 = 1.45;
/// No picture has room to name more piles than this, so their names are not even measured.
const MOST_NAMED: usize = 100;

pub struct Captions {
    size: f64,
    /// The lines over which the chips are staggered. With none, only the nodes in focus are named.
    tiers: usize,
    /// The figures' size, and whether they are rounded to fit.
    figures: Option<(f64, bool)>,
    /// By row, or empty.
    zones: Vec<String>,
}

impl Captions {
    /// For piles that stand in cells of this size, captions included.
    pub fn fitting(frame: &Frame<'_>, cell: Rect, usual: f64, contents: &[Vec<PileContents>; 2]) -> Self {
        let roster = &frame.outcome.roster;
        let mut captions = Self { size: (usual * 0.9).max(SMALLEST), tiers: 0, figures: None, zones: Vec::new() };
        if roster.members.len() > MOST_NAMED {
            return captions;
        }
        let chip = roster.rows().map(|row| chip_rect(cell.centre(), roster.short_name(row), 1.0).width);
        let chip = chip.fold(CHIP_HEIGHT, f64::max);
        let size = |tiers: usize| ((cell.width * tiers as f64 - CHIP_GAP) / chip).min(cell.height / 4.0 / tiers as f64);
        let Some(tiers) = (1..=3).find(|&tiers| size(tiers) >= SMALLEST) else { return captions };
        let most = if tiers == 1 { usual } else { usual * 0.8 };
        (captions.tiers, captions.size) = (tiers, (size(tiers) * 0.9).min(most).max(SMALLEST));
        if tiers > 1 || cell.height < captions.size * 7.0 {
            return captions;
        }
        let size_for = |widest: f64| ((cell.width - FIGURE_GAP) / widest).min(captions.size);
        let figures = |is_rounded| {
            let widths = contents.iter().flatten().map(|pile| bold_width(&pile.figure(is_rounded), 1.0));
            (size_for(widths.fold(0.0, f64::max)), is_rounded)
        };
        captions.figures = [false, true].into_iter().map(figures).find(|figures| figures.0 >= SMALLEST);

        let zones = frame.outcome.setup(When::After).zones();
        let zones: Vec<&str> = zones.iter().map(|zone| &**zone).collect();
        let labels = short_names(&zones);
        let fits = labels.iter().all(|label| bold_width(label, captions.small()) + FIGURE_GAP <= cell.width);
        if !zones.is_empty() && fits && cell.height > captions.size * 10.0 {
            let label = |row| zones.iter().position(|zone| *zone == roster.node(row).zone).map(|at| labels[at].clone());
            captions.zones = roster.rows().map(|row| label(row).unwrap_or_default()).collect();
        }
        captions
    }

    fn small(&self) -> f64 {
        (self.size * 0.85).max(SMALLEST)
    }

    /// Whether every pile has room for a word of its own.
    pub fn are_roomy(&self) -> bool {
        self.tiers == 1
    }

    pub fn height(&self) -> f64 {
        let lines = f64::from(self.figures.is_some()) + f64::from(!self.zones.is_empty());
        self.size * (DROP + CHIP_HEIGHT * self.tiers.max(1) as f64 + LINE * lines + 0.2)
    }

    /// `strip` is the room under the piles.
    pub fn draw(&self, frame: &mut Frame<'_>, strip: Rect, wells: &[Rect], contents: &[Vec<PileContents>; 2]) {
        if self.tiers == 0 {
            return self.call_out(frame, strip, wells);
        }
        let (roster, palette, size) = (&frame.outcome.roster, frame.view.palette, self.size);
        let shown: Vec<_> =
            roster.rows().map(|row| (row, frame.caption_presence(row))).filter(|it| it.1 > 0.0).collect();
        for (place, (row, presence)) in shown.into_iter().enumerate() {
            let member = roster.member(row);
            let at = |ems: f64| xy(wells[row].centre().x, strip.y + size * (DROP + ems));
            let middle = CHIP_HEIGHT * ((place % self.tiers) as f64 + 0.5);
            frame.node_chip(at(middle), size, row, presence);

            let mut down = CHIP_HEIGHT + 0.15 + LINE / 2.0;
            if let Some((size, is_rounded)) = self.figures {
                // Figures switch once, so that every one on show is a real count.
                let is_done = frame.beats.fly >= 1.0 || member.is_down(frame.when());
                let figure = contents[usize::from(is_done)][row].figure(is_rounded);
                if frame.is_in_focus(Some(row)) {
                    frame.scene.bold(at(down), &figure, size, palette.ink.faded(presence));
                } else {
                    frame.scene.text(at(down), &figure, size, palette.muted.faded(presence));
                }
                down += LINE * 0.95;
            }
            if let Some(zone) = self.zones.get(usize::from(row)) {
                frame.scene.text(at(down), zone, self.small(), palette.muted.faded(presence));
            }
        }
    }

    /// Names the nodes in focus, as many as fit, with a line to each one's pile.
    fn call_out(&self, frame: &mut Frame<'_>, strip: Rect, wells: &[Rect]) {
        let (roster, mut room) = (&frame.outcome.roster, strip.width);
        let mut named: Vec<(Row, f64, f64)> = Vec::new();
        for row in frame.named_rows().into_iter().filter(|&row| frame.presence(row) > 0.0) {
            let width = chip_rect(strip.centre(), roster.short_name(row), self.size).width + 2.0 * CHIP_GAP;
            room -= width;
            if room >= 0.0 {
                let x = wells[row].centre().x;
                named.insert(named.partition_point(|other| other.1 <= x), (row, x, width));
            }
        }
        let wanted: Vec<_> = named.iter().map(|label| (label.1, label.2)).collect();
        for (&(row, ..), x) in named.iter().zip(spread::along(&wanted, (strip.x, strip.right()))) {
            let (top, presence) = (xy(x, strip.y + self.size * (DROP + 0.15)), frame.presence(row));
            frame.scene.line(&[wells[row].at(0.5, 1.0), top], 1.0, frame.colour(row).faded(presence));
            frame.node_chip(top.plus(0.0, self.size * CHIP_HEIGHT / 2.0), self.size, row, presence);
        }
    }
}
