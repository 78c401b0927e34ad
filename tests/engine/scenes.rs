use proptest::prelude::*;
use ringside::analysis::{Row, Slice, When};
use ringside::named::Named;
use ringside::report::inspect::Target;
use ringside::scenario::OtherClient;
use ringside::scene::palette::{Colour, LIGHT};
use ringside::scene::{self, Rect, Scene, Shape, View, legend, lens, start};
use ringside::work;

use crate::support::*;

pub fn view(width: f64, height: f64, progress: f64) -> View {
    View { progress, ..View::still(width, height, &LIGHT) }
}

fn draw(fragment: &str, progress: f64) -> Scene {
    scene::draw(&outcome(fragment), &view(896.0, 540.0, progress))
}

pub fn texts(scene: &Scene) -> Vec<&str> {
    scene
        .shapes
        .iter()
        .filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(text.as_str()) } else { None })
        .collect()
}

fn targets(scene: &Scene, is_wanted: impl Fn(&Target) -> bool) -> Vec<(Rect, Target)> {
    scene.hits.iter().filter(|hit| is_wanted(&hit.1.target)).map(|hit| (hit.0, hit.1.target.clone())).collect()
}

#[test]
fn exactly_the_moved_keys_fly_and_no_key_changes_its_angle() {
    let fragment = "#salt=2512:&do=add";
    let keys = |progress| targets(&draw(fragment, progress), |target| matches!(target, Target::Key(_)));
    let (midway, later, at_rest) = (keys(0.62), keys(0.7), keys(1.0));
    let flying: Vec<_> = [&midway, &later].into_iter().flatten().filter(|key| !at_rest.contains(key)).collect();
    let outcome = outcome(fragment);
    let has_moved = |target: &Target| matches!(target, Target::Key(key) if outcome.find(outcome.main(), key).moved());
    assert!(flying.len() > 40 && flying.iter().all(|key| has_moved(&key.1)));
    // Each key is drawn twice: outside the ring first, then in its pile.
    assert_eq!((at_rest.len(), &keys(0.0)[..300]), (600, &at_rest[..300]));
    assert_eq!(at_rest.iter().filter(|key| has_moved(&key.1)).count(), 2 * 57);
}

#[test]
fn piles_are_captioned_and_zero_is_marked() {
    let scene = draw("#salt=2512:&do=add", 1.0);
    for text in ["0", "A", "E", "106", "57", "fair", "moved", "stayed"] {
        assert!(texts(&scene).contains(&text), "{text}");
    }
    assert!(texts(&draw("#nodes=0", 1.0)).contains(&"There are no nodes"));
    assert!(texts(&draw("#scheme=mod&do=remove:B", 1.0)).contains(&"2→1"));
}

#[test]
fn markers_never_cover_each_other() {
    for (width, height) in [(896.0, 540.0), (390.0, 390.0)] {
        for salt in 0..40 {
            let scene = scene::draw(&outcome(&format!("#nodes=6&vnodes=4&salt={salt}")), &view(width, height, 1.0));
            let mut markers = targets(&scene, |target| matches!(target, Target::Point { .. }));
            markers.retain(|marker| marker.0.width > 10.0);
            assert_eq!(markers.len(), 24);
            for (index, (one, _)) in markers.iter().enumerate() {
                let is_clear = |other: &(Rect, Target)| one.centre().distance(other.0.centre()) >= one.width;
                assert!(markers[..index].iter().all(is_clear), "salt {salt}");
            }
        }
    }
}

#[test]
fn a_frames_shapes_do_not_grow_with_the_keys() {
    let shapes = |keys: u32| draw(&format!("#hash=xxh3&nodes=100&vnodes=160&keys={keys}&do=add"), 0.66).shapes.len();
    assert!(shapes(1_000_000) <= shapes(50_000) + 20 && shapes(1_000_000) < 1_500);
}

#[test]
fn a_dense_ring_colours_only_the_newcomer() {
    let outcome = outcome("#nodes=40&vnodes=160&keys=20000&do=add");
    let newcomer = LIGHT.node(outcome.setup(When::After).nodes[40].colour).rgb;
    let is_node_colour = |rgb| (0..12).any(|colour| LIGHT.node(colour).rgb == rgb);
    let arcs = scene::draw(&outcome, &view(896.0, 540.0, 1.0)).shapes.into_iter().filter_map(|shape| match shape {
        Shape::Arc { colour, .. } if is_node_colour(colour.rgb) => Some(colour.rgb),
        _ => None,
    });
    let colours: Vec<u32> = arcs.collect();
    assert!(colours.len() >= 160 && colours.iter().all(|&rgb| rgb == newcomer));
}

#[test]
fn the_magnifier_lists_exactly_the_keys_in_its_slice() {
    let outcome = outcome("#nodes=30&vnodes=100&keys=20000");
    let slice =
        work::finish(async |work| Slice::of(&ringside::analysis::Engine::default(), &outcome, 0.0, 0.001, work).await)
            .unwrap();
    let source = &outcome.keys;
    let near_zero = |id: &u32| (source.space.turn(source.key(*id).position) - 0.5).abs() >= 0.4995;
    let listed: Vec<u32> = slice.keys.iter().map(|key| key.1.key(When::After).id.unwrap()).collect();
    assert_eq!(listed, (0..20_000).filter(near_zero).collect::<Vec<_>>());
    assert!(texts(&lens::draw(&outcome, &slice, &view(800.0, 100.0, 1.0))).iter().any(|text| text.starts_with("key-")));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_scene_is_finite_at_any_size_and_moment(
        mut scenario in any_scenario(),
        versus in prop::option::of(prop::sample::select(schemes().collect::<Vec<_>>())),
        size in (1.0..1400.0, 1.0..900.0),
        progress in prop_oneof![Just(1.0), 0.0..1.0],
        selected in prop::option::of(0..6u32),
        client in prop::sample::select(OtherClient::ALL),
    ) {
        (scenario.versus, scenario.client) = (versus, client.0);
        let view = View { selected, find: "key-1".into(), lens: Some((0.3, 0.1)), ..view(size.0, size.1, progress) };
        let shapes = format!("{:?}", scene::draw(&answer(&scenario), &view).shapes);
        prop_assert!(!shapes.contains("NaN") && !shapes.contains(": inf") && !shapes.contains("-inf"));
    }
}

