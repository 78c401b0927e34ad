//! Every picture can be read, at every size at which it is shown.

use std::collections::BTreeSet;

use proptest::prelude::*;
use ringside::analysis::{Engine, Outcome, Row, Slice, Wanted, When, short_names};
use ringside::course::demos::DEMOS;
use ringside::course::drills::{self, Kind};
use ringside::course::story::{self, Section};
use ringside::course::{Card, Picture, Touch};
use ringside::named::Named;
use ringside::report::inspect::Target;
use ringside::report::loads::load_table;
use ringside::report::rebalance::Rebalance;
use ringside::report::sentence::sentence;
use ringside::rng::Rng;
use ringside::scenario::generated_name;
use ringside::scenario::link::Link;
use ringside::scene::palette::{Colour, LIGHT};
use ringside::scene::{self, Beats, Rect, SMALLEST, Scene, Shape, View, start};
use ringside::work;

use crate::lessons::scripts;
use crate::scenes::{texts, view};
use crate::support::*;

/// The picture's own size in each setting. A projector's is in units that are enlarged about threefold.
const SIZES: [(&str, f64, f64); 6] = [
    ("phone", 358.0, 390.0),
    ("short phone", 320.0, 270.0),
    ("laptop", 896.0, 540.0),
    ("projector", 680.0, 290.0),
    ("embed", 320.0, 345.0),
    ("print", 340.0, 300.0),
];

/// Gathers faults, so that one run reports them all.
#[derive(Default)]
struct Reader {
    faults: BTreeSet<String>,
    films: u64,
}

impl Reader {
    /// The start of a change, and a moment in each of its beats. They differ from one call to the next.
    fn moments(&mut self) -> Vec<f64> {
        self.films += 1;
        let (mut rng, ends) = (Rng::new(self.films), [0.0, Beats::LANDED, Beats::TAKE_OFF, 0.9, 1.0]);
        let within = |beat: &[f64]| beat[0] + (beat[1] - beat[0]) * rng.below(20) as f64 / 20.0;
        [0.0].into_iter().chain(ends.windows(2).map(within)).collect()
    }

    fn read(&mut self, what: &str, scene: &Scene, view: &View) {
        let page = Rect::sized(view.width, view.height).inset(-0.5, -0.5);
        let mut seen: Vec<(Rect, &str)> = Vec::new();
        for shape in &scene.shapes {
            let (Shape::Text { text, size, colour, .. }, Some(rect)) = (shape, shape.text_rect()) else { continue };
            // One text may fade into another.
            if colour.alpha <= 0.5 && view.progress % 1.0 > 0.0 {
                continue;
            }
            // Letters do not fill the height of their line.
            let rect = rect.inset(0.0, size * 0.1);
            if *size < SMALLEST {
                self.faults.insert(format!("{what}: “{text}” is too small"));
            }
            if rect.kept_in(page) != rect || rect.width > page.width {
                self.faults.insert(format!("{what}: “{text}” leaves the picture"));
            }
            if let Some((_, other)) = seen.iter().find(|other| other.0.overlaps(rect)) {
                self.faults.insert(format!("{what}: “{text}” overlaps “{other}”"));
            }
            seen.push((rect, text));
        }
    }

    /// Every node that the words mention has its label, and on a whiteboard so has every named key.
    fn find_names(&mut self, what: &str, scene: &Scene, outcome: &Outcome, view: &View) {
        let (roster, labels) = (&outcome.roster, texts(scene));
        let is_whiteboard = outcome.keys.space.whiteboard.is_some();
        let when = if view.progress > 0.0 { When::After } else { When::Before };
        for row in roster.rows().filter(|&row| roster.member(row).is_in(when) && roster.member(row).is_in(When::After))
        {
            let is_wanted = is_whiteboard || view.mentioned.contains(&roster.node(row).name);
            if is_wanted && !labels.contains(&roster.short_name(row)) {
                self.faults.insert(format!("{what}: node {} has no label", roster.node(row).name));
            }
        }
        for pin in outcome.question.pins.iter().filter(|_| outcome.pointed_result().is_some()) {
            if !scene.hits.iter().any(|(rect, hit)| hit.target == Target::Key(pin.key.clone()) && rect.height > 15.0) {
                self.faults.insert(format!("{what}: key {} has no label", pin.key));
            }
        }
    }

