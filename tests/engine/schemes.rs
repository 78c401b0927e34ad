//! One suite over every scheme. Each is held to the guarantees that it gives, and shown to lack the others.

use std::collections::BTreeSet;

use proptest::prelude::*;
use ringside::analysis::{Outcome, When};
use ringside::hash::HashFn;
use ringside::placement::{Layout, Placement, Seat, Slots};
use ringside::scenario::{Change, Decimal, Scenario, Scheme, Setup};

use ringside::named::Named;
use ringside::scenario::link::Link;
use ringside::scenario::scheme::Diagram;
use ringside::scene;

use crate::sentences::{assert_has, said, traced};
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Guarantee {
    /// A join moves keys only to the newcomer.
    MinimalJoin,
    /// The last node's leave moves only its own keys.
    MinimalLastLeave,
    /// So does any other node's.
    MinimalLeave,
    /// Changing a weight moves keys only to or from that node.
    MinimalWeight,
    /// The same members give the same owners, whatever their order.
    AnyOrder,
    /// The same members in the same order give the same owners, whatever came before.
    AnyHistory,
}
use Guarantee::*;

const GUARANTEES: [Guarantee; 6] = [MinimalJoin, MinimalLastLeave, MinimalLeave, MinimalWeight, AnyOrder, AnyHistory];

fn guarantees(scheme: Scheme) -> &'static [Guarantee] {
    match scheme {
        Scheme::Ring | Scheme::Rendezvous => &GUARANTEES,
        // Ignoring weights moves nothing, which is minimal in its way.
        Scheme::Modulo => &[MinimalWeight, AnyHistory],
        Scheme::Jump => &[MinimalJoin, MinimalLastLeave, MinimalWeight, AnyHistory],
        Scheme::Maglev | Scheme::Bounded => &[AnyOrder, AnyHistory],
        Scheme::Slots => &[MinimalJoin, MinimalLastLeave, MinimalLeave, MinimalWeight],
    }
}

fn after(start: &Scenario, change: Change) -> Outcome {
    let mut scenario = start.clone();
    scenario.apply(change).unwrap();
    answer(&scenario)
}

