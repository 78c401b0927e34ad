//! Good manners inside someone else's page.

use std::cell::RefCell;
use std::future::poll_fn;
use std::task::Poll;

use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{IntersectionObserver, IntersectionObserverEntry};

type Waiting = Vec<Box<dyn FnOnce()>>;

thread_local! {
    /// What waits for the frame to be scrolled into view. `None` while it is in view.
    static WAITING: RefCell<Option<Waiting>> = const { RefCell::new(None) };
}

pub fn is_inside() -> bool {
    window().top().ok().flatten().is_some_and(|top| top != window())
}

/// Taking the focus, or scrolling to something, would also scroll the page around the frame.
pub fn may_draw_attention() -> bool {
    !is_inside() || document().has_focus().unwrap_or_default()
}

pub fn follow_visibility() {
    let Some(root) = document().document_element().filter(|_| is_inside()) else { return };
    WAITING.set(Some(Vec::new()));
    let follow = |entries: Array| {
        if entries.at(-1).unchecked_into::<IntersectionObserverEntry>().is_intersecting() {
            WAITING.take().into_iter().flatten().for_each(|then| then());
        } else {
            WAITING.with_borrow_mut(|waiting| _ = waiting.get_or_insert_default());
        }
    };
    match IntersectionObserver::new(Closure::<dyn FnMut(Array)>::new(follow).into_js_value().unchecked_ref()) {
        Ok(observer) => observer.observe(&root),
        Err(_) => WAITING.set(None),
    }
}

/// Now, or else when the frame is next in view.
pub fn when_in_view(then: Box<dyn FnOnce()>) {
    match WAITING.take() {
        Some(mut waiting) => {
            waiting.push(then);
            WAITING.set(Some(waiting));
        }
        None => then(),
    }
}

/// Waits, in a job, until the frame is in view.
pub async fn in_view() {
    poll_fn(|context| {
        let waker = context.waker().clone();
        let wait = |waiting: &mut Waiting| waiting.push(Box::new(|| waker.wake()));
        WAITING.with_borrow_mut(|waiting| waiting.as_mut().map(wait).map_or(Poll::Ready(()), |()| Poll::Pending))
    })
    .await;
}