    fn read_card(&mut self, what: &str, card: &Card) {
        for (is_revealed, (setting, width, height)) in
            [false, true].into_iter().flat_map(|it| SIZES.map(|size| (it, size)))
        {
            let (Some(shot), None) = (card.shot(is_revealed), card.chart(1.0)) else { continue };
            let what = format!("{what}, {}, {setting}", if is_revealed { "answer" } else { "question" });
            let scene = card.draw(is_revealed, view(width, height, 1.0));
            let view =
                view(width, height, if is_revealed { 1.0 } else { shot.progress }).mentioning(card.words(is_revealed));
            self.read(&what, &scene, &view);
            if card.step.picture != Picture::Search && shot.protocol.is_none() {
                self.find_names(&what, &scene, &shot.outcome, &view);
            }
            for progress in self.moments().into_iter().filter(|_| is_revealed) {
                let view = View { progress, is_playing: true, ..view.clone() };
                self.read(&format!("{what}, at {progress}"), &card.draw(true, view.clone()), &view);
            }
        }
    }

    fn read_outcome(&mut self, what: &str, outcome: &Outcome, find: &str) {
        let sentence = sentence(outcome);
        for (setting, width, height) in SIZES {
            let view = View { find: find.into(), ..view(width, height, 1.0) }
                .mentioning([&sentence.headline, &sentence.detail]);
            let (what, scene) = (format!("{what}, {setting}"), scene::draw(outcome, &view));
            self.read(&what, &scene, &view);
            self.find_names(&what, &scene, outcome, &view);
            for progress in self.moments() {
                let view = View { progress, is_playing: progress > 0.0, ..view.clone() };
                self.read(&format!("{what}, at {progress}"), &scene::draw(outcome, &view), &view);
            }
        }
    }

    fn finish(self) {
        let faults: Vec<String> = self.faults.into_iter().collect();
        assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    }
}

#[test]
fn every_lesson_step_can_be_read() {
    let mut reader = Reader::default();
    for step in scripts().into_iter().flat_map(|script| script.steps) {
        reader.read_card(&step.title.clone(), &Card::new(step).unwrap());
    }
    reader.finish();
}

#[test]
fn every_drill_can_be_read() {
    let mut reader = Reader::default();
    for (kind, seed) in Kind::all().into_iter().flat_map(|kind| (0..40).map(move |seed| (kind, seed))) {
        reader.read_card(&format!("{kind:?} {seed}"), &Card::new(drills::question(kind, seed).unwrap()).unwrap());
    }
    reader.finish();
}

#[test]
fn every_demo_can_be_read() {
    let mut reader = Reader::default();
    for demo in DEMOS {
        let mut scenario = scenario(&demo.link());
        for step in 0..=scenario.last_step() {
            scenario.seek(step);
            reader.read_outcome(&format!("{} {step}", demo.title), &answer(&scenario), "");
        }
    }
    reader.finish();
}

#[test]
fn random_clusters_with_long_and_similar_names_can_be_read() {
    let namings: [fn(usize) -> String; 6] = [
        |node| generated_name(node as u32),
        |node| format!("cache-{}", node + 1),
        |node| format!("10.0.{}.{}", node % 3, 100 + node),
        |node| format!("redis-{}-primary-{}.prod.example.com", ["eu", "us"][node % 2], node / 2),
        |node| format!("{}{}", ["Frankfurt", "Franklin", "Frankston"][node % 3], "x".repeat(node / 3)),
        |node| format!("節點{node}"),
    ];
    let (mut reader, mut rng, schemes) = (Reader::default(), Rng::new(12), schemes().collect::<Vec<_>>());
    let mut pick = |choices: usize| rng.below(choices);
    for _ in 0..200 {
        let nodes = [2, 4, 7, 12, 20, 30, 60][pick(7)];
        let names: Vec<String> = (0..nodes).map(namings[pick(6)]).collect();
        let scheme = [schemes[pick(schemes.len())], schemes[0]][pick(2)];
        let versus = ["", "", "&vs=mod"][pick(3)];
        let (vnodes, keys) = ([1, 3, 20, 100][pick(4)], [10, 300, 1_500, 20_000][pick(4)]);
        let node = &names[pick(nodes)];
        let change = ["add".into(), format!("remove:{node}"), format!("replicas:2,zones:3,fail:{node}")];
        let fragment = format!(
            "#names={}&vnodes={vnodes}&keys={keys}&hash=xxh3&scheme={}{versus}&do={}",
            names.join(","),
            scheme.name(),
            change[pick(3)]
        );
        let what = fragment.replace(&names.join(","), &format!("{}…{nodes}", names[0]));
        reader.read_outcome(&what, &outcome(&fragment), ["", "key-7"][pick(2)]);
    }
    reader.finish();
}

