//! The page. Only this module knows Leptos and the browser.

mod app;
mod browser;
mod explore;
mod figure;
mod header;
mod painter;
mod playback;
mod widgets;

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use app::App;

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
    view! {
        {header::header(app)}
        <main aria-busy=widgets::flag(move || app.is_busy())>{explore::explore(app)}</main>
        {widgets::live(move || alert(app))}
    }
    .into_any()
}

fn alert(app: App) -> AnyView {
    let message = app.alert.get();
    widgets::when(!message.is_empty(), || {
        view! {
            <div class="alert">
                <p role="alert">{message}</p>
                {widgets::button("Dismiss", move || app.alert.set(String::new()))}
            </div>
        }
        .into_any()
    })
}
