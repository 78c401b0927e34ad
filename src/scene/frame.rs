//! What every part of one scheme's picture shares: the moment, the focus and the colours.

use super::geometry::{Rect, Xy, lerp, within};
use super::palette::{Colour, Palette};
use super::shape::chip_rect;
use super::{Beats, Hit, Scene};
use crate::analysis::{Outcome, Row, SchemeResult, When};

use crate::report::inspect::Target;
use crate::report::{Rich, Span};
use crate::scenario::COLOURS;

/// How an outcome is being looked at.
#[derive(Clone, Debug)]
pub struct View {
    /// In CSS pixels.
    pub width: f64,
    pub height: f64,
    pub palette: &'static Palette,
    /// From 0, before the change, to 1, at rest after it.
    pub progress: f64,
    /// Single keys cannot be pointed at while playing, which spares those frames the work.
    pub is_playing: bool,
    /// Leaves arcs and keys uncoloured, while a reader is asked who owns what.
    pub hides_owners: bool,
    /// Leaves the result out of the titles, while an audience is still guessing it.
    pub hides_result: bool,
    /// The id of the one node to show.
    pub selected: Option<u32>,
    /// The key to trace, unless empty.
    pub find: String,
    /// The magnified slice's centre and width, in turns.
    pub lens: Option<(f64, f64)>,
    /// A bold line and a quiet line, for the middle of a whiteboard.
    pub notes: [String; 2],
    /// A named key or a point that is shown as something to drag.
    pub handle: Option<Target>,
    /// Whether a whiteboard's positions are written beside its nodes and keys.
    pub shows_positions: bool,
    /// The names of nodes that the words beside the picture mention. They are labelled however crowded it is.
    pub mentioned: Vec<String>,
}

impl View {
    /// At rest, with nothing selected or traced.
    pub fn still(width: f64, height: f64, palette: &'static Palette) -> Self {
        Self {
            width,
            height,
            palette,
            progress: 1.0,
            is_playing: false,
            hides_owners: false,
            hides_result: false,
            selected: None,
            find: String::new(),
            lens: None,
            notes: Default::default(),
            handle: None,
            shows_positions: true,
            mentioned: Vec::new(),
        }
    }

    /// With a label for every node that these words name.
    pub fn mentioning<'a>(mut self, words: impl IntoIterator<Item = &'a Rich>) -> Self {
        for span in words.into_iter().flat_map(|text| &text.0) {
            if let Span::Node { name, .. } = span {
                self.mentioned.push(name.clone());
            }
        }
        self
    }
}

pub struct Frame<'a> {
    pub outcome: &'a Outcome,
    pub result: &'a SchemeResult,
    pub view: &'a View,
    pub scene: &'a mut Scene,
    pub beats: Beats,
    pub selected: Option<Row>,
    /// The nodes that keep their colour when there is too much to colour it all.
    pub focus: Vec<Row>,
    pub index: usize,
    /// Whether the piles leave room for the tallest of either scheme, so that two pictures have one scale.
    pub shares_scale: bool,
}

/// The side of a square that a finger can hit.
const HANDLE_TARGET: f64 = 48.0;
const MOST_IN_FOCUS: usize = 3;
const MOST_NAMED: usize = 12;

/// The selected node, else the few that changed, else the busiest of many that are all up.
pub fn focus(outcome: &Outcome, result: &SchemeResult, selected: Option<u32>) -> Vec<Row> {
    let changed = outcome.changed_rows();
    match selected.and_then(|id| outcome.roster.row_of(id)) {
        Some(row) => vec![row],
        None if (1..=MOST_IN_FOCUS).contains(&changed.len()) => changed,
        None if is_crowded(outcome) && !outcome.setup(When::After).has_failures() => {
            let by_requests = result.requests.as_ref().map(|[_, after]| outcome.request_peak(after, When::After));
            by_requests.unwrap_or_else(|| outcome.peak(result, When::After)).0.into_iter().collect()
        }
        None => Vec::new(),
    }
}

/// Whether colours would have to repeat.
pub fn is_crowded(outcome: &Outcome) -> bool {
    outcome.roster.members.len() > 2 * usize::from(COLOURS)
}

impl<'a> Frame<'a> {
    pub fn new(outcome: &'a Outcome, index: usize, view: &'a View, scene: &'a mut Scene) -> Self {
        let result = &outcome.results[index];
        let mut beats = Beats::at(if outcome.question.change().is_some() { view.progress } else { 1.0 });
        if result.tally.moves.total + result.tally.copies.total == 0 {
            // A failure moves nothing, so the rest pales only enough for the replicas that take over to show.
            beats.hush *= if outcome.roster.has_health_change() { 0.45 } else { 0.0 };
        }
        let selected = view.selected.and_then(|id| outcome.roster.row_of(id));
        Self {
            outcome,
            result,
            view,
            scene,
            beats,
            selected,
            focus: focus(outcome, result, view.selected),
            index,
            shares_scale: false,
        }
    }

