//! The selected node: what it holds, and everything that can be done to it.

use std::sync::Arc;

use leptos::prelude::*;

use super::positions::positions;
use crate::analysis::When;
use crate::limits::{Limit, Refusal};
use crate::numbers::percent;
use crate::report::inspect::{Target, describe, pile};
use crate::scenario::{Change, Decimal, Node, Setup};
use crate::ui::app::use_app;
use crate::ui::components::{Disclosure, Glyph, Icon, RichText, Slider, TextField};
use crate::ui::playback::Cue;

/// A point's slider moves it by half a degree, or by one position on a small ring.
const MOST_STOPS: u64 = 720;

/// The node as it is now, for as long as it is in the cluster.
type Selected = Memo<Option<Arc<Node>>>;

fn name_of(node: Selected) -> String {
    node.get_untracked().map(|node| node.name.clone()).unwrap_or_default()
}

#[component]
pub fn SelectedNode() -> impl IntoView {
    let app = use_app();
    view! {
        <For each=move || app.selected.get() key=|&id| id let:id>
            <NodeEditor id />
        </For>
    }
}

#[component]
fn NodeEditor(id: u32) -> impl IntoView {
    let app = use_app();
    let node: Selected = Memo::new(move |_| app.setup.read().by_id(id).cloned());
    let is_down = move || node.get().is_some_and(|node| node.down);
    let summary = move || {
        let outcome = app.outcome.get()?;
        Some(pile(&outcome, outcome.main(), outcome.roster.row_of(id)?))
    };
    let has_typed_points = move || {
        let setup = app.setup.read();
        setup.space.whiteboard.is_some() || !setup.system.is_real() && node.get().is_some_and(|node| node.is_typed())
    };
    let has_movable_points = move || {
        app.setup.read().system.has_movable_points()
            && app.outcome.get().is_some_and(|outcome| outcome.pointed_result().is_some())
    };

    view! {
        <section class="selected stack" aria-label="Selected node">
            <div class="title">
                <p><RichText text=Signal::derive(move || summary().unwrap_or_default()) /></p>
                <button class="quiet" aria-label="Show all nodes" on:click=move |_| app.selected.set(None)>
                    <Icon glyph=Glyph::Close />
                </button>
            </div>
            <div class="even">
                <button on:click=move |_| _ = app.edit(Change::Health { node: name_of(node), down: !untrack(is_down) })>
                    {move || if is_down() { "Recover this node" } else { "Fail this node" }}
                </button>
                <button on:click=move |_| _ = app.edit(Change::Remove(name_of(node)))>"Take it away"</button>
            </div>
            <Disclosure title="Name, weight and points" open=untrack(|| app.with_link(|link| link.topic.is_none()))>
                <div class="row">
                    <NodeField
                        node
                        label="Name"
                        read=|node| node.name.clone()
                        change=|_, node, to| Ok(Change::Rename { node, to: to.into() })
                    />
                    <NodeField
                        node
                        label="Weight"
                        read=|node| node.weight.to_string()
                        change=|_, node, typed| Ok(Change::Weight { node, weight: Decimal::weight(typed)? })
                    />
                    <NodeField
                        node
                        label="Zone"
                        read=|node| node.zone.clone()
                        change=|_, node, zone| Ok(Change::Zone { node, zone: zone.into() })
                    />
                </div>
                <Show when=has_typed_points>
                    <NodeField
                        node
                        label="Positions"
                        read=typed_positions
                        change=|setup, node, at| Ok(Change::Place { node, at: positions(setup, at)? })
                    />
                </Show>
                <Show when=has_movable_points>
                    <PointMover id node />
                </Show>
            </Disclosure>
        </section>
    }
}

fn typed_positions(node: &Node) -> String {
    let positions = if node.is_typed() { node.points.chosen() } else { Vec::new() };
    positions.iter().map(u64::to_string).collect::<Vec<_>>().join(", ")
}

#[component]
fn NodeField(
    node: Selected,
    label: &'static str,
    read: fn(&Node) -> String,
    /// Gets the node's name, and what was typed.
    change: fn(&Setup, String, &str) -> Result<Change, Refusal>,
) -> impl IntoView {
    let app = use_app();
    let commit = move |typed: String| app.try_edit(change(&app.setup.get_untracked(), name_of(node), &typed));
    view! {
        <TextField
            label
            value=Signal::derive(move || node.get().map(|node| read(&node)).unwrap_or_default())
            on_commit=Callback::new(commit)
        />
    }
}

/// Dragging a point, for the keyboard.
#[component]
fn PointMover(id: u32, node: Selected) -> impl IntoView {
    let (app, chosen) = (use_app(), RwSignal::new(0));
    let last = move || node.get().map_or(0, |node| node.point_count(app.setup.read().vnodes) - 1);
    let point = move || chosen.get().min(last() as u32);
    let choose = move |typed: String| {
        app.report(Limit::new("A point’s number", 0, untrack(last)).parse_small(&typed).map(|point| chosen.set(point)))
    };
    let stops = move || app.setup.read().space.last().saturating_add(1).min(MOST_STOPS);
    let turn = Memo::new(move |_| {
        let outcome = app.outcome.get()?;
        let seat = outcome.roster.member(outcome.roster.row_of(id)?).seat(When::After)?;
        Some(outcome.keys.space.turn(outcome.point_position(seat, point())?))
    });
    let turn = move || turn.get().unwrap_or_default();
    let slide = move |stop: u32| {
        let (point, to) = untrack(|| (point(), app.setup.get().space.at_turn(f64::from(stop) / stops() as f64)));
        app.adjust(Some(Change::MovePoint { node: name_of(node), point, to }.into()), Cue::CatchUp);
    };
    let arc = move || {
        let outcome = app.outcome.get()?;
        let target = Target::Point { row: outcome.roster.row_of(id)?, index: point() };
        Some(describe(&outcome, outcome.pointed_result()?, &target))
    };

    view! {
        <div class="row point-mover">
            <TextField label="Point" value=Signal::derive(move || point().to_string()) on_commit=Callback::new(choose) />
            <div class="field">
                <span aria-hidden="true">"Move the point"</span>
                <Slider
                    label="Move the point"
                    most=Signal::derive(move || stops() as u32 - 1)
                    value=Signal::derive(move || (turn() * stops() as f64 + 0.5) as u32)
                    spoken=Signal::derive(move || format!("{} of the way round", percent(turn())))
                    on_slide=Callback::new(slide)
                    on_settle=Callback::new(move |()| app.end_gesture())
                />
            </div>
        </div>
        <p class="hint"><RichText text=Signal::derive(move || arc().unwrap_or_default()) /></p>
    }
}