#[test]
fn only_the_ring_is_drawn_with_owned_arcs() {
    for scheme in schemes() {
        let scene = draw(&format!("#scheme={}&do=add", scheme.name()), 1.0);
        let has_arcs = scene.shapes.iter().any(|shape| matches!(shape, Shape::Arc { width, .. } if *width > 5.0));
        assert_eq!(has_arcs, scheme.name() == "ring", "{scheme:?}");
    }
}

/// The centres and radii of the dots whose colour is wanted.
fn dots(scene: &Scene, wanted: impl Fn(Colour) -> bool) -> Vec<(scene::Xy, f64)> {
    let dot = |shape: &Shape| match *shape {
        Shape::Dot { centre, radius, colour } if wanted(colour) => Some((centre, radius)),
        _ => None,
    };
    scene.shapes.iter().filter_map(dot).collect()
}

#[test]
fn the_first_screens_two_sides_have_the_same_dots_and_baseline() {
    for settings in ["nodes=4", "nodes=1&keys=40", "nodes=9&vnodes=50&keys=600", "nodes=6&vnodes=1&keys=200"] {
        let outcome = outcome(&format!("#salt=2512:&{settings}&vs=mod&do=add"));
        let newcomer = LIGHT.node(outcome.setup(When::After).nodes.last().unwrap().colour);
        let sides = [start::ring, start::modulo].map(|draw| draw(&outcome, &view(0.0, 0.0, 1.0)));
        let [ring, modulo] = sides.map(|scene| {
            let pile = targets(&scene, |target| matches!(target, Target::Pile(_))).pop().unwrap().0;
            let mut in_pile = dots(&scene, |colour| colour == newcomer);
            in_pile.retain(|dot| pile.distance(dot.0) == 0.0);
            [in_pile[0].0.y, in_pile[0].1].map(|length| (length * 1e6).round())
        });
        assert_eq!(ring, modulo, "{settings}");
    }
}

#[test]
fn a_finger_on_a_pile_gets_the_node_and_a_mouse_gets_the_key() {
    let scene = draw("#salt=2512:", 1.0);
    let (rect, key) = targets(&scene, |target| matches!(target, Target::Key(_))).pop().unwrap();
    assert_eq!(scene.hit(rect.centre(), 4.0).unwrap().target, key);
    assert!(matches!(scene.hit(rect.centre(), 14.0).unwrap().target, Target::Pile(_)));
}

#[test]
fn a_story_figure_has_its_notes_a_generous_handle_and_no_positions() {
    let outcome = outcome("#space=100&at=A:20,B:50,C:80&pin=eve:87");
    let (notes, eve) = (["eve belongs to A".into(), "Drag the key".into()], Target::Key("eve".into()));
    let view = View { notes, handle: Some(eve.clone()), shows_positions: false, ..view(400.0, 400.0, 1.0) };
    let scene = scene::draw(&outcome, &view);
    assert_eq!(texts(&scene), ["A", "B", "C", "eve belongs to A", "Drag the key", "0", "eve"]);
    assert!(targets(&scene, |target| *target == eve).iter().any(|hit| hit.0.width.min(hit.0.height) >= 44.0));
}

#[test]
fn selecting_a_node_shades_every_range_that_it_holds() {
    let outcome = outcome("#space=100&at=A:10,B:30,C:60,D:80&replicas=2");
    let node = outcome.roster.node(Row::new(2));
    let scene = scene::draw(&outcome, &View { selected: Some(node.id), ..view(500.0, 500.0, 1.0) });
    let span = |is_wanted: fn(f64) -> bool| {
        let arc = |shape: &Shape| match *shape {
            Shape::Arc { start, sweep, colour, .. }
                if colour.rgb == LIGHT.node(node.colour).rgb && is_wanted(colour.alpha) =>
            {
                Some([start, start + sweep].map(|turn| (turn * 100.0).round()))
            }
            _ => None,
        };
        scene.shapes.iter().rev().find_map(arc)
    };
    assert_eq!((span(|alpha| alpha < 1.0), span(|alpha| alpha == 1.0)), (Some([10.0, 60.0]), Some([30.0, 60.0])));
    assert!(legend::legend(&outcome, Some(node.id)).iter().any(|line| line.to_string().contains("C holds a copy")));
}

#[test]
fn a_thumbnail_of_any_scheme_has_shapes_and_no_text() {
    for scheme in schemes() {
        let scene = scene::thumbnail(&outcome(&format!("#scheme={}&do=add", scheme.name())), &view(64.0, 64.0, 1.0));
        assert!(scene.shapes.len() > 10 && texts(&scene).is_empty(), "{scheme:?}");
        assert!(dots(&scene, |_| true).iter().all(|dot| Rect::sized(64.0, 64.0).distance(dot.0) == 0.0), "{scheme:?}");
    }
}
