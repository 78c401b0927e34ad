//! Progress in the browser's storage.

use leptos::prelude::*;

use crate::course::progress::{Event, FORMAT, Progress};
use crate::ui::browser::{self, storage};

#[derive(Clone, Copy)]
pub struct Store {
    /// Names this tab's own log.
    tab: u32,
    /// What storage would not take. It still counts until the page is closed.
    unsaved: RwSignal<String>,
}

fn prefix() -> String {
    storage::key(&format!("progress:{FORMAT}:"))
}

impl Store {
    pub fn new() -> Self {
        let store = Self { tab: browser::random(), unsaved: RwSignal::new(String::new()) };
        browser::listen(&window(), "storage", Box::new(move |_| store.unsaved.notify()));
        store
    }

    /// Every tab's logs together. It follows changes from any of them.
    pub fn progress(self) -> Progress {
        let lasting = storage::lasting();
        let logs = storage::keys_under(lasting.as_ref(), &prefix())
            .into_iter()
            .filter_map(|key| storage::get(lasting.as_ref(), &key));
        Progress::read(&logs.chain([self.unsaved.get()]).collect::<Vec<_>>())
    }

    pub fn is_saving(self) -> bool {
        self.unsaved.get().is_empty()
    }

    pub fn record(self, event: &Event) {
        let (lasting, key) = (storage::lasting(), format!("{}{}", prefix(), self.tab));
        let unsaved = self.unsaved.get_untracked() + &event.line(js_sys::Date::now() as u64);
        // Read afresh, so that a reset in another tab is not undone. The line break fences off any damage.
        let log = storage::get(lasting.as_ref(), &key).unwrap_or_default().trim_end().to_owned() + "\n" + &unsaved;
        self.unsaved.set(if storage::set(lasting.as_ref(), &key, &log) { String::new() } else { unsaved });
    }

    pub fn reset(self) {
        let lasting = storage::lasting();
        for key in storage::keys_under(lasting.as_ref(), &prefix()) {
            let _ = lasting.as_ref().map(|lasting| lasting.remove_item(&key));
        }
        self.unsaved.set(String::new());
    }
}
