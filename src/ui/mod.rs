//! The page. Only this module knows Leptos and the browser.
//!
//! Each view has a folder. `components` holds what they share, `shell` what surrounds them, and `app` their state.

mod app;
mod browser;
mod coding;
mod compare;
mod components;
mod counting;
mod course;
mod explore;
mod import;
mod learn;
mod live_figure;
mod painter;
mod parts;
mod playback;
mod practice;
mod rests;
mod screen;
mod share;
mod shell;
mod start;
mod stepping;
mod teach;
mod worker;

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use shell::Site;

const FIRST_MEMORY_BYTES: usize = 16 << 20;

pub fn start() {
    // The abort that follows a panic reaches `boot.js`, which shows the way on.
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    // The allocator asks the browser for memory 64 kB at a time, which is slow. This has it ask once, and keep it.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(FIRST_MEMORY_BYTES)));
    if let Some(root) = document().get_element_by_id("app") {
        start::keep_written(&root);
        root.set_text_content(None);
        leptos::mount::mount_to(root.unchecked_into(), Site).forget();
        document().document_element().iter().for_each(|root| root.set_class_name(""));
    }
}

/// Start as it opens, for visitors and search engines to read before the program has arrived, or without it.
#[cfg(not(target_family = "wasm"))]
pub fn start_as_html() -> String {
    Owner::new().with(|| Site().to_html())
}
