//! Paints shapes on a canvas. It decides nothing.

use std::cell::RefCell;
use std::f64::consts::TAU;

use leptos::prelude::{ArcTrigger, Notify, Track, document};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::scene::palette::Colour;
use crate::scene::{Align, DASH, FONT, Shape, Xy, baseline, font_weight, left_to_right};

/// Remembers the context's settings, because each one that is set costs a call and a parse.
struct Painter {
    context: CanvasRenderingContext2d,
    fill: Option<u32>,
    stroke: Option<u32>,
    alpha: f64,
    line_width: f64,
    pixel_ratio: f64,
    is_bold: Option<bool>,
    align: Option<Align>,
}

thread_local! {
    static FONT_LOADED: ArcTrigger = ArcTrigger::new();
    static COLOURS: RefCell<Vec<Option<(u32, JsValue)>>> = RefCell::new(vec![None; KEPT_COLOURS]);
}

/// Text is set at this one size and then scaled, since a browser takes milliseconds to prepare each new size.
const FONT_SIZE: u32 = 32;
/// A prime, so that similar colours get different places.
const KEPT_COLOURS: usize = 509;

// `web_sys` takes a colour only as Rust text, which it would decode for every dot.
#[wasm_bindgen]
extern "C" {
    type Styles;

    #[wasm_bindgen(method, setter = fillStyle)]
    fn set_fill(this: &Styles, colour: &JsValue);

    #[wasm_bindgen(method, setter = strokeStyle)]
    fn set_stroke(this: &Styles, colour: &JsValue);
}

/// Loads the typeface's files for this text. A canvas keeps whatever font it was painted in, so painters are then told.
pub fn load_font(text: &str) {
    let notify = Closure::once(|_| FONT_LOADED.with(Notify::notify));
    let _ = document().fonts().load_with_text(&format!("16px {FONT}"), text).then(&notify);
    notify.forget();
}

/// Call this in an effect that paints, and the effect runs again once the typeface has loaded.
pub fn track_font() {
    FONT_LOADED.with(Track::track);
}

pub fn pixel_size(size: Xy, pixel_ratio: f64) -> [u32; 2] {
    [size.x, size.y].map(|length| (length * pixel_ratio + 0.5) as u32)
}

/// Paints, and reads the pixels back as RGBA.
pub fn pixels(canvas: &HtmlCanvasElement, size: Xy, pixel_ratio: f64, shapes: &[Shape]) -> Vec<u8> {
    // The first request fixes a canvas's settings. This one keeps its pixels off the graphics card.
    let settings = super::browser::object(&[("willReadFrequently", true.into())]);
    let Ok(Some(context)) = canvas.get_context_with_context_options("2d", &settings) else { return Vec::new() };
    paint(canvas, size, pixel_ratio, shapes);
    let context: CanvasRenderingContext2d = context.unchecked_into();
    context
        .get_image_data(0.0, 0.0, canvas.width().into(), canvas.height().into())
        .map_or(Vec::new(), |image| image.data().0)
}

/// `size` is in CSS pixels, as the shapes are.
pub fn paint(canvas: &HtmlCanvasElement, size: Xy, pixel_ratio: f64, shapes: &[Shape]) {
    let [width, height] = pixel_size(size, pixel_ratio);
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let Ok(Some(context)) = canvas.get_context("2d") else { return };
    let context: CanvasRenderingContext2d = context.unchecked_into();
    // Otherwise some browsers round each letter to whole pixels, and text outgrows the room measured for it.
    let _ = js_sys::Reflect::set(&context, &"textRendering".into(), &"geometricPrecision".into());
    context.set_line_join("round");
    let mut painter = Painter {
        context,
        fill: None,
        stroke: None,
        alpha: -1.0,
        line_width: -1.0,
        pixel_ratio,
        is_bold: None,
        align: None,
    };
    painter.zoom(1.0);
    painter.context.clear_rect(0.0, 0.0, size.x + 1.0, size.y + 1.0);
    shapes.iter().for_each(|shape| painter.shape(shape));
}

