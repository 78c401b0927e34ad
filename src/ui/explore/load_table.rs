//! The table of load per node.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use leptos::ev::MouseEvent;
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::HtmlDivElement;

use crate::analysis::Outcome;
use crate::limits::shortened;
use crate::numbers::fixed;
use crate::report::loads::{self, LoadRow};
use crate::scenario::Change;
use crate::scene::text_width;
use crate::session::Session;
use crate::ui::app::{App, use_app};
use crate::ui::browser;

/// A longer table has only the rows in view, and a few on either side, since a thousand would block the page.
const MOST_ROWS_WHOLE: usize = 40;
const SPARE_ROWS: usize = 5;
const PAUSE_IN_A_DRAG: Duration = Duration::from_millis(300);
const MOST_LETTERS: usize = 15;
const FONT_SIZE: f64 = 13.0;

#[component]
pub fn LoadTable() -> impl IntoView {
    let (app, scroller) = (use_app(), NodeRef::<Div>::new());
    let is_changing = Memo::new(move |_| app.with_session(Session::is_in_gesture) || app.counting.job.is_running.get());
    let outcome = outcome_when_affordable(app, is_changing);
    let table = Memo::new(move |_| outcome.get().map(|outcome| loads::load_table(&outcome)).unwrap_or_default());
    let headers = Memo::new(move |_| table.read().headers.clone());
    let length = Memo::new(move |_| table.read().rows.len());
    let in_view = RwSignal::new(0..SPARE_ROWS);
    let shown = Memo::new(move |_| shown_rows(in_view.get(), length.get()));
    let look = move || _ = Scrolling::of(scroller).map(|scrolling| in_view.set(scrolling.rows_in_view()));

    Effect::new(move || {
        let changed = table.read().rows.iter().rposition(|row| row.changed);
        // Scrolling forces a layout, which a drag cannot afford.
        if !is_changing.get() {
            browser::next_frame(move || {
                Scrolling::of(scroller).zip(changed).iter().for_each(|(scrolling, row)| scrolling.reveal(*row));
                look();
            });
        }
    });

    let rows = move || table.read().rows[shown.get()].to_vec();
    // This keeps the room of the rows that are left out.
    let left_out = move || {
        let (above, below) = (shown.read().start, length.get() - shown.read().end);
        format!("padding:calc(var(--row)*{above}) 0 calc(var(--row)*{below})")
    };

    view! {
        <div class="loads" node_ref=scroller style=Memo::new(move |_| column_widths(&table.read())) on:scroll=move |_| look()>
            <table aria-label="Load per node" aria-rowcount=move || (length.get() + 1).to_string()>
                <thead>
                    <tr aria-rowindex="1">
                        <th scope="col">"Node"</th>
                        <th scope="col">{Memo::new(move |_| table.read().bar_header.clone())}</th>
                        {move || headers.get().into_iter().map(|text| view! { <th scope="col">{text}</th> }).collect_view()}
                        <th scope="col"><span class="unseen">"Leave"</span></th>
                    </tr>
                </thead>
                <tbody style=left_out>
                    <For each=rows key=|row| row.node.id let:first>
                        <NodeRow first table />
                    </For>
                </tbody>
            </table>
        </div>
    }
}

/// The latest outcome, except that on a slow device a stream of them has to end or pause first.
fn outcome_when_affordable(app: App, is_changing: Memo<bool>) -> RwSignal<Option<Arc<Outcome>>> {
    let shown = RwSignal::new(app.outcome.get_untracked());
    Effect::new(move || {
        let latest = app.outcome.get();
        if is_changing.get() && app.counting.rests.is_strained() {
            let pause = set_timeout_with_handle(move || shown.set(latest), PAUSE_IN_A_DRAG);
            on_cleanup(move || pause.iter().for_each(TimeoutHandle::clear));
        } else {
            shown.set(latest);
        }
    });
    shown
}

fn shown_rows(in_view: Range<usize>, length: usize) -> Range<usize> {
    if length <= MOST_ROWS_WHOLE {
        return 0..length;
    }
    // The table may have shrunk since it was last scrolled.
    let end = length.min(in_view.end + SPARE_ROWS);
    end.saturating_sub(in_view.len() + 2 * SPARE_ROWS)..end
}

