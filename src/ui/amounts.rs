//! The three sliders, each with its number field.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlInputElement, InputEvent};

use crate::limits::{self, Limit};
use crate::numbers::count;
use crate::scenario::{Change, Setup};
use crate::ui::app::App;
use crate::ui::controls::{Slider, target};
use crate::ui::element::{effect, el, show, text};
use crate::ui::playback::Cue;
use crate::ui::widgets::group;

#[derive(Clone, Copy)]
pub struct Amount {
    pub limit: Limit,
    pub read: fn(&Setup) -> u32,
    pub change: fn(u32) -> Change,
}

pub fn amounts(app: App) -> AnyView {
    let amounts = [
        Amount { limit: limits::NODES, read: |setup| setup.nodes.len() as u32, change: Change::Nodes },
        Amount { limit: limits::VIRTUAL_NODES, read: |setup| setup.vnodes, change: Change::VirtualNodes },
        Amount { limit: limits::KEYS, read: |setup| setup.keys, change: Change::Keys },
    ];
    let [nodes, vnodes, keys] = amounts;
    // A system that fixes its points has no such setting to show.
    group(
        "amounts",
        vec![nodes.view(app), show(move || app.setup().system.has_vnodes(), move || vnodes.view(app)), keys.view(app)],
    )
}

/// A slider's stops: logarithmic, yet all round numbers, and no two the same.
fn stops(limit: Limit) -> Vec<u32> {
    const DECADE: [u32; 16] = [10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90];
    let decades = (0..7).flat_map(|power| DECADE.map(|stop| stop * 10u32.pow(power)));
    (0..10).chain(decades).filter(|&stop| limit.check(stop.into()).is_ok()).collect()
}

impl Amount {
    fn value(self, app: App) -> u32 {
        (self.read)(&app.setup())
    }

    pub fn view(self, app: App) -> AnyView {
        let stops = stops(self.limit);
        let (last, shown) = (stops.len() - 1, stops.clone());
        let slider = Slider {
            label: self.limit.what,
            most: text(move || last.to_string()),
            value: text(move || {
                // After a refusal, the thumb goes back to the real count.
                app.alert.track();
                shown.partition_point(|&stop| stop < self.value(app)).to_string()
            }),
            spoken: text(move || count(self.value(app)).to_string()),
            slide: Box::new(move |stop| self.adjust(app, Some(&stops[last.min(stop as usize)].to_string()))),
            settle: Box::new(move || app.end_gesture()),
        };
        let label = el("span").attr("aria-hidden", "true").saying(self.limit.what);
        group("amount", vec![label, slider.view(), self.field(app)])
    }

    fn adjust(self, app: App, number: Option<&str>) {
        let cue = if app.is_in_gesture() { Cue::CatchUp } else { Cue::PlayFrom(0.0) };
        app.adjust(number.map(|number| self.limit.parse_small(number).map(self.change)), cue);
    }

    /// Follows every keystroke, and all the digits of one number make one step.
    fn field(self, app: App) -> AnyView {
        let is_typing = RwSignal::new(false);
        let follow = move |field: Element| {
            effect(move || {
                let value = self.value(app).to_string();
                if !(is_typing.get() && app.is_in_gesture()) {
                    field.unchecked_ref::<HtmlInputElement>().set_value(&value);
                }
            });
        };
        let on_input = move |event: Event| {
            let typed = target(&event).value();
            // Typing over the whole number starts a new one.
            if event.dyn_ref::<InputEvent>().and_then(InputEvent::data).is_some_and(|data| data == typed) {
                app.end_gesture();
            }
            is_typing.set(true);
            self.adjust(app, Some(typed.as_str()).filter(|typed| !typed.is_empty()));
        };
        let on_change = move |event: Event| {
            if target(&event).value().is_empty() {
                self.adjust(app, Some(""));
            }
            app.end_gesture();
            is_typing.set(false);
        };
        let on_blur = move |_| {
            app.end_gesture();
            is_typing.set(false);
        };
        let input = el("input").attr("type", "number").attr("inputmode", "numeric").named(self.limit.what);
        let input = input.attr("min", &self.limit.least.to_string()).attr("max", &self.limit.most.to_string());
        input.created(Box::new(follow)).on("input", on_input).on("change", on_change).on("blur", on_blur).view()
    }
}
