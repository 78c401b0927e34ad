//! The ring against a plain linear scan, and the fast counts against key-by-key ones.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use ringside::analysis::{Engine, Outcome, When, count_by_keys};
use ringside::hash::HashFn;
use ringside::keys::PositionCache;
use ringside::named::Named;
use ringside::placement::{Placement, point_label};
use ringside::scenario::{Change, Scheme, Setup};
use ringside::work;

use crate::support::*;

fn scanned_owners(outcome: &Outcome, when: When) -> Vec<String> {
    let keys = &outcome.question.keys[when as usize];
    let owner = |id| linear_walk(outcome.setup(when), keys.key(id).position).into_iter().next().unwrap_or_default();
    (0..keys.count()).map(owner).collect()
}

/// Checks a tally against counts made one key at a time, by node id.
pub fn assert_counts_are_exact(outcome: &Outcome) {
    let (result, roster) = (outcome.main(), &outcome.roster);
    let nodes = |when: When| -> Vec<Vec<_>> {
        let node = |name: &String| outcome.setup(when).nodes.iter().find(|node| node.name == *name).unwrap().clone();
        holders(outcome, when).iter().map(|names| names.iter().map(node).collect()).collect()
    };
    let (before, after) = (nodes(When::Before), nodes(When::After));
    let mut flows = BTreeMap::new();
    let mut copies = 0;
    for (old, new) in before.iter().zip(&after) {
        let pair = [old, new].map(|holders| holders.first().map(|node| node.id));
        if pair[0] != pair[1] {
            *flows.entry(pair).or_insert(0) += 1;
        }
        copies += new.iter().filter(|node| old.iter().all(|other| other.id != node.id)).count() as u32;
    }
    let id = |row: Option<_>| row.map(|row| roster.node(row).id);
    let counted: BTreeMap<_, _> =
        result.tally.moves.largest.iter().map(|flow| ([id(flow.from), id(flow.to)], flow.keys)).collect();
    assert_eq!(counted, flows);
    assert_eq!(result.tally.moves.total, flows.values().sum::<u32>());
    assert_eq!(result.tally.copies.total, copies);
    for (when, keys) in [(When::Before, &before), (When::After, &after)] {
        let loads = result.tally.loads(when);
        let servers: Vec<_> =
            keys.iter().map(|holders| holders.iter().find(|node| !node.down).map(|node| node.id)).collect();
        assert_eq!(loads.ownerless as usize, servers.iter().filter(|server| server.is_none()).count());
        for row in roster.rows() {
            assert_eq!(loads.served(row) as usize, servers.iter().filter(|server| **server == id(Some(row))).count());
            assert_eq!(
                loads.held(row) as usize,
                keys.iter().flatten().filter(|node| Some(node.id) == id(Some(row))).count()
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_ring_agrees_with_a_linear_scan(mut scenario in any_scenario()) {
        scenario.scheme = Scheme::Ring;
        let outcome = answer(&scenario);
        let (setup, keys) = (outcome.setup(When::After), &outcome.keys);
        for (id, holders) in (0..).zip(holders(&outcome, When::After)) {
            prop_assert_eq!(holders, choose_replicas(setup, &linear_walk(setup, keys.key(id).position)));
        }
    }

    #[test]
    fn a_join_moves_keys_only_to_the_newcomer_and_its_leave_undoes_that(mut scenario in any_start()) {
        scenario.apply(Change::JOIN).unwrap();
        let newcomer = scenario.setup().nodes.last().unwrap().name.clone();
        let joined = answer(&scenario);
        let [before, after] = [When::Before, When::After].map(|when| scanned_owners(&joined, when));
        prop_assert_eq!(&owners(&joined, When::After), &after);
        prop_assert!(before.iter().zip(&after).all(|(old, new)| old == new || *new == newcomer));
        prop_assert_eq!(joined.main().tally.moves.total as usize, after.iter().filter(|owner| **owner == newcomer).count());

        scenario.apply(Change::Remove(newcomer)).unwrap();
        prop_assert_eq!(owners(&answer(&scenario), When::After), before);
    }

    #[test]
    fn a_leave_moves_only_the_leavers_keys(mut scenario in any_start(), pick: prop::sample::Index) {
        scenario.apply(Change::JOIN).unwrap();
        let leaver = pick.get(&scenario.setup().nodes).name.clone();
        scenario.apply(Change::Remove(leaver.clone())).unwrap();
        let outcome = answer(&scenario);
        let before = scanned_owners(&outcome, When::Before);
        for (old, new) in before.iter().zip(owners(&outcome, When::After)) {
            prop_assert_eq!(*old != new, *old == leaver);
        }
        prop_assert_eq!(outcome.main().tally.moves.total as usize, before.iter().filter(|owner| **owner == leaver).count());
    }

    #[test]
    fn joining_order_does_not_matter_even_when_points_collide(
        names in Just(vec!["b", "a", "ab", "B", "é", "a1"]).prop_shuffle(),
        size in 2..12u64,
    ) {
        let mut settings = Setup::default();
        settings.space.whiteboard = Some(size);
        let mut sorted = names.clone();
        sorted.sort();
        let [shuffled, sorted] = [names, sorted].map(|names| Placement::new(Scheme::Ring, &setup_of(names, &settings)));
        prop_assert_eq!(shuffled.owning_ring().unwrap().points().len(), 18);
        for position in 0..size {
            let owner = |ring: &Placement| ring.setup.nodes[usize::from(ring.holders_at(position)[0])].name.clone();
            prop_assert_eq!(owner(&shuffled), owner(&sorted));
            prop_assert_eq!(&owner(&shuffled), &linear_walk(&sorted.setup, position)[0]);
        }
    }

    #[test]
    fn counts_equal_key_by_key_counts(scenario in any_scenario()) {
        let outcome = answer(&scenario);
        assert_counts_are_exact(&outcome);
        let mut as_modulo = scenario.clone();
        as_modulo.scheme = Scheme::Modulo;
        prop_assert_eq!(outcome.modulo.total, answer(&as_modulo).main().tally.moves.total);
    }

    #[test]
    fn caches_never_change_an_answer(mut scenario in any_scenario(), visits in prop::collection::vec(0..10usize, 8)) {
        let engine = Engine::default();
        for step in (0..=scenario.last_step()).chain(visits) {
            scenario.seek(step);
            let (warm, cold) = (answer_with(&engine, &scenario), answer(&scenario));
            prop_assert_eq!(&warm.main().tally, &cold.main().tally);
            prop_assert_eq!(holders(&warm, When::After), holders(&cold, When::After));
        }
    }
}

#[test]
fn the_fast_counts_equal_counting_by_keys_on_large_clusters() {
    for settings in [
        "do=add",
        "hash=crc32&do=remove:AB",
        "hash=fnv1a&replicas=3&do=salt:x",
        "space=5000&do=vnodes:700",
        "scheme=mod&do=remove:C",
        "scheme=mod&do=nodes:90",
        "scheme=mod&do=nodes:0",
        "scheme=slots&replicas=3&do=add",
        "scheme=maglev&hash=xxh3&do=keys:600000,add",
    ] {
        let outcome = outcome(&format!("#nodes=60&vnodes=400&keys=70000&{settings}"));
        let [before, after] = &outcome.main().placements;
        let positions = work::finish(async |work| Engine::default().positions(&outcome.keys, work).await);
        let keys = [&positions; 2];
        let by_keys = work::finish(async |work| count_by_keys(&outcome.roster, [before, after], keys, work).await);
        assert_eq!(outcome.main().tally, by_keys, "{settings}");
    }
}

#[test]
fn a_job_dropped_at_any_pause_leaves_the_caches_sound() {
    use std::task::{Context, Waker};
    let (engine, work) = (Engine::default(), work::Work::default());
    for pauses in 0..40 {
        let scenario = scenario(&format!("#keys={}&do=hash:xxh3,add&step={}", 40_000 + pauses % 3 * 9_000, pauses % 3));
        let mut job = Box::pin(engine.answer(ringside::analysis::Question::about(&scenario), &work));
        (0..pauses).find(|_| job.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready());
        drop(job);
        if pauses % 4 == 3 {
            assert_eq!(answer_with(&engine, &scenario).main().tally, answer(&scenario).main().tally);
        }
    }
}

#[test]
fn cached_positions_follow_the_key_count_up_and_down() {
    let cache = PositionCache::default();
    for count in [5, 40_000, 100, 16_384, 50_000, 0] {
        let source = outcome(&format!("#hash=xxh3&keys={count}")).keys;
        let mut positions: Vec<u64> = Vec::new();
        work::finish(async |work| {
            cache.get(&source, work).await.scan(1_000, work, &mut |_, run| positions.extend(run)).await
        });
        let expected: Vec<u64> = (0..count).map(|id| HashFn::Xxh3.hash(format!("key-{id}").as_bytes())).collect();
        assert_eq!(positions, expected);
    }
}

#[test]
fn member_and_member1_share_no_label() {
    let setup = setup_of(["member", "member1", "member#1"], &Setup::default());
    let labels: BTreeSet<String> =
        setup.nodes.iter().flat_map(|node| (0..1000).map(|index| point_label(&setup, node, index))).collect();
    assert_eq!(labels.len(), 3000);
}

#[test]
fn every_hash_spreads_keys_and_points_over_its_whole_range() {
    for (hash, name, _) in HashFn::ALL {
        let outcome = outcome(&format!("#nodes=20&vnodes=100&keys=4000&hash={name}"));
        let (keys, ring) = (&outcome.keys, outcome.main().placement(When::After).owning_ring().unwrap());
        let eighths = |positions: Vec<u64>| {
            positions.iter().map(|position| position >> (hash.bits() - 3)).collect::<BTreeSet<_>>()
        };
        assert_eq!(eighths((0..4000).map(|id| keys.key(id).position).collect()), (0..8).collect(), "{name}");
        assert_eq!(eighths(ring.points().iter().map(|point| point.position).collect()), (0..8).collect(), "{name}");
    }
}

#[test]
fn mod_2_4_and_8_use_every_node_under_every_hash() {
    for (_, hash, _) in HashFn::ALL {
        for nodes in [2, 4, 8] {
            let outcome = outcome(&format!("#scheme=mod&nodes={nodes}&keys=4000&hash={hash}"));
            for row in 0..nodes {
                let load = f64::from(
                    outcome.main().tally.loads(When::After).served(ringside::analysis::Row::new(row as usize)),
                ) * f64::from(nodes)
                    / 4000.0;
                assert!((0.8..1.2).contains(&load), "{hash} mod {nodes}: {load}");
            }
        }
    }
}

#[test]
fn every_scheme_counts_by_identity_and_not_by_list_position() {
    for scheme in schemes() {
        assert_counts_are_exact(&outcome(&format!("#scheme={}&nodes=6&keys=500&do=remove:A", scheme.name())));
    }
}
