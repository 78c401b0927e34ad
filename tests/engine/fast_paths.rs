//! Every shortcut in hashing and counting against the plain way.

use proptest::prelude::*;
use ringside::analysis::{Engine, Outcome, Question, When, count_by_keys};
use ringside::hash::Batch;
use ringside::keys::{IndexCache, KeyIndex, KeySource, PositionCache};
use ringside::report::sentence::sentence;
use ringside::scenario::{Change, Setup};
use ringside::work;

use crate::support::*;

fn assert_equals_counting_by_keys(outcome: &Outcome) {
    for result in &outcome.results {
        let by_keys = work::finish(async |work| {
            let cache = PositionCache::default();
            let before = cache.get(&outcome.question.keys[0], work).await;
            let after = cache.get(&outcome.keys, work).await;
            let [old, new] = &result.placements;
            count_by_keys(&outcome.roster, [old, new], [&before, &after], work).await
        });
        assert_eq!(result.tally, by_keys, "{:?}", outcome.question.change());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_batch_hashes_as_one_key_at_a_time_does(
        hash in any_hash(),
        keys in prop::collection::vec(prop::collection::vec(any::<u8>(), 0..60), 0..300),
    ) {
        for hash in [hash, Default::default()] {
            let mut batch = Batch::new(hash, 0);
            keys.iter().for_each(|key| batch.push(&mut key.clone(), 1));
            prop_assert_eq!(batch.finish(), keys.iter().map(|key| hash.hash(key)).collect::<Vec<_>>());
        }
    }

    #[test]
    fn numbered_keys_hash_in_runs_as_they_do_alone(hash in any_hash(), digits in 0..7u32, back in 0..25u32, keys in 0..300u32) {
        let first = 10u32.pow(digits).saturating_sub(back);
        for hash in [hash, Default::default()] {
            let mut setup = Setup::default();
            (setup.space.hash, setup.keys) = (hash, first + keys);
            let one_by_one: Vec<_> = (first..first + keys).map(|id| hash.hash(format!("key-{id}").as_bytes())).collect();
            prop_assert_eq!(KeySource::new(&setup, &[]).positions(first..first + keys), one_by_one);
        }
    }

    #[test]
    fn an_engine_that_follows_a_drag_answers_as_a_new_one_does(
        mut start in any_scenario(),
        versus in prop::sample::select(schemes().collect::<Vec<_>>()),
        changes in prop::collection::vec(prop_oneof![
            (0..12u32).prop_map(Change::Nodes),
            (1..20u32).prop_map(Change::VirtualNodes),
            (0..3_000u32).prop_map(Change::Keys),
        ], 5),
    ) {
        start.versus = Some(versus);
        let engine = Engine::default();
        for change in changes {
            let mut scenario = start.clone();
            scenario.apply(change).unwrap();
            let (followed, fresh) = (answer_with(&engine, &scenario), answer(&scenario));
            assert_equals_counting_by_keys(&followed);
            prop_assert_eq!(&followed.modulo, &fresh.modulo);
            for (followed, fresh) in followed.results.iter().zip(&fresh.results) {
                prop_assert_eq!(&followed.tally, &fresh.tally);
            }
        }
    }
}

#[test]
fn a_run_of_positions_equals_each_key_hashed_alone() {
    for settings in ["", "hash=crc32", "space=360&pin=a:7,b", "system=cassandra&do=key_type:uuid", "system=kafka"] {
        let source = KeySource::new(scenario(&format!("#keys=10000000&{settings}")).setup(), &[]);
        for source in [source.clone().in_another_process(), source] {
            for ids in [0..1_100, 99_985..100_003, 999_999..1_000_000, 9_999_990..10_000_000] {
                let alone: Vec<u64> = ids.clone().map(|id| source.key(id).position).collect();
                assert_eq!(source.positions(ids), alone, "{settings}");
            }
        }
    }
}

#[test]
fn counts_stay_exact_as_the_keys_cross_segments_of_the_index() {
    let engine = Engine::default();
    for change in ["add", "keys:1000001", "keys:500000", "keys:7", "remove:C"] {
        let scenario = scenario(&format!("#hash=xxh3&nodes=9&vnodes=30&keys=510000&vs=mod&do={change}"));
        assert_equals_counting_by_keys(&answer_with(&engine, &scenario));
    }
}

#[test]
fn the_index_tells_a_key_from_its_closest_neighbours() {
    for hash in ["xxh3", "crc32"] {
        let source = KeySource::new(scenario(&format!("#hash={hash}&keys=3000")).setup(), &[]);
        let index = work::finish(async |work| {
            IndexCache::default().get(&PositionCache::default().get(&source, work).await, work).await
        });
        let keys = source.positions(0..3_000);
        for position in keys[..50].iter().flat_map(|&key| [key - 1, key, key + 1]) {
            assert_eq!(index.rank(position) as usize, keys.iter().filter(|&&key| key <= position).count());
        }
    }
}

#[test]
fn figures_shown_early_are_exact_for_the_keys_that_they_name() {
    let (engine, link) = (Engine::default(), "#hash=xxh3&vs=mod&do=add&keys=");
    let question = Question::about(&scenario(&format!("{link}10000000")));
    let early = work::finish(async |work| engine.answer(engine.prepare(&question, &|| true, work).await, work).await);
    let whole = outcome(&format!("{link}{}", KeyIndex::SEGMENT));
    assert_eq!(early.key_count(When::After), 500_000);
    assert_eq!((&early.main().tally, &early.modulo), (&whole.main().tally, &whole.modulo));
    assert_eq!(sentence(&early).headline, sentence(&whole).headline);
    assert!(sentence(&early).detail.to_string().contains("the first 500,000 of 10,000,000 keys"));
    assert!(!whole.question.is_partial());
}
