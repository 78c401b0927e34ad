//! The page. Only this module knows Leptos and the browser.

mod app;
mod browser;
mod controls;
mod element;
mod explore;
mod figure;
mod header;
mod painter;
mod playback;
mod widgets;

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use app::App;
use element::{all, el, flag, live, when};

pub fn start() {
    // The abort that follows a panic reaches `boot.js`, which shows the way on.
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    if let Some(root) = document().get_element_by_id("app") {
        root.set_text_content(None);
        leptos::mount::mount_to(root.unchecked_into(), page).forget();
    }
}

fn page() -> AnyView {
    let app = App::new();
    let main = el("main").live_attr("aria-busy", flag(move || app.is_busy())).holding(explore::explore(app));
    all(vec![header::header(app), main, live(move || alert(app))])
}

fn alert(app: App) -> AnyView {
    let message = app.alert.get();
    when(!message.is_empty(), || {
        let dismiss = controls::button("Dismiss", move || app.alert.set(String::new()));
        widgets::group("alert", vec![el("p").attr("role", "alert").saying(&message), dismiss])
    })
}
