//! The URL fragment. `docs/links.md` is its reference, and every released form must keep opening.

mod chord;
pub mod escape;
mod framing;
mod import;
mod operations;
mod read;
mod reader;
mod steps;
mod view;
mod watch;
mod write;

pub use chord::{CHORD_PAPER, ChordQuery, LookupRule};
pub use framing::Framing;
pub use reader::Reader;
pub use view::{Page, Service, Topic};

use super::{Decimal, Scenario};
use crate::limits::Refusal;
use crate::work::{self, Work};

const VERSION: &str = "1";

/// What loads with no fragment. The salt is a typical one, which a test pins.
pub const OPENING: &str = "#nodes=4&vnodes=3&keys=300&salt=2512:";

/// The classic example from a whiteboard.
pub const WHITEBOARD: &str = "#space=100&at=A:10,B:50,C:80&pin=alice:25,bob:45,carol:65,eve:95";

/// The ring of the Dynamo paper's Figure 2, with three copies of a key that lies between A and B.
pub const DYNAMO: &str = "#space=100&at=A:4,B:18,C:32,D:46,E:61,F:75,G:89&pin=cart:11&replicas=3";

/// Everything that a link restores.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub scenario: Scenario,
    /// The text in Find a key.
    pub find: String,
    pub page: Page,
    /// The topic of Explore that was asked for. Without one, [`Link::topic`] picks the one that suits the scenario.
    pub topic: Option<Topic>,
    pub chord: ChordQuery,
    pub service: Service,
    pub database: Database,
    /// How far from its fair share Compare lets a node be, in percent.
    pub tolerance: Decimal,
}

/// The figures for reading a change as a sharded database.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Database {
    /// The size of one copy of all the keys.
    pub gigabytes: u32,
    /// What a node can send, and at the same time receive.
    pub megabytes_per_second: u32,
}

impl Database {
    const DEFAULT: Self = Self { gigabytes: 1_000, megabytes_per_second: 100 };
}

impl Link {
    pub const DEFAULT_TOLERANCE: Decimal = Decimal::hundredths(1_000);

    pub fn parse_tolerance(text: &str) -> Result<Decimal, Refusal> {
        Decimal::parse("The allowed distance from a fair share", text.trim().trim_end_matches('%'), 0, 1_000)
    }

    /// Reads as much as makes sense, and lists what did not.
    pub fn read(fragment: &str) -> (Self, Vec<Refusal>) {
        work::finish(async |work| Self::read_in_slices(fragment, work).await)
    }

    /// As [`Link::read`], with pauses if the history is long and has many nodes.
    pub async fn read_in_slices(fragment: &str, work: &Work) -> (Self, Vec<Refusal>) {
        let fragment = Some(fragment.trim_start_matches('#')).filter(|text| !text.is_empty()).unwrap_or("view=start");
        let whole =
            example_for(fragment).map_or_else(|| fragment.to_owned(), |example| format!("{example}&{fragment}"));
        read::read(&whole, work).await
    }

    pub fn topic(&self) -> Topic {
        let asks_chord = !self.chord.from.is_empty();
        self.topic.unwrap_or_else(|| if asks_chord { Topic::Chord } else { Topic::suiting(&self.scenario) })
    }

    /// The link to a topic of Explore. The scenario comes along, unless it is only an example that nobody has touched.
    pub fn in_topic(&self, topic: Topic) -> Self {
        let mut link = Self { page: Page::Explore, topic: Some(topic), ..self.clone() };
        if self.is_untouched() {
            let example = Self::read(topic.example_link()).0;
            (link.scenario, link.chord) = (example.scenario, example.chord);
            // A key that the visitor typed is their own, and one that an example brought is not.
            if self.find == Self::read(self.topic().example_link()).0.find {
                link.find = example.find;
            }
        }
        link
    }

    pub fn is_untouched(&self) -> bool {
        Topic::examples().iter().any(|example| example.has_same_content(&self.scenario))
    }

    /// The fragment, with its `#`.
    pub fn write(&self) -> String {
        write::write(self)
    }
}

/// The scenario for a fragment that names Start or a topic, and says nothing about nodes or keys.
fn example_for(fragment: &str) -> Option<&'static str> {
    let mut reader = Reader::new(fragment);
    let (page, topic) = (reader.choice::<Page>("view"), reader.choice::<Topic>("topic"));
    for name in ["as", "rule", "hop"] {
        reader.take(name);
    }
    let topic = if page == Some(Page::Start) { Some(Topic::Ring) } else { topic };
    if reader.finish().is_empty() { topic.map(Topic::example_link) } else { None }
}
