//! The browser's storage, under keys of this site's own. It may be blocked or full, and nothing here fails for that.

use leptos::prelude::*;
use web_sys::Storage;

/// Project sites on one host share their storage, so each key starts with the site's path.
pub fn key(name: &str) -> String {
    let path = window().location().pathname().unwrap_or_default();
    format!("ringside:{}:{name}", path.trim_end_matches("index.html"))
}

/// Lasts until it is cleared.
pub fn lasting() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

/// Lasts as long as the tab.
pub fn for_tab() -> Option<Storage> {
    window().session_storage().ok().flatten()
}

pub fn get(storage: Option<&Storage>, key: &str) -> Option<String> {
    storage?.get_item(key).ok().flatten()
}

/// Says whether it was kept.
pub fn set(storage: Option<&Storage>, key: &str, value: &str) -> bool {
    storage.is_some_and(|storage| storage.set_item(key, value).is_ok())
}

pub fn keys_under(storage: Option<&Storage>, prefix: &str) -> Vec<String> {
    let Some(storage) = storage else { return Vec::new() };
    (0..storage.length().unwrap_or_default())
        .filter_map(|index| storage.key(index).ok().flatten())
        .filter(|key| key.starts_with(prefix))
        .collect()
}
