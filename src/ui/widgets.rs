//! The page's building blocks.
//!
//! Every closure and view is boxed on the way in. Leptos compiles a copy of its machinery for each
//! type that it meets, and this keeps the types, and so the download, few.

use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::browser::Job;
use crate::limits::shortened;
use crate::named::Named;
use crate::numbers::fixed;
use crate::report::{Rich, Span, Table};
use crate::scene::palette::{DARK, LIGHT};

/// A value that follows the signals it reads.
pub type Live<T> = Box<dyn FnMut() -> T + Send>;

pub fn text(read: impl FnMut() -> String + Send + 'static) -> Live<String> {
    Box::new(read)
}

/// For ARIA's attributes, which say `true` or `false`.
pub fn flag(mut read: impl FnMut() -> bool + Send + 'static) -> Live<String> {
    text(move || read().to_string())
}

pub fn live(read: impl FnMut() -> AnyView + Send + 'static) -> AnyView {
    (Box::new(read) as Live<AnyView>).into_any()
}

pub fn effect(run: impl FnMut() + 'static) {
    fn start(mut run: Box<dyn FnMut()>) {
        Effect::new(move |_| run());
    }
    start(Box::new(run));
}

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn when(is_shown: bool, view: impl FnOnce() -> AnyView) -> AnyView {
    if is_shown { view() } else { nothing() }
}

/// Builds a view afresh only when `key` changes, so that its fields keep their focus otherwise.
pub fn keyed(
    key: impl Fn() -> Option<u32> + Send + Sync + 'static,
    view: impl Fn(u32) -> AnyView + Send + 'static,
) -> AnyView {
    fn inner(key: Box<dyn Fn() -> Option<u32> + Send + Sync>, view: Box<dyn Fn(u32) -> AnyView + Send>) -> AnyView {
        let key = Memo::new(move |_| key());
        live(move || key.get().map_or_else(nothing, |key| untrack(|| view(key))))
    }
    inner(Box::new(key), Box::new(view))
}

pub fn show(
    is_shown: impl Fn() -> bool + Send + Sync + 'static,
    view: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    keyed(move || is_shown().then_some(0), move |_| view())
}

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn paragraph(class: &'static str, text: &Rich) -> AnyView {
    view! { <p class=class>{rich(text)}</p> }.into_any()
}

pub fn hint(text: &str) -> AnyView {
    paragraph("hint", &crate::rich![text])
}

/// A section that is one click away.
pub fn fold(title: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <details><summary>{title}</summary>{group("stack", children)}</details> }.into_any()
}

/// A node's colours as custom properties, for both themes.
pub fn node_style(colour: u8) -> String {
    let [light, dark] = [LIGHT.node(colour), DARK.node(colour)];
    let [on_light, on_dark] = [light.lettering().css(), dark.lettering().css()];
    format!("--node:light-dark({},{});--on-node:light-dark({on_light},{on_dark})", light.css(), dark.css())
}

pub fn rich(text: &Rich) -> AnyView {
    let span = |span: &Span| {
        let (class, style, text) = match span {
            Span::Text(text) => return text.clone().into_any(),
            Span::Strong(text) => ("strong", String::new(), text.clone()),
            Span::Code(text) => ("code", String::new(), text.clone()),
            Span::Node { name, colour } => ("chip", node_style(*colour), shortened(name, 32)),
        };
        view! { <span class=class style=style>{text}</span> }.into_any()
    };
    text.0.iter().map(span).collect::<Vec<_>>().into_any()
}

pub fn table(table: &Table) -> AnyView {
    let header = |scope: &'static str, content: AnyView| view! { <th scope=scope>{content}</th> }.into_any();
    let row = |cells: Vec<AnyView>| view! { <tr>{cells}</tr> }.into_any();
    let cell = |(column, cell): (usize, &Rich)| {
        if column == 0 { header("row", rich(cell)) } else { view! { <td>{rich(cell)}</td> }.into_any() }
    };
    let headers = row(table.headers.iter().map(|text| header("col", text.clone().into_any())).collect());
    let rows: Vec<AnyView> = table.rows.iter().map(|cells| row(cells.iter().enumerate().map(cell).collect())).collect();
    let grid = when(!rows.is_empty(), || {
        view! {
            <div class="table" tabindex="0" role="group" aria-label=table.caption.clone()>
                <table><caption>{table.caption.clone()}</caption><thead>{headers}</thead><tbody>{rows}</tbody></table>
            </div>
        }
        .into_any()
    });
    vec![grid, when(!table.note.is_empty(), || hint(&table.note))].into_any()
}

/// A button. Its label, and the state that one attribute gives it, may change.
pub struct Button {
    pub class: &'static str,
    pub label: Live<String>,
    pub state: (&'static str, Live<String>),
}

impl Button {
    pub fn new(class: &'static str, label: &str) -> Self {
        let label = label.to_owned();
        Self { class, label: text(move || label.clone()), state: ("aria-disabled", flag(|| false)) }
    }

    pub fn labelled(self, label: impl FnMut() -> String + Send + 'static) -> Self {
        Self { label: text(label), ..self }
    }

    /// ARIA's `aria-disabled` is used over `disabled`, which would throw the keyboard's focus away.
    pub fn with(self, attribute: &'static str, state: impl FnMut() -> bool + Send + 'static) -> Self {
        Self { state: (attribute, flag(state)), ..self }
    }

    pub fn on_click(self, mut click: impl FnMut() + 'static) -> AnyView {
        self.view(Box::new(move |_| click()))
    }

