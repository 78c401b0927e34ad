//! The browser's services, each behind a few plain functions.

pub mod address;
pub mod download;
mod job;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget};

pub use job::Job;

/// Milliseconds since the page began to load.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Listens for as long as the page lives.
pub fn listen(target: &EventTarget, event: &str, handle: Box<dyn FnMut(Event)>) {
    let _ = target.add_event_listener_with_callback(event, Closure::wrap(handle).into_js_value().unchecked_ref());
}

pub fn later(milliseconds: i32, then: Box<dyn FnOnce()>) {
    let then = Closure::once_into_js(then);
    let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(then.unchecked_ref(), milliseconds);
}

pub fn next_frame(then: Box<dyn FnOnce()>) {
    let _ = window().request_animation_frame(Closure::once_into_js(then).unchecked_ref());
}

/// Follows a media query.
pub fn media(query: &str) -> RwSignal<bool> {
    let matches = RwSignal::new(false);
    if let Ok(Some(list)) = window().match_media(query) {
        matches.set(list.matches());
        listen(&list.clone(), "change", Box::new(move |_| matches.set(list.matches())));
    }
    matches
}

/// Follows the device's pixel ratio. A query matches one ratio only, so each change needs a new one.
pub fn follow_pixel_ratio(ratio: RwSignal<f64>) {
    let current = window().device_pixel_ratio();
    ratio.set(current);
    if let Ok(Some(list)) = window().match_media(&format!("(resolution: {}dppx)", crate::numbers::fixed(current, 6))) {
        let on_change = Closure::once_into_js(Box::new({
            let list = list.clone();
            move || {
                list.set_onchange(None);
                follow_pixel_ratio(ratio);
            }
        }) as Box<dyn FnOnce()>);
        list.set_onchange(Some(on_change.unchecked_ref()));
    }
}

/// Puts text on the clipboard, and says whether that worked.
pub fn copy(text: &str, then: impl Fn(bool) + Clone + 'static) {
    let clipboard = window().navigator().clipboard();
    // Pages that are not served securely have none.
    if clipboard.is_undefined() {
        return then(false);
    }
    let written = js_sys::futures::JsFuture::from(clipboard.write_text(text));
    leptos::task::spawn_local(async move { then(written.await.is_ok()) });
}

/// A random number from the system, or from the clock if it has none to give.
pub fn random() -> u32 {
    getrandom::u32().unwrap_or_else(|_| (now() * 1000.0) as u32)
}
