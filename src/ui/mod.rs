//! The page. Only this module knows Leptos and the browser.

mod amounts;
mod app;
mod browser;
mod chart;
mod compare;
mod controls;
pub mod course;
mod element;
mod explore;
mod figure;
mod header;
mod import;
mod painter;
mod playback;
mod screen;
mod widgets;

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::scenario::link::Page;
use app::App;
use element::{all, el, flag, keyed, live, nothing, text, when};

pub fn start() {
    mount("app", page);
}

fn mount(id: &str, view: fn() -> AnyView) {
    // The abort that follows a panic reaches `boot.js`, which shows the way on.
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    if let Some(root) = document().get_element_by_id(id) {
        root.set_text_content(None);
        leptos::mount::mount_to(root.unchecked_into(), view).forget();
    }
}

#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// In `boot.js`.
    #[wasm_bindgen(js_name = loadCourse)]
    fn load_course();
}

fn page() -> AnyView {
    let app = App::new();
    explore::listen_for_shortcuts(app);
    let view = move |_| match app.link.read().page {
        Page::Explore => explore::explore(app),
        Page::Compare => compare::compare(app),
        Page::Learn | Page::Practice => {
            load_course();
            nothing()
        }
    };
    let main = el("main")
        .live_attr("aria-busy", flag(move || app.is_busy()))
        .live_attr("class", text(move || if app.is_in_course() { "course" } else { "" }.into()));
    let main = main
        .child(keyed(move || Some(app.link.read().page as u32), view))
        .holding(el("div").attr("id", "course").view());
    all(vec![header::header(app), main, live(move || alert(app))])
}

fn alert(app: App) -> AnyView {
    let message = app.alert.get();
    when(!message.is_empty(), || {
        let dismiss = controls::button("Dismiss", move || app.alert.set(String::new()));
        widgets::group("alert", vec![el("p").attr("role", "alert").saying(&message), dismiss])
    })
}