#[test]
fn the_first_screen_can_be_read_wherever_its_sliders_are() {
    let mut reader = Reader::default();
    for nodes in [0, 1, 2, 4, 7, 9, 12, 19, 26, 40, 99, 400] {
        for (vnodes, keys) in [(1, 0), (1, 12), (3, 300), (6, 2_000), (40, 300), (200, 60_000)] {
            let fragment = format!("#nodes={nodes}&vnodes={vnodes}&keys={keys}&hash=xxh3&vs=mod&do=add");
            let outcome = outcome(&fragment);
            for progress in reader.moments().into_iter().chain([1.0]) {
                let [ring, modulo] = [start::RING, start::MODULO].map(|size| view(size.x, size.y, progress));
                reader.read(&fragment, &start::ring(&outcome, &ring), &ring);
                reader.read(&fragment, &start::modulo(&outcome, &modulo), &modulo);
            }
        }
    }
    reader.finish();
}

#[test]
fn every_story_figure_can_be_read_however_it_is_touched() {
    let mut reader = Reader::default();
    for Section { title, figure, .. } in story::sections().unwrap() {
        let last = match figure.touch {
            Touch::Key(_) | Touch::Node(_) => figure.last_position(),
            Touch::Join => Touch::MOST_JOINS,
            Touch::VirtualNodes => Touch::MOST_VIRTUAL_NODES,
            Touch::Shuffle => 40,
            Touch::Fail(_) => 1,
        };
        let engine = Engine::default();
        for setting in u32::from(matches!(figure.touch, Touch::VirtualNodes))..=last {
            let outcome = figure.outcome(&engine, setting);
            for progress in reader.moments().into_iter().chain([1.0]) {
                let view = view(story::FIGURE.x, story::FIGURE.y, progress);
                reader.read(&format!("{title}, {setting}, at {progress}"), &figure.draw(&outcome, view.clone()), &view);
            }
        }
    }
    reader.finish();
}

#[test]
fn the_magnifier_can_be_read_at_any_zoom() {
    let (mut reader, engine) = (Reader::default(), Engine::default());
    for fragment in [
        "#nodes=20&vnodes=100&keys=50000&hash=xxh3&do=add",
        "#nodes=999&vnodes=10&keys=3000&do=remove:C",
        "#names=cache-1,cache-2,cache-10,Frankfurt&vnodes=200&keys=0",
        "#system=cassandra&keys=5000&do=add",
        "#space=100&nodes=9&vnodes=9&keys=300",
    ] {
        let outcome = outcome(fragment);
        let traced = outcome.keys.space.turn(outcome.keys.key(0).position);
        for (zoom, centre) in (1..26).flat_map(|zoom| [0.0, 0.37, traced].map(|centre| (zoom, centre))) {
            let width = 0.5f64.powi(zoom);
            let slice = work::finish(async |work| Slice::of(&engine, &outcome, centre, width, work).await).unwrap();
            for (setting, width, _) in SIZES {
                let view = View { find: outcome.keys.text(0), ..view(width, 100.0, 1.0) };
                reader.read(
                    &format!("{fragment}, {zoom}, {setting}"),
                    &scene::lens::draw(&outcome, &slice, &view),
                    &view,
                );
            }
        }
    }
    reader.finish();
}