    /// The text in Find a key, if there is any and it can be looked up.
    pub fn traced(&self) -> Option<&'a str> {
        let text = self.view.find.as_str();
        (!text.is_empty() && self.outcome.keys.check(text).is_ok()).then_some(text)
    }

    /// From 0 for a node that is up to 1 for one that is down.
    pub fn downness(&self, row: Row) -> f64 {
        let member = self.outcome.roster.member(row);
        let [before, after] = [When::Before, When::After].map(|when| f64::from(member.is_down(when)));
        if member.is_in(When::After) { lerp(before, after, self.beats.land) } else { before }
    }

    /// A node's own colour, whatever the focus. Only a down node is grey, and a lighter grey stands for no node.
    pub fn own_colour(&self, row: impl Into<Option<Row>>) -> Colour {
        let (palette, roster) = (self.view.palette, &self.outcome.roster);
        row.into()
            .map_or(palette.grey, |row| palette.node(roster.node(row).colour).towards(palette.edge, self.downness(row)))
    }

    pub fn is_in_focus(&self, row: Option<Row>) -> bool {
        row.is_some_and(|row| self.focus.contains(&row))
    }

    /// The nodes to name when not all can be, most important first.
    pub fn named_rows(&self) -> Vec<Row> {
        let (roster, mut rows) = (&self.outcome.roster, self.focus.clone());
        let mentioned = roster.rows_where(&|member| self.view.mentioned.contains(&member.node.name));
        for row in mentioned.into_iter().chain(roster.rows_where(&|member| member.is_down(When::After))) {
            if rows.len() < MOST_NAMED && !rows.contains(&row) {
                rows.push(row);
            }
        }
        rows
    }

    /// How pale a node is for being out of focus, when another is selected or there are many.
    fn paleness(&self, row: Option<Row>) -> f64 {
        match row {
            _ if self.is_in_focus(row) => 0.0,
            _ if self.selected.is_some() => 0.74,
            Some(row) if is_crowded(self.outcome) => 0.64 * (1.0 - self.downness(row)),
            _ => 0.0,
        }
    }

    /// A node's colour, which is pale if it is out of focus.
    pub fn colour(&self, row: impl Into<Option<Row>>) -> Colour {
        let row = row.into();
        self.dimmed(self.own_colour(row), self.paleness(row))
    }

    /// The colour of something that the change moves. Only a selection makes it pale.
    pub fn moved(&self, row: impl Into<Option<Row>>) -> Colour {
        if self.selected.is_some() { self.colour(row) } else { self.own_colour(row) }
    }

    /// The colour of a key that the change leaves alone.
    pub fn still(&self, row: impl Into<Option<Row>>) -> Colour {
        self.still_by(row.into(), 0.62)
    }

    /// As [`Frame::still`], for things that pale by another amount.
    pub fn still_by(&self, row: Option<Row>, amount: f64) -> Colour {
        let is_exempt = self.selected.is_some() || row.is_some_and(|row| self.downness(row) > 0.0);
        let paleness = if is_exempt { 0.0 } else { amount * self.beats.hush };
        self.dimmed(self.own_colour(row), paleness.max(self.paleness(row)))
    }

    /// Something on its way from one owner's colour to another's.
    pub fn changing(&self, from: Option<Row>, to: Option<Row>, t: f64) -> Colour {
        self.moved(from).towards(self.moved(to), t)
    }

    /// A node's label on its colour. A down node's is hollow.
    pub fn node_chip(&mut self, centre: Xy, size: f64, row: Row, presence: f64) {
        let (name, palette) = (self.outcome.roster.short_name(row), self.view.palette);
        let rect = chip_rect(centre, name, size);
        if self.downness(row) < 0.5 {
            let colour = if self.view.mentioned.contains(&self.outcome.roster.node(row).name) {
                self.moved(row)
            } else {
                self.colour(row)
            };
            return self.scene.chip(rect, name, size, colour.faded(presence));
        }
        self.scene.pill(rect, palette.edge.faded(presence));
        self.scene.pill(rect.inset(1.5, 1.5), palette.paper.faded(presence));
        self.scene.bold(centre, name, size, palette.muted.faded(presence));
        self.scene.reserve_chip(rect);
    }

    /// The halo and the generous target of something to drag, which is drawn on top of them.
    pub fn handle(&mut self, centre: Xy, radius: f64, colour: Colour, target: Target) {
        let halo = radius + 9.0;
        self.scene.dot(centre, halo, colour.faded(0.2));
        self.scene.circle(centre, halo, 1.0, colour.faded(0.45));
        self.scene.reserve(Rect::around(centre, halo * 1.5, halo * 1.5));
        self.hit(Rect::around(centre, HANDLE_TARGET, HANDLE_TARGET), target);
    }

    /// Mixed with a background, so that what overlaps does not show through.
    pub fn dimmed(&self, colour: Colour, amount: f64) -> Colour {
        colour.towards(self.view.palette.wash, amount)
    }

    /// How far a node is there: it fades in as it joins, and out once its keys have left.
    pub fn presence(&self, row: Row) -> f64 {
        let member = self.outcome.roster.member(row);
        let arrived = if member.is_in(When::Before) { 1.0 } else { self.beats.land };
        lerp(arrived, f64::from(member.is_in(When::After)), self.beats.settle)
    }

    /// A pile's captions need its whole width, so they are the last of it to come and the first to go.
    pub fn caption_presence(&self, row: Row) -> f64 {
        (self.presence(row) * 16.0 - 15.0).max(0.0)
    }

    /// The side of the change whose roles and owners are on show.
    pub fn when(&self) -> When {
        if self.beats.sweep < 0.5 { When::Before } else { When::After }
    }

    /// The size of ordinary labels in a picture that fills `area`.
    pub fn text_size(&self, area: Rect) -> f64 {
        within(area.width.min(area.height) / 34.0, 11.0, 17.0)
    }

    pub fn hit(&mut self, rect: Rect, target: Target) {
        self.scene.hits.push((rect, Hit { result: self.index, target }));
    }
}