/// Each row is laid out alone, and not all are there, so it has to be told the columns' widths.
fn column_widths(table: &loads::LoadTable) -> String {
    let widest = |width: &dyn Fn(&LoadRow) -> f64| table.rows.iter().map(width).fold(0.0, f64::max);
    let name = widest(&|row| text_width(&(shortened(&row.node.name, MOST_LETTERS) + &row.tag), FONT_SIZE));
    let mut columns = format!("--columns:{}px minmax(78px,1fr)", (name * 1.08) as u32 + 30);
    for (column, header) in table.headers.iter().enumerate() {
        let longest_word = header.split(' ').map(|word| text_width(word, FONT_SIZE - 1.0)).fold(0.0, f64::max);
        let width = widest(&|row| text_width(&row.cells[column], FONT_SIZE) * 1.08).max(longest_word);
        columns += &format!(" {}px", width as u32 + 10);
    }
    columns
}

/// The table's box, in which all rows are as tall as the header.
struct Scrolling {
    scroller: HtmlDivElement,
    row_height: i32,
}

impl Scrolling {
    fn of(scroller: NodeRef<Div>) -> Option<Self> {
        let scroller = scroller.try_get_untracked()??;
        let row_height = scroller.query_selector("tr").ok()??.client_height();
        (row_height > 0).then_some(Self { scroller, row_height })
    }

    fn rows_in_view(&self) -> Range<usize> {
        let top = self.scroller.scroll_top().max(0);
        (top / self.row_height) as usize..((top + self.scroller.client_height()) / self.row_height) as usize
    }

    /// Scrolls the table, and not the page, until a row shows.
    fn reveal(&self, row: usize) {
        let top = row as i32 * self.row_height;
        let bottom = top + 2 * self.row_height - self.scroller.client_height();
        self.scroller.set_scroll_top(self.scroller.scroll_top().max(bottom).min(top));
    }
}

/// Starts as `first`, and then follows the same node's row of the table.
#[component]
fn NodeRow(first: LoadRow, table: Memo<loads::LoadTable>) -> impl IntoView {
    let (app, id) = (use_app(), first.node.id);
    let index = Memo::new(move |_| table.read().rows.iter().position(|row| row.node.id == id));
    let row = Memo::new(move |_| index.get().map_or_else(|| first.clone(), |index| table.read().rows[index].clone()));
    let name = move || row.read().node.name.clone();
    let class = move || {
        let row = row.read();
        let states = [(row.changed, " changed"), (row.has_left, " left"), (row.node.down, " down")];
        states.iter().filter(|state| state.0).fold(format!("node-{}", row.node.colour), |class, state| class + state.1)
    };
    let bar = move || row.with(|row| format!("--bar:{};--fair:{}", fixed(row.bar, 3), fixed(row.fair, 3)));
    let remove = move |click: MouseEvent| {
        if !browser::is_repeat(&click) && !row.read_untracked().has_left {
            app.edit(Change::Remove(untrack(name)));
        }
    };

    view! {
        <tr class=class aria-rowindex=move || index.get().map(|index| (index + 2).to_string())>
            <th scope="row">
                <button
                    class="chip"
                    title=name
                    aria-pressed=move || (app.selected.get() == Some(id)).to_string()
                    on:click=move |_| {
                        if !row.read_untracked().has_left {
                            app.toggle_selected(id);
                        }
                    }
                >
                    {move || shortened(&name(), MOST_LETTERS)}
                </button>
                {move || row.read().tag.clone()}
            </th>
            <td class="bar" style=bar>{move || row.read().off_fair.clone()}</td>
            {move || row.read().cells.iter().map(|cell| view! { <td>{cell.clone()}</td> }).collect_view()}
            <td>
                // The button outlives its node by a step, so that the keyboard's focus stays in place.
                <button
                    class="remove"
                    aria-label=move || if row.read().has_left { name() + " has left" } else { format!("Remove {}", name()) }
                    aria-disabled=move || row.read().has_left.to_string()
                    on:click=remove
                />
            </td>
        </tr>
    }
}
