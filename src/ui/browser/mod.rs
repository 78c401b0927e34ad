//! The browser's services, each behind a few plain functions.

pub mod address;
pub mod download;
pub mod fullscreen;
pub mod iframe;
mod job;
pub mod storage;
pub mod upload;

use std::future::poll_fn;
use std::task::Poll;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

pub use job::Job;

/// False in the native program that writes Start's HTML at build time.
pub const IS_PRESENT: bool = cfg!(target_family = "wasm");

/// Milliseconds since the page began to load.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Listens for as long as the page lives.
pub fn listen(target: &EventTarget, event: &str, handle: Box<dyn FnMut(Event)>) {
    let _ = target.add_event_listener_with_callback(event, Closure::wrap(handle).into_js_value().unchecked_ref());
}

fn once(then: Box<dyn FnOnce()>) -> js_sys::Function {
    Closure::once_into_js(then).unchecked_into()
}

#[wasm_bindgen]
extern "C" {
    type Thenable;

    #[wasm_bindgen(method)]
    fn then(this: &Thenable, fulfilled: &js_sys::Function, rejected: &js_sys::Function);
}

pub fn later(milliseconds: i32, then: impl FnOnce() + 'static) {
    let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&once(Box::new(then)), milliseconds);
}

/// Waits, in a [`Job`], until [`now`] has reached a time.
pub async fn until(time: f64) {
    poll_fn(|context| {
        if now() >= time {
            return Poll::Ready(());
        }
        let waker = context.waker().clone();
        later((time - now()) as i32 + 1, || waker.wake());
        Poll::Pending
    })
    .await;
}

/// A JavaScript object with these fields.
pub fn object(fields: &[(&str, JsValue)]) -> js_sys::Object {
    let object = js_sys::Object::new();
    for (name, value) in fields {
        let _ = js_sys::Reflect::set(&object, &(*name).into(), value);
    }
    object
}

/// In a frame that is scrolled out of view, this waits until it is seen.
pub fn next_frame(then: impl FnOnce() + 'static) {
    let then = Box::new(then);
    iframe::when_in_view(Box::new(|| drop(window().request_animation_frame(&once(then)))));
}

fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

pub fn focus(selector: &str) {
    if let Some(element) = find(selector)
        && iframe::may_draw_attention()
    {
        let _ = element.focus();
    }
}

/// Returns whether there was such an element.
pub fn click(selector: &str) -> bool {
    find(selector).map(|element| element.click()).is_some()
}

/// Scrolls as little as it takes to show an element, or as much of it as fits.
pub fn scroll_to(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if iframe::may_draw_attention() {
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// As [`scroll_to`], once the page has been updated.
pub fn reveal(selector: &'static str) {
    next_frame(move || find(selector).iter().for_each(|element| scroll_to(element)));
}

/// Whether an event happened on, or inside, an element that matches the selector.
pub fn is_within(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

/// Whether a click is the second of a double click. A control that removes something ignores those, since by then
/// another may have slid under the pointer.
pub fn is_repeat(click: &web_sys::MouseEvent) -> bool {
    click.detail() > 1
}

/// Follows a media query.
pub fn media(query: &str) -> RwSignal<bool> {
    let matches = RwSignal::new(false);
    if IS_PRESENT && let Ok(Some(list)) = window().match_media(query) {
        matches.set(list.matches());
        listen(&list.clone(), "change", Box::new(move |_| _ = matches.try_set(list.matches())));
    }
    matches
}

/// Follows the device's pixel ratio. A query matches one ratio only, so each change needs a new one.
pub fn follow_pixel_ratio(ratio: RwSignal<f64>) {
    if !IS_PRESENT {
        return;
    }
    let current = window().device_pixel_ratio();
    ratio.set(current);
    if let Ok(Some(list)) = window().match_media(&format!("(resolution: {}dppx)", crate::numbers::fixed(current, 6))) {
        let on_change = once(Box::new({
            let list = list.clone();
            move || {
                list.set_onchange(None);
                follow_pixel_ratio(ratio);
            }
        }));
        list.set_onchange(Some(&on_change));
    }
}

/// Puts text on the clipboard, and says whether that worked.
pub fn copy(text: &str, then: impl Fn(bool) + Copy + 'static) {
    let clipboard = window().navigator().clipboard();
    // Pages that are not served securely have none.
    if clipboard.is_undefined() {
        return then(false);
    }
    let [copied, failed] = [true, false].map(|is_copied| once(Box::new(move || then(is_copied))));
    clipboard.write_text(text).unchecked_ref::<Thenable>().then(&copied, &failed);
}

/// A random number from the system, or from the clock if it has none to give.
pub fn random() -> u32 {
    getrandom::u32().unwrap_or_else(|_| (now() * 1000.0) as u32)
}