impl Painter {
    fn shape(&mut self, shape: &Shape) {
        match *shape {
            Shape::Dot { centre, radius, colour } => {
                self.arc(centre, radius, 0.0, 1.0);
                self.filling(colour).fill();
            }
            Shape::Arc { centre, radius, start, sweep, width, colour } => {
                self.arc(centre, radius, start, sweep);
                self.stroke(width, colour);
            }
            Shape::Rect { rect, corner: 0.0, colour } => {
                self.filling(colour).fill_rect(rect.x, rect.y, rect.width, rect.height)
            }
            Shape::Rect { rect, corner, colour } => {
                self.context.begin_path();
                let _ = self.context.round_rect_with_f64(rect.x, rect.y, rect.width, rect.height, corner);
                self.filling(colour).fill();
            }
            Shape::Line { ref points, width, dashed, colour } => {
                self.path(points);
                if dashed {
                    let _ = self.context.set_line_dash(&js_sys::Array::of1(&DASH.into()));
                }
                self.stroke(width, colour);
                if dashed {
                    let _ = self.context.set_line_dash(&js_sys::Array::new());
                }
            }
            Shape::Polygon { ref points, colour } => {
                self.path(points);
                self.filling(colour).fill();
            }
            Shape::Text { at, ref text, size, bold, align, colour } => {
                let scale = size / f64::from(FONT_SIZE);
                self.font(bold, align);
                self.zoom(scale);
                let _ = self.filling(colour).fill_text(&left_to_right(text), at.x / scale, baseline(at, size) / scale);
                self.zoom(1.0);
            }
        }
    }

    fn arc(&self, centre: Xy, radius: f64, start: f64, sweep: f64) {
        self.context.begin_path();
        // The canvas counts angles from three o'clock.
        let _ = self.context.arc(centre.x, centre.y, radius, (start - 0.25) * TAU, (start - 0.25 + sweep) * TAU);
    }

    fn path(&self, points: &[Xy]) {
        self.context.begin_path();
        points.iter().for_each(|point| self.context.line_to(point.x, point.y));
    }

    fn filling(&mut self, colour: Colour) -> &CanvasRenderingContext2d {
        if self.fill.replace(colour.rgb) != Some(colour.rgb) {
            self.set_colour(colour, Styles::set_fill);
        }
        self.set_alpha(colour);
        &self.context
    }

    fn stroke(&mut self, width: f64, colour: Colour) {
        if self.stroke.replace(colour.rgb) != Some(colour.rgb) {
            self.set_colour(colour, Styles::set_stroke);
        }
        self.set_alpha(colour);
        if std::mem::replace(&mut self.line_width, width) != width {
            self.context.set_line_width(width);
        }
        self.context.stroke();
    }

    /// Hands the browser a string that it has seen before, and need not parse again.
    fn set_colour(&self, colour: Colour, set: fn(&Styles, &JsValue)) {
        COLOURS.with_borrow_mut(|colours| {
            let kept = &mut colours[colour.rgb as usize % KEPT_COLOURS];
            kept.take_if(|kept| kept.0 != colour.rgb);
            set(self.context.unchecked_ref(), &kept.get_or_insert_with(|| (colour.rgb, colour.css().into())).1);
        });
    }

    fn set_alpha(&mut self, colour: Colour) {
        if std::mem::replace(&mut self.alpha, colour.alpha) != colour.alpha {
            self.context.set_global_alpha(colour.alpha);
        }
    }

    fn zoom(&self, scale: f64) {
        let scale = scale * self.pixel_ratio;
        let _ = self.context.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0);
    }

    fn font(&mut self, is_bold: bool, align: Align) {
        if self.is_bold.replace(is_bold) != Some(is_bold) {
            self.context.set_font(&format!("{} {FONT_SIZE}px {FONT}", font_weight(is_bold)));
        }
        if self.align.replace(align) != Some(align) {
            self.context.set_text_align(match align {
                Align::Left => "left",
                Align::Centre => "center",
                Align::Right => "right",
            });
        }
    }
}