#[test]
fn the_cache_topic_can_be_read() {
    let mut reader = Reader::default();
    for fragment in [
        "#nodes=0",
        "#nodes=4",
        "#nodes=1&do=remove:A",
        "#keys=0&do=add",
        "#salt=2512:&do=add",
        "#nodes=999&keys=20000&hash=xxh3&do=add",
        "#nodes=300&keys=20000&hash=xxh3&do=nodes:600",
        "#nodes=9&replicas=3&do=hot:celebrity,fail:B",
        "#names=Frankfurt,Franklin,10.0.0.1&scheme=bounded&do=add",
        "#system=nginx&do=add",
        "#do=add&client=stale",
    ] {
        let outcome = outcome(fragment);
        let run = crate::costs::simulate(&outcome.question);
        let rebalance = Rebalance { outcome: &outcome, database: Link::read("").0.database };
        for ((setting, width, height), progress) in
            SIZES.into_iter().flat_map(|size| [0.0, 0.3, 0.7, 1.0].map(|progress| (size, progress)))
        {
            let (what, view) = (format!("{fragment}, {setting}"), view(width, height, progress));
            reader.read(&what, &scene::shards::draw(&rebalance, &view), &view);
            for wanted in [Wanted::Entry, Wanted::Session] {
                reader.read(&what, &scene::request_flow::draw(&run, wanted, &view), &view);
            }
        }
    }
    reader.finish();
}

#[test]
fn the_quorums_topic_can_be_read() {
    let mut reader = Reader::default();
    let steps = "put:cart:milk,sloppy:1,fail:C,put:cart:eggs,cut:D,slow:A,put:cart:strawberries:D:1,heal,get:cart:A,\
        recover:C,deliver,add::25,put:cart:tea,stream,repair";
    for start in [
        ringside::scenario::link::DYNAMO,
        "#space=100&at=A:10,B:30,C:50,D:70&pin=cart:20&replicas=3",
        "#space=100&at=A:10,B:11,C:12,D:13,E:14&pin=cart:10&replicas=3",
        "#space=100&at=A:60,B:70,C:80,D:95,E:5&pin=cart:74&replicas=2",
        "#nodes=9&vnodes=20&replicas=5",
        "#nodes=300&replicas=10",
        "#names=A,C,D,Frankfurt,Franklin,10.0.0.1&replicas=3",
    ] {
        let mut scenario = scenario(&format!("{start}&do={steps}"));
        for step in 0..=scenario.last_step() {
            scenario.seek(step);
            let replay = ringside::quorum::Replay::of(&scenario);
            for (setting, width, height) in SIZES {
                let (what, view) = (format!("{start}, step {step}, {setting}"), view(width, height, 1.0));
                let scene = scene::quorum::draw(&replay, &view);
                reader.read(&what, &scene, &view);
                if start.contains("G:89") && !texts(&scene).contains(&"cart") {
                    reader.faults.insert(format!("{what}: the key has no label"));
                }
            }
        }
    }
    reader.finish();
}

