//! Reading a file that the user chose.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::File;

use crate::work::Work;

#[wasm_bindgen]
extern "C" {
    type Pending;

    #[wasm_bindgen(method)]
    fn then(this: &Pending, fulfilled: &JsValue, rejected: &JsValue);
}

/// Hands over the file's bytes, still on the browser's side, or `None` if it cannot be read.
pub fn read(file: &File, then: impl Fn(Option<Uint8Array>) + Clone + 'static) {
    let failed = then.clone();
    let fulfilled = Closure::once_into_js(move |buffer: JsValue| then(Some(Uint8Array::new(&buffer))));
    file.array_buffer().unchecked_ref::<Pending>().then(&fulfilled, &super::once(Box::new(move || failed(None))));
}

/// Copies them over in pieces.
pub async fn bytes(array: &Uint8Array, work: &Work) -> Vec<u8> {
    work.begin("Reading the file").await;
    let mut bytes = Vec::with_capacity(array.length() as usize);
    work.in_batches(array.length() as usize, 1 << 20, &mut |range| {
        bytes.extend(array.subarray(range.start as u32, range.end as u32).to_vec())
    })
    .await;
    bytes
}