/// `start` has at least two nodes.
fn holds(guarantee: Guarantee, start: &Scenario) -> bool {
    let nodes = &start.setup().nodes;
    let (first, last) = (nodes[0].name.clone(), nodes[nodes.len() - 1].name.clone());
    let moves = |outcome: &Outcome| {
        owners(outcome, When::Before).into_iter().zip(owners(outcome, When::After)).filter(|(old, new)| old != new)
    };
    let afresh = |names: Vec<&str>| {
        let mut scenario = Scenario::new(Setup::clone(&setup_of(names, start.setup())));
        scenario.scheme = start.scheme;
        owners(&answer(&scenario), When::After)
    };
    let names = || nodes.iter().map(|node| node.name.as_str());
    match guarantee {
        MinimalJoin => {
            moves(&after(start, Change::Add { name: Some("new".into()), at: vec![] })).all(|(_, new)| new == "new")
        }
        MinimalLastLeave => moves(&after(start, Change::Remove(last.clone()))).all(|(old, _)| old == last),
        MinimalLeave => moves(&after(start, Change::Remove(first.clone()))).all(|(old, _)| old == first),
        MinimalWeight => moves(&after(start, Change::Weight { node: first.clone(), weight: Decimal::hundredths(250) }))
            .all(|(_, new)| new == first),
        AnyOrder => afresh(names().rev().collect()) == afresh(names().collect()),
        AnyHistory => owners(&after(start, Change::Remove(first)), When::After) == afresh(names().skip(1).collect()),
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn every_scheme_keeps_its_guarantees(mut start in any_start().prop_filter("two nodes", |start| start.setup().nodes.len() >= 2)) {
        for scheme in schemes() {
            start.scheme = scheme;
            for &guarantee in guarantees(scheme) {
                prop_assert!(holds(guarantee, &start), "{scheme:?} breaks {guarantee:?}");
            }
        }
    }
}

#[test]
fn no_scheme_has_a_guarantee_that_it_is_not_credited_with() {
    for scheme in schemes() {
        let start = scenario(&format!("#scheme={}&nodes=9&vnodes=2&keys=20000&hash=xxh3", scheme.name()));
        let kept: Vec<Guarantee> = GUARANTEES.into_iter().filter(|&guarantee| holds(guarantee, &start)).collect();
        assert_eq!(kept, guarantees(scheme), "{scheme:?}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_key_has_as_many_distinct_holders_as_the_scheme_allows(scenario in any_scenario()) {
        let (outcome, setup) = (answer(&scenario), scenario.setup());
        let replicas = if scenario.scheme.has_replicas() { setup.replicas as usize } else { 1 };
        for holders in holders(&outcome, When::After) {
            prop_assert_eq!(holders.iter().collect::<BTreeSet<_>>().len(), holders.len());
            prop_assert!(holders.len() == replicas.min(setup.nodes.len()) || scenario.scheme == Scheme::Slots && setup.is_weighted());
        }
    }

    #[test]
    fn every_arc_including_the_wrap_has_distinct_holders(scenario in any_scenario()) {
        let placement = Placement::new(Scheme::Ring, scenario.setup());
        let (ring, setup) = (placement.owning_ring().unwrap(), scenario.setup());
        for position in ring.points().iter().map(|point| point.position).chain([0, setup.space.last()]) {
            let distinct: BTreeSet<Seat> = placement.holders_at(position).into_iter().collect();
            prop_assert_eq!(distinct.len(), setup.nodes.len().min(setup.replicas as usize));
        }
    }

    #[test]
    fn rendezvous_and_slots_choose_replicas_by_the_plain_rule(mut scenario in any_scenario(), is_slots: bool) {
        scenario.scheme = if is_slots { Scheme::Slots } else { Scheme::Rendezvous };
        let (outcome, setup) = (answer(&scenario), scenario.setup());
        for (id, holders) in (0..20).zip(holders(&outcome, When::After)).filter(|_| !setup.nodes.is_empty()) {
            let key = &outcome.keys.key(id);
            let order: Vec<Seat> = match &outcome.main().placement(When::After).layout {
                Layout::Slots(slots) => slots.walk(key.position).map(|stop| stop.1).collect(),
                Layout::Rendezvous(scheme) => {
                    let mut seats: Vec<Seat> = Seat::all().take(setup.nodes.len()).collect();
                    seats.sort_by(|&a, &b| scheme.score(b, key).total_cmp(&scheme.score(a, key)));
                    seats
                }
                _ => unreachable!(),
            };
            let mut names: Vec<String> = order.iter().map(|&seat| setup.nodes[usize::from(seat)].name.clone()).collect();
            names.dedup();
            prop_assert_eq!(holders, choose_replicas(setup, &names));
        }
    }

    #[test]
    fn bounded_loads_fills_nodes_clockwise_and_never_passes_a_cap(mut scenario in any_scenario()) {
        scenario.scheme = Scheme::Bounded;
        let (outcome, setup) = (answer(&scenario), scenario.setup());
        let (keys, total) = (u128::from(outcome.key_count(When::After)), setup.nodes.iter().map(|node| node.weight.millionths()).sum::<u64>());
        let cap = |weight: u64| (u128::from(setup.cap.millionths()) * keys * u128::from(weight)).div_ceil(u128::from(total) * 1_000_000);
        let mut room: Vec<(String, u128)> = setup.nodes.iter().map(|node| (node.name.clone(), cap(node.weight.millionths()))).collect();
        for (id, owner) in (0..).zip(owners(&outcome, When::After)).filter(|_| !setup.nodes.is_empty()) {
            let walk = linear_walk(setup, outcome.keys.key(id).position);
            let seat = walk.iter().find_map(|name| room.iter().position(|node| node.0 == *name && node.1 > 0)).unwrap();
            prop_assert_eq!(&room[seat].0, &owner);
            room[seat].1 -= 1;
        }
    }
}

fn loads(fragment: &str) -> Vec<u32> {
    let outcome = outcome(fragment);
    outcome.roster.rows().map(|row| outcome.main().tally.loads(When::After).held(row)).collect()
}

#[test]
fn bounded_caps_are_exact() {
    for salt in 0..40 {
        let loads = loads(&format!("#scheme=bounded&nodes=2&vnodes=1&keys=5&salt={salt}&do=cap:1.5"));
        assert!(loads.iter().sum::<u32>() == 5 && loads.iter().all(|&load| load <= 4), "{loads:?}");
    }
    assert_eq!(loads("#scheme=bounded&nodes=10&vnodes=1&keys=100&do=cap:1.1").into_iter().max(), Some(11));
}

#[test]
fn a_heavy_newcomer_moves_nothing_among_the_old_three() {
    for scheme in ["ring", "rendezvous"] {
        let start = format!("#scheme={scheme}&nodes=3&vnodes=200&keys=20000");
        let (before, after) = (outcome(&start), outcome(&format!("{start}&do=add,weight:D:5")));
        assert!(
            owners(&before, When::After)
                .iter()
                .zip(owners(&after, When::After))
                .all(|(old, new)| *old == new || new == "D")
        );
        assert_eq!(after.fair_copies(after.main(), When::After), [2500.0, 2500.0, 2500.0, 12500.0]);
    }
}

#[test]
fn weights_give_proportional_shares() {
    for scheme in ["ring", "rendezvous", "maglev", "bounded", "slots"] {
        let loads = loads(&format!("#scheme={scheme}&hash=xxh3&nodes=2&vnodes=1000&keys=60000&do=weight:B:2"));
        assert!((f64::from(loads[1]) / 60_000.0 - 2.0 / 3.0).abs() < 0.02, "{scheme}: {loads:?}");
    }
    // No node can hold more than one copy of every key, however heavy it is.
    let outcome = outcome("#keys=300&replicas=3&do=weight:D:5");
    assert_eq!(outcome.fair_copies(outcome.main(), When::After), [200.0, 200.0, 200.0, 300.0]);
}

#[test]
fn tables_are_dealt_evenly() {
    let entries = |fragment: &str| {
        let outcome = outcome(fragment);
        let (Layout::Maglev(ringside::placement::Maglev { table, .. }) | Layout::Slots(Slots { table, .. })) =
            &outcome.main().placement(When::After).layout
        else {
            unreachable!()
        };
        Seat::all()
            .take(outcome.setup(When::After).nodes.len())
            .map(|seat| table.iter().filter(|&&owner| owner == Some(seat)).count())
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(entries("#scheme=maglev&nodes=10"), [6553, 6554].into());
    assert_eq!(entries("#scheme=slots&nodes=3&do=add,add,remove:B,nodes:7"), [146, 147].into());
    // The split that Envoy documents for weights of 1 and 2, give or take who goes first.
    assert!(
        entries("#scheme=maglev&nodes=2&do=weight:B:2")
            .iter()
            .zip([21_846, 43_691])
            .all(|(&ours, theirs)| ours.abs_diff(theirs) <= 1)
    );
}

#[test]
fn tied_rendezvous_scores_go_to_the_first_name_in_either_order() {
    let mut settings = Setup::default();
    settings.space.hash = HashFn::Crc32;
    assert_eq!(HashFn::Crc32.hash(b"plumless"), HashFn::Crc32.hash(b"buckeroo"));
    for names in [["plumless", "buckeroo"], ["buckeroo", "plumless"]] {
        let placement = Placement::new(Scheme::Rendezvous, &setup_of(names, &settings));
        assert!((0..50u8).all(|key| names[usize::from(placement.owner_of(&[key]).unwrap())] == "buckeroo"));
    }
}

/// Homework links name only seeds, so the options and answers that the released seeds give must never change.
#[test]
fn released_seeds_give_the_same_questions_about_schemes() {
    use ringside::course::drills::{Kind, question};
    let steps = (0..300).map(|seed| question(Kind::Scheme, seed).unwrap());
    let text: String = steps.map(|step| format!("{:?}", step.options)).collect();
    assert_eq!(HashFn::Xxh3.hash(text.as_bytes()), 14_529_701_798_633_445_877);
}

#[test]
fn a_newcomer_to_fixed_slots_holds_a_fair_share_of_the_copies() {
    for nodes in 3..=16 {
        let loads = loads(&format!("#scheme=slots&hash=xxh3&nodes={nodes}&replicas=3&keys=10000&do=add"));
        let fair = 30_000.0 / f64::from(nodes + 1);
        assert!(loads.iter().all(|&load| (f64::from(load) / fair - 1.0).abs() < 0.12), "{loads:?}");
    }
}

#[test]
fn a_per_process_key_hash_agrees_only_by_chance() {
    let systems = ["system=pymemcache", "system=redis-cluster", "system=kafka"].map(String::from);
    for rule in schemes().map(|scheme| format!("vnodes=200&scheme={}", scheme.name())).chain(systems) {
        let moved = outcome(&format!("#{rule}&nodes=3&keys=3000&client=process")).main().tally.moves.total;
        assert!((1_880..2_120).contains(&moved), "{rule}: {moved}");
    }
    assert_has(&said("#nodes=3&scheme=mod&keys=3000&client=process"), &["seeds its key hash"]);
}

#[test]
fn a_bare_number_on_a_whiteboard_is_a_position() {
    let board = "#space=32&at=P:4,Q:13,R:27";
    assert_has(&traced(board, "12"), &["12. On a whiteboard a bare number is a position", "Q’s point at 13"]);
    assert_has(&traced(board, "32"), &["from 0 to 31, not 32"]);
    assert_has(&traced(board, "1.5"), &["becomes 15 on a ring of 320"]);
    assert_has(&traced(&format!("{board}&pin=12:20"), "12"), &["20, as typed"]);
    assert_has(&traced("#nodes=3", "12"), &["MD5"]);
}

#[test]
fn a_whiteboard_may_be_huge_but_its_positions_are_whole() {
    for size in [10u64.pow(10), ringside::limits::RING_SIZE.most] {
        let outcome =
            outcome(&format!("#space={size}&at=A:{},B:{}&keys=2000&do=add:C:{}", size / 2, size - 1, size / 4));
        assert!((440..560).contains(&outcome.main().tally.moves.total));
        assert!(
            !format!("{:?}", scene::draw(&outcome, &crate::scenes::view(900.0, 500.0, 1.0)).shapes).contains("NaN")
        );
    }
    let refusal = |fragment: &str| Link::read(fragment).1.remove(0).0;
    for decimal in ["at=A:58.7", "pin=k:58.7", "do=add:Z:58.7", "do=move:A:0:58.7", "do=pin:k:58.7"] {
        assert_has(
            &refusal(&format!("#space=360&{decimal}")),
            &["from 0 to 359", "58.7 becomes 587 on a ring of 3600"],
        );
    }
    assert_has(&refusal("#hash=crc32&space=10000000000"), &["too few to fill this ring"]);
}

#[test]
fn every_diagram_but_the_plainest_follows_find_a_key() {
    for scheme in schemes().filter(|scheme| scheme.facts().diagram != Diagram::Formula) {
        let outcome = outcome(&format!("#scheme={}&do=add", scheme.name()));
        let shapes = |find: &str| {
            let view = scene::View { find: find.into(), ..crate::scenes::view(900.0, 500.0, 1.0) };
            format!("{:?}", scene::draw(&outcome, &view).shapes)
        };
        assert!(shapes("alice") != shapes("bob") && shapes("alice") != shapes(""), "{scheme:?}");
        assert!(!traced(&format!("#scheme={}", scheme.name()), "alice").contains(scheme.facts().formula));
    }
}

#[test]
fn a_trace_names_each_of_two_schemes() {
    assert_has(
        &traced("#vs=bounded", "alice"),
        &["Walk (Ring)", "Owner (Ring)", "Walk (Bounded loads)", "Owner (Bounded loads)"],
    );
}
