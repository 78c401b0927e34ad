//! Saving a file.

use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use super::later;
use crate::limits::Refusal;

/// Each piece becomes a blob at once, so that the browser, not the page, holds the growing file.
#[derive(Default)]
pub struct Download {
    pieces: Array,
    failure: Option<JsValue>,
}

impl Download {
    pub fn push(&mut self, bytes: &[u8]) {
        match Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))) {
            Ok(blob) => drop(self.pieces.push(&blob)),
            Err(error) => self.failure = Some(error),
        }
    }

    pub fn save(self, name: &str, media_type: &str) -> Result<(), Refusal> {
        self.offer(name, media_type)
            .map_err(|_| Refusal("The browser could not make the file. It may be too large.".into()))
    }

    fn offer(self, name: &str, media_type: &str) -> Result<(), JsValue> {
        self.failure.map_or(Ok(()), Err)?;
        let options = BlobPropertyBag::new();
        options.set_type(media_type);
        let url = Url::create_object_url_with_blob(&Blob::new_with_blob_sequence_and_options(&self.pieces, &options)?)?;
        let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        anchor.set_href(&url);
        anchor.set_download(name);
        anchor.click();
        // The browser needs the address until the download has started.
        later(60_000, Box::new(move || drop(Url::revoke_object_url(&url))));
        Ok(())
    }
}
