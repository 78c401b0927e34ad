//! Chord's part of the panel.

use leptos::prelude::*;

use super::Chord;
use crate::chord::{hops, words};
use crate::limits::shortened;
use crate::scenario::Change;
use crate::ui::components::{
    Amounts, DataTable, Disclosure, LineChart, PairForm, Segmented, Select, SettingField, remove_a_node,
};
use crate::ui::explore::positions::position;
use crate::ui::playback::Cue;

#[component]
pub fn ChordControls() -> impl IntoView {
    let chord = expect_context::<Chord>();
    let rule = move || chord.situation.get().query.rule;
    view! {
        <Show when=move || chord.situation.get().asker.is_some()>
            <div class="row chord-query">
                <Asker />
                <label class="field">
                    <span>"Key to look up"</span>
                    <input
                        type="text"
                        spellcheck="false"
                        autocomplete="off"
                        autocapitalize="off"
                        prop:value=move || chord.situation.get().find.clone()
                        on:input:target=move |event| chord.ask(|_, find| *find = event.target().value())
                    />
                </label>
            </div>
            <HopButtons />
            <FingerTable />
            <Segmented label="Lookup rule" chosen=rule on_choose=move |rule| chord.ask(|query, _| query.rule = rule) />
            <p class="hint">{move || words::rule(rule())}</p>
        </Show>
        <div class="row even">
            <button on:click=move |_| _ = chord.app.edit(chord.join())>"Add node"</button>
            <button on:click=move |_| remove_a_node(chord.app)>"Remove a node"</button>
        </div>
    }
}

#[component]
fn Asker() -> impl IntoView {
    let chord = expect_context::<Chord>();
    let names = Memo::new(move |_| {
        chord.situation.get().network.nodes.iter().map(|node| node.name.clone()).collect::<Vec<_>>()
    });
    let chosen = Memo::new(move |_| chord.situation.get().asker.unwrap_or_default());
    let on_choose = Callback::new(move |index: usize| {
        if let Some(name) = names.get_untracked().get(index) {
            chord.ask(|query, _| query.from.clone_from(name));
        }
    });
    move || view! { <Select label="Node that asks" options=names.get() chosen on_choose /> }
}

#[component]
fn HopButtons() -> impl IntoView {
    let chord = expect_context::<Chord>();
    let has_hops = move || chord.situation.get().lookup.as_ref().is_some_and(|lookup| lookup.hops() > 0);
    let shown = move || chord.situation.get().progress().map_or(0, |progress| progress.0);
    let next = move || chord.situation.get().progress().and_then(|(shown, hops)| (shown < hops).then_some(shown + 1));
    let go_back = move |_| {
        if let Some(hop) = untrack(shown).checked_sub(1) {
            chord.show_hop(hop, Cue::HoldAt(1.0));
        }
    };
    view! {
        <Show when=has_hops>
            <div class="row even">
                <button aria-disabled=move || (shown() == 0).to_string() on:click=go_back>"Previous hop"</button>
                <button class="primary" on:click=move |_| chord.show_hop(untrack(next).unwrap_or(0), Cue::PlayFrom(0.0))>
                    {move || if next().is_some() { "Next hop" } else { "Step through" }}
                </button>
            </div>
        </Show>
    }
}

/// The asking node's table, and that of the node which a lookup has reached.
#[component]
pub fn FingerTable() -> impl IntoView {
    let situation = expect_context::<Chord>().situation;
    let askers = Memo::new(move |_| {
        let now = situation.get();
        now.asker.map(|asker| words::finger_table(&now, asker, "Finger table")).unwrap_or_default()
    });
    let reached = Memo::new(move |_| {
        let now = situation.get();
        let Some(node) = now.current().filter(|&node| Some(node) != now.asker) else { return Default::default() };
        words::finger_table(&now, node, &format!("Fingers of {}", shortened(&now.network.nodes[node].name, 32)))
    });
    view! { <div class="fingers"><DataTable table=reached /><DataTable table=askers /></div> }
}

#[component]
pub fn ChordFolds() -> impl IntoView {
    let chord = expect_context::<Chord>();
    let (app, rule) = (chord.app, Memo::new(move |_| chord.situation.get().query.rule));
    let changed = Memo::new(move |_| words::changed_fingers(&chord.situation.get()));
    let join = move |[name, at]: [String; 2]| {
        let id = position(&app.setup.get_untracked(), &at);
        app.try_edit(id.and_then(|id| chord.situation.get_untracked().join_at(&name, id)))
    };
    view! {
        <Show when=move || !changed.read().rows.is_empty()>
            <Disclosure title="Which fingers changed">
                <div class="fingers"><DataTable table=changed /></div>
            </Disclosure>
        </Show>
        <Disclosure title="Change the ring">
            <Show when=move || app.setup.read().space.whiteboard.is_some() fallback=Amounts>
                <PairForm fields=[("Node", "N26"), ("Identifier", "26")] action="Join" tries_examples=true on_submit=Callback::new(join) />
                <SettingField
                    label="Ring size"
                    read=|setup| setup.space.whiteboard.unwrap_or_default().to_string()
                    change=|typed| crate::limits::RING_SIZE.parse(typed).map(Change::RingSize)
                />
            </Show>
        </Disclosure>
        <Disclosure title="How hops grow with nodes">
            {move || {
                let chart = hops::chart(rule.get());
                let conditions = chart.conditions.clone();
                view! { <p class="hint">{conditions}</p> <LineChart chart=Signal::stored(Some(chart)) /> }
            }}
        </Disclosure>
    }
}