    fn view(self, click: Box<dyn FnMut(web_sys::MouseEvent)>) -> AnyView {
        let state = leptos::attr::custom::custom_attribute(self.state.0, self.state.1);
        view! { <button {..state} type="button" class=self.class on:click=click>{self.label}</button> }.into_any()
    }
}

pub fn button(label: &str, click: impl FnMut() + 'static) -> AnyView {
    Button::new("", label).on_click(click)
}

pub fn labelled(label: &'static str, control: AnyView) -> AnyView {
    view! { <label class="field"><span>{label}</span>{control}</label> }.into_any()
}

pub fn input_of(event: &Event) -> HtmlInputElement {
    event_target(event)
}

/// A line of text. `on_event` hears both `input` and `change`.
pub fn text_input(placeholder: &'static str, value: Live<String>, on_event: Rc<dyn Fn(Event)>) -> AnyView {
    let on_change = on_event.clone();
    view! {
        <input
            type="text"
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            placeholder=placeholder
            prop:value=value
            on:input=move |event| on_event(event)
            on:change=move |event| on_change(event)
        />
    }
    .into_any()
}

/// A field that takes effect on Enter or on leaving it. What was refused stays, marked, to be mended.
pub fn entry(
    label: &'static str,
    value: impl FnMut() -> String + Send + 'static,
    commit: impl Fn(&str) -> bool + 'static,
) -> AnyView {
    let on_event = move |event: Event| {
        let input = input_of(&event);
        let is_refused = event.type_() == "change" && !commit(&input.value());
        let _ = input.set_attribute("aria-invalid", if is_refused { "true" } else { "false" });
    };
    labelled(label, text_input("", text(value), Rc::new(on_event)))
}

type Submit = Box<dyn Fn(&str, &str) -> bool>;

/// Two fields, as (label, example), and a button. They are emptied when `submit` accepts them.
pub fn form(fields: [(&'static str, &'static str); 2], action: &'static str, submit: Submit) -> AnyView {
    let values = [(); 2].map(|()| RwSignal::new(String::new()));
    let field = |((label, example), value): ((&'static str, &'static str), RwSignal<String>)| {
        labelled(
            label,
            text_input(example, text(move || value.get()), Rc::new(move |event| value.set(input_of(&event).value()))),
        )
    };
    let fields: Vec<AnyView> = fields.into_iter().zip(values).map(field).collect();
    let on_submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if submit(&values[0].get_untracked(), &values[1].get_untracked()) {
            values.iter().for_each(|value| value.set(String::new()));
            if let Ok(Some(first)) = event_target::<web_sys::Element>(&event).query_selector("input") {
                let _ = first.unchecked_into::<HtmlInputElement>().focus();
            }
        }
    };
    view! { <form on:submit=on_submit>{fields}<button>{action}</button></form> }.into_any()
}

/// A menu. `chosen` gives, and `choose` takes, an index into `titles`.
pub fn menu(
    label: &'static str,
    titles: Vec<String>,
    chosen: Arc<dyn Fn() -> usize + Send + Sync>,
    choose: Box<dyn Fn(usize)>,
) -> AnyView {
    let option =
        |(index, title): (usize, String)| view! { <option value=index.to_string()>{title}</option> }.into_any();
    let options: Vec<AnyView> = titles.into_iter().enumerate().map(option).collect();
    let current = chosen.clone();
    let on_change = move |event: Event| {
        let menu = input_of(&event);
        choose(menu.value().parse().unwrap_or_default());
        // A refusal leaves the choice as it was.
        menu.set_value(&untrack(|| current()).to_string());
    };
    let value = text(move || chosen().to_string());
    labelled(
        label,
        view! { <select aria-label=label prop:value=value on:change=on_change>{options}</select> }.into_any(),
    )
}

pub fn choice<T: Named>(
    label: &'static str,
    chosen: impl Fn() -> T + Send + Sync + 'static,
    choose: impl Fn(T) + 'static,
) -> AnyView {
    let index = move || T::ALL.iter().position(|option| option.0 == chosen()).unwrap_or_default();
    let titles = T::ALL.iter().map(|option| option.2.to_owned()).collect();
    menu(
        label,
        titles,
        Arc::new(index),
        Box::new(move |index| T::ALL.get(index).into_iter().for_each(|option| choose(option.0))),
    )
}

/// A slider over the whole numbers from 0 to `most`.
pub struct Slider {
    pub label: &'static str,
    pub most: Live<String>,
    pub value: Live<String>,
    /// What the value means, for a screen reader.
    pub spoken: Live<String>,
    pub slide: Box<dyn Fn(u32)>,
    /// Called when a drag ends or a held key is let go.
    pub settle: Rc<dyn Fn()>,
}

impl Slider {
    pub fn view(self) -> AnyView {
        let Self { label, most, value, spoken, slide, settle } = self;
        let is_key_held = RwSignal::new(false);
        let (on_change, on_key_up) = (settle.clone(), settle);
        view! {
            <input
                type="range"
                aria-label=label
                aria-valuetext=spoken
                max=most
                prop:value=value
                on:input=move |event| slide(input_of(&event).value().parse().unwrap_or_default())
                on:change=move |_| if !is_key_held.get_untracked() { on_change() }
                on:keydown=move |event| is_key_held.set(event.key() != "Tab")
                on:keyup=move |_| {
                    is_key_held.set(false);
                    on_key_up();
                }
            />
        }
        .into_any()
    }
}

pub fn progress_bar(job: Job) -> AnyView {
    let stage = move || text(move || job.progress.get().map_or("", |progress| progress.0).to_owned());
    let done = move || text(move || fixed(job.progress.get().map_or(0.0, |progress| progress.1), 3));
    show(
        move || job.progress.get().is_some(),
        move || view! { <div class="progress">{stage()}<progress aria-label=stage() value=done() /></div> }.into_any(),
    )
}