#[test]
fn names_are_shortened_by_what_they_share() {
    for (names, labels) in [
        ("cache-1 cache-2 cache-10", "1 2 10"),
        ("10.0.0.1:8080 10.0.1.22:8080", "0.1 1.22"),
        ("server1 server2 E", "1 2 E"),
        ("London Paris Frankfurt", "Lon Paris Fra"),
        ("db-eu-1.example.com db-us-1.example.com", "eu us"),
        ("N1 N8 N42", "N1 N8 N42"),
    ] {
        assert_eq!(short_names(&names.split(' ').collect::<Vec<_>>()).join(" "), labels);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn different_nodes_never_get_the_same_label(names in prop::collection::btree_set("(cache|é|a{1,9})[-.1#]{0,3}[ab1]{0,3}", 1..30)) {
        let labels = short_names(&names.iter().map(String::as_str).collect::<Vec<_>>());
        prop_assert!(labels.iter().all(|label| (1..=5).contains(&label.chars().count())));
        prop_assert_eq!(labels.iter().collect::<BTreeSet<_>>().len(), names.len());
    }
}

/// How far a colour is from grey, from 0 to 255.
fn colourfulness(colour: Colour) -> u8 {
    let channels = &colour.rgb.to_be_bytes()[1..];
    channels.iter().max().unwrap() - channels.iter().min().unwrap()
}

/// The rectangles that stand in a node's pile, from the bottom up.
fn bars(scene: &Scene, row: Row) -> Vec<(Rect, Colour)> {
    let pile = scene.hits.iter().find(|hit| hit.1.target == Target::Pile(row)).unwrap().0;
    let bar = |shape: &Shape| match *shape {
        Shape::Rect { rect, corner: 0.0, colour } if pile.distance(rect.centre()) == 0.0 => Some((rect, colour)),
        _ => None,
    };
    scene.shapes.iter().filter_map(bar).collect()
}

#[test]
fn down_out_of_focus_and_lost_are_three_looks() {
    let outcome = outcome("#nodes=25&vnodes=100&keys=20000&replicas=2&do=fail:A,fail:B");
    let scene = scene::draw(&outcome, &view(896.0, 540.0, 1.0));
    assert!(scene.shapes.iter().any(|shape| shape.colour() == LIGHT.danger));
    for row in outcome.roster.rows() {
        let bars = bars(&scene, row);
        let (lost, rest): (Vec<_>, Vec<_>) = bars.iter().map(|bar| bar.1).partition(|&colour| colour == LIGHT.danger);
        if outcome.roster.member(row).is_down(When::After) {
            assert!(rest.iter().all(|&colour| colourfulness(colour) < 20), "{row:?}");
        } else {
            assert!(lost.is_empty() && colourfulness(rest[0]) > 25, "{row:?}");
        }
    }
}

#[test]
fn only_moved_keys_are_in_full_colour_at_every_density() {
    let is_strong = |colour: Colour| (0..12).any(|node| LIGHT.node(node) == colour);
    for keys in [40, 300, 1_000] {
        let outcome = outcome(&format!("#keys={keys}&do=add"));
        let scene = scene::draw(&outcome, &view(896.0, 540.0, 1.0));
        let strong =
            scene.shapes.iter().filter(|shape| matches!(shape, Shape::Dot { colour, .. } if is_strong(*colour)));
        // Each key is drawn outside the ring and in its pile.
        assert_eq!(strong.count() as u32, 2 * outcome.main().tally.moves.total);
    }
    for nodes in [5, 30] {
        let outcome = outcome(&format!("#nodes={nodes}&vnodes=50&keys=50000&hash=xxh3&do=remove:B"));
        let scene = scene::draw(&outcome, &view(896.0, 540.0, 1.0));
        for row in outcome.roster.rows_where(&|member| member.is_in(When::After)) {
            let strong: f64 = bars(&scene, row).iter().filter(|bar| is_strong(bar.1)).map(|bar| bar.0.height).sum();
            assert_eq!(strong > 1.4, outcome.main().tally.moves.received[row] > 0, "{row:?} of {nodes}");
        }
    }
}

#[test]
fn a_remedy_for_a_hot_key_does_not_change_the_scale() {
    let heights = ["none", "split", "replicas", "bounded"].map(|remedy| {
        let outcome = outcome(&format!("#nodes=6&vnodes=50&keys=3000&replicas=3&do=hot:celebrity,remedy:{remedy}"));
        let scene = scene::draw(&outcome, &view(896.0, 540.0, 1.0));
        outcome.roster.rows().flat_map(|row| bars(&scene, row)).map(|bar| bar.0.height).sum::<f64>()
    });
    assert!(heights[0] > 100.0 && heights.iter().all(|height| (height - heights[0]).abs() < 0.5), "{heights:?}");
}

#[test]
fn the_table_and_the_piles_are_the_same_distance_from_fair() {
    for changes in ["fail:D", "replicas:2,add", "weight:A:3,load:zipf,fail:B"] {
        let outcome = outcome(&format!("#keys=5000&do={changes}"));
        let scene = scene::draw(&outcome, &view(896.0, 540.0, 1.0));
        for (row, figures) in outcome.roster.rows().zip(load_table(&outcome).rows) {
            if figures.off_fair == "down" {
                assert!(texts(&scene).contains(&"down"));
                continue;
            }
            let bars = bars(&scene, row);
            let (base, top) = (bars[0].0.at(0.5, 1.0), bars.iter().map(|bar| bar.0.y).fold(f64::MAX, f64::min));
            let fair_line = |shape: &Shape| match shape {
                Shape::Line { points, dashed: true, .. } if (points[0].x..points[1].x).contains(&base.x) => {
                    Some(points[0].y)
                }
                _ => None,
            };
            let drawn = (base.y - top) / (base.y - scene.shapes.iter().find_map(fair_line).unwrap());
            assert!((drawn - figures.bar / figures.fair).abs() < 0.001, "{changes}, {row:?}");
        }
    }
}

/// A line for each shape, to the nearest unit.
fn snapshot(scene: &Scene) -> String {
    let line = |shape: &Shape| {
        let look = match shape {
            Shape::Dot { centre, radius, .. } => format!("dot {:.0},{:.0} r{radius:.1}", centre.x, centre.y),
            Shape::Arc { radius, start, sweep, width, .. } => {
                format!("arc r{radius:.0} {start:.2}+{sweep:.2} w{width:.0}")
            }
            Shape::Rect { rect, .. } => {
                format!("rect {:.0},{:.0} {:.0}×{:.0}", rect.x, rect.y, rect.width, rect.height)
            }
            Shape::Line { points, .. } => format!("line of {}", points.len()),
            Shape::Polygon { points, .. } => format!("polygon of {}", points.len()),
            Shape::Text { at, text, size, .. } => format!("text {:.0},{:.0} {size:.0}px {text}", at.x, at.y),
        };
        format!("{look} {}\n", shape.colour().css())
    };
    scene.shapes.iter().map(line).collect()
}

/// After a deliberate change, look at the picture, then run this with `UPDATE_SNAPSHOTS=1`.
#[test]
fn pictures_match_their_snapshots() {
    for (name, fragment, progress) in [
        ("whiteboard-join", "#space=100&at=A:10,B:45,C:75&pin=alice:5,bob:20,carol:60&do=add:D:32", 1.0),
        ("ring-in-flight", "#nodes=3&vnodes=2&keys=20&do=add", 0.66),
        ("modulo-leave", "#scheme=mod&keys=5000&do=remove:B", 1.0),
    ] {
        let path = format!("{}/tests/snapshots/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        let drawn = snapshot(&scene::draw(&outcome(fragment), &view(400.0, 400.0, progress)));
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            std::fs::write(&path, &drawn).unwrap();
        }
        assert!(std::fs::read_to_string(&path).unwrap().lines().eq(drawn.lines()), "{name} is now:\n{drawn}");
    }
}

#[test]
fn every_chord_picture_can_be_read() {
    let mut reader = Reader::default();
    for link in crate::chord::varied_links() {
        let situation = crate::chord::situation(&link);
        for (setting, width, height) in SIZES {
            let (what, view) = (format!("{link}, {setting}"), view(width, height, 1.0));
            reader.read(&what, &ringside::chord::picture::draw(&situation, &view), &view);
            reader.read(&what, &ringside::chord::picture::draw_with_table(&situation, &view), &view);
        }
    }
    reader.finish();
}

#[test]
fn bounded_loads_has_arrows_however_dense_its_ring() {
    let fragment = "#nodes=100&vnodes=160&keys=50000&hash=xxh3&scheme=bounded&do=cap:";
    let heads = |outcome: &Outcome| {
        let shapes = scene::draw(outcome, &view(896.0, 540.0, 1.0)).shapes;
        shapes.iter().filter(|shape| matches!(shape, Shape::Polygon { .. })).count()
    };
    let [tight, roomy] = ["1.01", "3"].map(|cap| outcome(&format!("{fragment}{cap}")));
    assert_eq!(heads(&tight) - heads(&roomy), 36);
    assert!(scene::legend::legend(&tight, None).iter().any(|line| line.to_string().contains("lengthened")));
}
