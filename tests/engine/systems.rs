//! Real systems against answers recorded from the real software, through the node list and the library.

use proptest::prelude::*;
use ringside::Cluster;
use ringside::analysis::{Engine, Outcome, When};
use ringside::import::keys;
use ringside::named::Named;
use ringside::placement::{Jumps, Layout, Placement, Seat};
use ringside::scenario::link::Link;
use ringside::scenario::{Change, Decimal, Import, KeyType, Scenario, Setup, System};
use ringside::scene;
use serde_json::Value;

use crate::oracles::{cases, key_bytes, list};
use crate::properties::assert_counts_are_exact;
use crate::sentences::{assert_has, said, traced};
use crate::support::*;

fn name(node: &Value) -> String {
    let name = node["name"].as_str().unwrap();
    node["port"].as_u64().map_or(name.into(), |port| format!("{name}:{port}"))
}

fn node_list(case: &Value) -> String {
    let line = |node: &Value| {
        let mut line = name(node);
        for (field, attribute) in
            [("weight", "weight"), ("hash_key", "hash_key"), ("dc", "dc"), ("rack", "zone"), ("tokens", "tokens")]
        {
            if !node[field].is_null() {
                line += &format!(" {attribute}={}", node[field].to_string().replace(['"', '[', ']'], ""));
            }
        }
        line + if node["down"] == true { " down\n" } else { "\n" }
    };
    list(&case["nodes"]).iter().map(line).collect()
}

/// How Python prints bytes, which is what pymemcache hashes when it is given them.
fn printed(bytes: &[u8]) -> Vec<u8> {
    let quote = if bytes.contains(&b'\'') && !bytes.contains(&b'"') { '"' } else { '\'' };
    let byte = |&byte: &u8| match char::from(byte) {
        letter if letter == '\\' || letter == quote => format!("\\{letter}"),
        letter @ ' '..='~' => letter.into(),
        _ => format!("\\x{byte:02x}"),
    };
    format!("b{quote}{}{quote}", bytes.iter().map(byte).collect::<String>()).into()
}

#[test]
fn every_exact_system_matches_every_vector() {
    for (file, system) in [
        ("md5_vnodes", "textbook"),
        ("md5_single", "textbook-single"),
        ("libmemcached_ketama", "libmemcached"),
        ("pymemcache", "pymemcache"),
        ("nginx", "nginx"),
        ("envoy_ring_hash", "envoy-ring"),
        ("envoy_maglev", "envoy-maglev"),
        ("cassandra", "cassandra"),
        ("redis_cluster", "redis-cluster"),
    ] {
        for case in cases(file) {
            let mut settings = format!("system={system}");
            for (field, parameter) in [
                ("vnodes", "vnodes"),
                ("maximum_ring_size", "max_ring"),
                ("minimum_ring_size", "min_ring"),
                ("table_size", "table"),
            ] {
                settings.extend(case["params"][field].as_u64().map(|value| format!("&{parameter}={value}")));
            }
            let cluster = Cluster::new(&settings, &node_list(&case)).unwrap();
            for (key, owner) in list(&case["keys"]).iter().zip(list(&case["owners"])) {
                let bytes = key_bytes(&case, key);
                let bytes = if case["params"]["key_type"] == "bytes" { printed(&bytes) } else { bytes };
                let expected = owner.as_u64().map(|owner| name(&case["nodes"][owner as usize]));
                assert_eq!(cluster.owner(&bytes), expected.as_deref(), "{file} {} {key}", case["name"]);
                assert_eq!(cluster.holders(&bytes).first().copied(), expected.as_deref());
            }
        }
    }
}

#[test]
fn cassandra_matches_tokens_and_replicas_under_both_strategies() {
    let space = System::Cassandra.defaults().space;
    for case in cases("cassandra") {
        let replication = match &case["params"]["replication"] {
            Value::Object(centres) => format!(
                "dcs={}",
                centres.iter().map(|(name, count)| format!("{name}:{count}")).collect::<Vec<_>>().join(",")
            ),
            count => format!("replicas={count}&strategy=simple"),
        };
        let cluster = Cluster::new(&format!("system=cassandra&{replication}"), &node_list(&case)).unwrap();
        for (index, key) in list(&case["keys"]).iter().map(|key| key_bytes(&case, key)).enumerate() {
            assert_eq!(space.show(space.position(&key)), case["tokens"][index]);
            let mut expected: Vec<String> = list(&case["replicas"][index])
                .iter()
                .map(|node| name(&case["nodes"][node.as_u64().unwrap() as usize]))
                .collect();
            let mut holders = cluster.holders(&key);
            if replication.starts_with("dcs") {
                expected.sort();
                holders.sort();
            }
            assert_eq!(holders, expected, "{}", case["name"]);
        }
    }
}

#[test]
fn kafka_and_guava_match_their_vectors() {
    for case in cases("kafka") {
        let cluster = Cluster::from_link(&format!("#system=kafka&nodes={}", case["params"]["partitions"])).unwrap();
        for (key, owner) in list(&case["keys"]).iter().zip(list(&case["owners"])) {
            assert_eq!(cluster.owner(key_bytes(&case, key)).unwrap(), format!("partition-{owner}"));
        }
    }
    for case in cases("jump") {
        let buckets = case["params"]["buckets"].as_u64().unwrap();
        let cluster = Cluster::from_link(&format!("#system=guava-jump&nodes={buckets}"));
        for (key, owner) in list(&case["keys"]).iter().map(|key| key.as_str().unwrap()).zip(list(&case["owners_guava"]))
        {
            if case["key_format"] == "u64" {
                assert_eq!(Jumps::of(key.parse().unwrap(), true).settle(buckets).0, owner.as_u64().unwrap());
            } else {
                assert_eq!(cluster.as_ref().unwrap().owner(key).unwrap(), format!("bucket-{owner}"));
            }
        }
    }
}

/// One node's slots, as inclusive ranges.
fn ranges(fragment: &str, seat: usize) -> Vec<(usize, usize)> {
    let outcome = outcome(fragment);
    let Layout::Slots(slots) = &outcome.main().placement(When::After).layout else { panic!() };
    let mut ranges: Vec<(usize, usize)> = Vec::new();
    for slot in (0..slots.table.len()).filter(|&slot| slots.table[slot].map(usize::from) == Some(seat)) {
        match ranges.last_mut().filter(|last| last.1 + 1 == slot) {
            Some(last) => last.1 = slot,
            None => ranges.push((slot, slot)),
        }
    }
    ranges
}

#[test]
fn redis_creates_and_rebalances_as_redis_cli_does() {
    for case in cases("redis_cluster") {
        for (seat, range) in (0..).zip(list(&case["ranges"])) {
            let expected = (range[0].as_u64().unwrap() as usize, range[1].as_u64().unwrap() as usize);
            assert_eq!(
                ranges(&format!("#system=redis-cluster&nodes={}", list(&case["nodes"]).len()), seat),
                [expected]
            );
        }
    }
    assert_eq!(ranges("#system=redis-cluster&do=add", 3), [(0, 1364), (5461, 6826), (10923, 12287)]);
    let held = |seat| {
        ranges("#system=redis-cluster&do=add,add", seat).iter().map(|range| range.1 - range.0 + 1).sum::<usize>()
    };
    assert_eq!([0, 1, 2, 3, 4].map(held), [3276, 3276, 3276, 3276, 3280]);
}

#[test]
fn a_newcomer_to_equal_partitions_holds_a_fair_share_of_the_copies() {
    for nodes in 4..=12 {
        let outcome = outcome(&format!("#system=dynamo&nodes={nodes}&keys=30000&do=add"));
        let copies = f64::from(outcome.results[1].tally.copies.total);
        let fair = 90_000.0 / f64::from(nodes + 1);
        assert!((copies / fair - 1.0).abs() < 0.06, "{nodes} nodes: {copies} copies against {fair}");
    }
}

#[test]
fn riak_starts_where_its_own_test_says() {
    assert_has(&traced("#system=riak", "bar"), &["0x49d41bea", "partition 19 of 64"]);
    assert_eq!(Cluster::from_link("#system=riak&nodes=2").unwrap().holders("bar"), ["riak2", "riak1", "riak2"]);
}

#[test]
fn quirks_are_told() {
    assert_has(
        &said("#system=libmemcached&nodes=3&keys=9000&do=add,weight:10.0.0.4%3A11211:5"),
        &["between nodes that did not change", "from the whole list"],
    );
    assert_has(
        &said("#system=envoy-ring&keys=9000&do=fail:10.0.0.1:8080"),
        &["between nodes that did not change", "shares its points out afresh"],
    );
    assert_has(&said("#system=envoy-maglev&nodes=3&do=fail:10.0.0.1:8080,fail:10.0.0.2:8080"), &["Envoy panics"]);
    assert_has(&said("#system=nginx&do=import:a/weight=40/down:b:c"), &["no fixed owner"]);
    assert_has(&said("#system=kafka&do=add"), &["Records already written stay"]);
}

#[test]
fn what_a_system_fixes_is_refused_with_its_name() {
    for (link, cause) in [
        ("nginx&hash=md5", "nginx fixes its hash function"),
        ("nginx&vnodes=5", "no number of virtual nodes"),
        ("nginx&scheme=jump", "fixes its scheme"),
        ("nginx&do=weight:10.0.0.1%3A8080:1.5", "only whole weights"),
        ("pymemcache&do=salt:1", "nothing to shuffle"),
        ("redis-cluster&replicas=2", "as modelled here, gives each key one node"),
        ("cassandra&do=import:a/weight=2", "Cassandra, as modelled here, has no weights"),
        ("envoy-ring&hash=md5", "as modelled here, fixes its hash function"),
        ("kafka&do=nodes:2", "cannot remove"),
        ("envoy-maglev&table=100", "prime"),
        ("cassandra&do=import:a/tokens=1:b/tokens=1", "repeats a token"),
        ("none&do=import:a/hash_key=x", "has no hash_key"),
    ] {
        let problems = Link::read(&format!("#system={link}")).1;
        assert!(problems.len() == 1 && problems[0].0.contains(cause), "{link}: {problems:?}");
    }
}

proptest! {
    #![proptest_config(seeded(260))]

    #[test]
    fn any_system_survives_any_history(system in prop::sample::select(System::ALL), changes in prop::collection::vec(any_change(), 0..14), progress in 0.0..1.0) {
        let (mut link, engine) = (Link::read(&format!("#system={}&names=A,B,C,D,E&keys=120", system.1)).0, Engine::default());
        for change in changes.into_iter().chain([Change::JOIN]) {
            if link.scenario.apply(change).is_ok() {
                answer_with(&engine, &link.scenario);
            }
        }
        let (outcome, cold) = (answer_with(&engine, &link.scenario), answer(&link.scenario));
        prop_assert_eq!(&outcome.main().tally, &cold.main().tally);
        assert_counts_are_exact(&outcome);
        let cluster = Cluster::from_link(&link.write()).unwrap();
        for (id, owner) in owners(&outcome, When::After).into_iter().enumerate() {
            prop_assert_eq!(cluster.owner(format!("key-{id}")).unwrap_or_default(), owner);
        }
        prop_assert!(!ringside::report::sentence::sentence(&outcome).detail.to_string().contains("NaN"));
        prop_assert!(ringside::report::trace::trace(&outcome, "k").len() >= 3);
        let shapes = format!("{:?}", scene::draw(&outcome, &scene::View { find: "k".into(), ..crate::scenes::view(900.0, 500.0, progress) }).shapes);
        prop_assert!(!shapes.contains("NaN"));
        prop_assert_eq!(Link::read(&link.write()), (link, Vec::new()));
    }

    #[test]
    fn the_librarys_quick_table_agrees_with_the_ring(start in any_start()) {
        let mut link = Link::read("").0;
        link.scenario = start;
        let cluster = Cluster::from_link(&link.write()).unwrap();
        for (id, owner) in owners(&answer(&link.scenario), When::After).into_iter().enumerate() {
            prop_assert_eq!(cluster.owner(format!("key-{id}")).unwrap_or_default(), owner);
        }
    }
}

fn refusal(fragment: &str) -> String {
    Link::read(fragment).1.iter().map(|problem| problem.0.as_str()).collect()
}

#[test]
fn a_scheme_beside_any_system_is_the_plain_one_on_that_systems_hash() {
    for (&(system, name, _), scheme) in
        System::ALL[1..].iter().flat_map(|system| schemes().map(move |scheme| (system, scheme)))
    {
        for nodes in [1, 4] {
            let first = system.node_name(0);
            let outcome =
                outcome(&format!("#system={name}&nodes={nodes}&keys=60&vs={}&do=fail:{first}", scheme.name()));
            if system.schemes().len() > 1 {
                continue;
            }
            let mut plain = outcome.setup(When::After).clone();
            plain.system = System::None;
            let (beside, plain) = (&outcome.results[1], Placement::new(scheme, &plain.into()));
            assert_eq!((beside.title(), beside.tally.moves.total), (scheme.title(), 0), "{name}");
            for key in (0..60).map(|id| outcome.keys.key(id)) {
                assert_eq!(
                    beside.placement(When::After).holders(&key),
                    plain.holders(&key),
                    "{name} beside {scheme:?}"
                );
            }
        }
    }
}

#[test]
fn huge_weights_do_not_flood_the_ring_beside_a_system() {
    let mut setup = Setup::clone(scenario("#system=libmemcached&nodes=20").setup());
    for node in &mut setup.nodes {
        std::sync::Arc::make_mut(node).weight = Decimal::weight("10000").unwrap();
    }
    assert!(setup.check().is_ok() && setup.without_system().point_count() <= ringside::limits::POINTS);
}

/// The six masters of the example's addresses, with one of them replaced.
#[test]
fn a_redis_master_that_replaces_another_takes_exactly_its_slots() {
    let list = [1, 2, 9, 4, 5, 6].map(|host| format!("10.0.0.{host}%3A6379")).join(":");
    let (before, after) = ("#system=redis-cluster&nodes=6", format!("#system=redis-cluster&nodes=6&do=import:{list}"));
    assert!((0..6).all(|seat| ranges(before, seat) == ranges(&after, seat)));
    let outcome = outcome(&after);
    assert!((outcome.expected_moves(outcome.main()).fraction - 1.0 / 6.0).abs() < 1e-9);
}

#[test]
fn listed_slots_are_honoured_exactly_until_a_join_rebalances_them() {
    let listed = |slots: [Vec<std::ops::RangeInclusive<u32>>; 3]| {
        let mut setup = Setup::clone(scenario("#system=redis-cluster").setup());
        setup.nodes.iter_mut().zip(slots).for_each(|(node, slots)| std::sync::Arc::make_mut(node).slots = slots);
        setup.check().map(|()| Scenario::new(setup))
    };
    let held = |outcome: &Outcome| {
        let Layout::Slots(slots) = &outcome.main().placement(When::After).layout else { panic!() };
        Seat::tally(&slots.table, outcome.setup(When::After).nodes.len())
    };
    let mut uneven = listed([vec![0..=99, 16_000..=16_383], vec![100..=15_999], vec![]]).unwrap();
    assert_eq!(held(&answer(&uneven)), [484, 15_900, 0]);
    uneven.apply(Change::JOIN).unwrap();
    let joined = answer(&uneven);
    assert_eq!((held(&joined), joined.changed_rows().len()), (vec![4_096; 4], 1));
    assert_eq!(joined.expected_moves(joined.main()).fraction, (15_900.0 - 4_096.0) / 16_384.0);

    let partial = answer(&listed([vec![0..=9], vec![10..=16_380], vec![]]).unwrap());
    assert_has(&ringside::report::sentence::sentence(&partial).detail.to_string(), &["3 slots without a master"]);
    assert_has(&listed([vec![0..=9], vec![9..=20], vec![]]).unwrap_err().0, &["slot 9", "assigned already"]);
    assert_has(&listed([vec![0..=u32::MAX], vec![], vec![]]).unwrap_err().0, &["slot 16384", "0 to 16383"]);
}

#[test]
fn copies_and_their_fair_shares_add_up_to_the_same() {
    let centres = "import:10.0.0.1/dc=a:10.0.0.2/dc=a:10.0.0.3/dc=b:10.0.0.4/dc=b:10.0.0.5/dc=b:10.0.0.6/dc=c";
    let fair = |fragment: &str| {
        let outcome = outcome(fragment);
        let fair = outcome.fair_copies(outcome.main(), When::After);
        let held: u32 = outcome.roster.rows().map(|row| outcome.main().tally.loads(When::After).held(row)).sum();
        assert!((fair.iter().sum::<f64>() - f64::from(held)).abs() < 1e-6, "{fragment}");
        fair
    };
    assert_eq!(fair("#system=riak&nodes=2"), [1_500.0; 2]);
    assert_eq!(
        fair(&format!("#system=cassandra&keys=900&dcs=a:2,b:1&do={centres}")),
        [900.0, 900.0, 300.0, 300.0, 300.0, 0.0]
    );
    for (system, nodes) in System::ALL.iter().flat_map(|system| (1..5).map(move |nodes| (system, nodes))) {
        fair(&format!("#system={}&nodes={nodes}&keys=50&do=fail:{}", system.1, system.0.node_name(0)));
    }
}

#[test]
fn cassandra_names_its_strategy_and_any_empty_data_centre() {
    assert_has(&said("#system=cassandra&dcs=east:3"), &["No node is in east"]);
    let list = "do=import:10.1.0.1/dc=a:10.1.0.2/dc=a:10.1.0.3/dc=b:10.1.0.4/dc=b";
    let width = |fragment: &str| outcome(fragment).main().placement(When::After).width();
    let two_centres = format!("#system=cassandra&replicas=2&{list}");
    assert_eq!(width(&two_centres), 4);
    assert_has(&said(&two_centres), &["NetworkTopologyStrategy, with 2 replicas in each of the 2 data centres"]);
    assert_eq!(width(&format!("{two_centres}&strategy=simple")), 2);
    assert_eq!(width(&format!("{two_centres},spread:0,add")), 2);
    assert_has(&said(&format!("{two_centres},spread:0")), &["SimpleStrategy"]);
}

#[test]
fn cassandra_hashes_a_key_as_its_type() {
    const UUID: &str = "00000000-0000-4000-8000-000000000001";
    assert_has(&traced("#system=cassandra&key_type=uuid", UUID), &["-5659158761668988529", "16 bytes of uuid"]);
    // The tokens that Cassandra's token() gives for the int 1 and the bigint 1.
    assert_has(&traced("#system=cassandra&do=key_type:int", "1"), &["-4069959284402364209"]);
    assert_has(&traced("#system=cassandra&key_type=bigint", "1"), &["6292367497774912474"]);
    assert_has(&traced("#system=cassandra&key_type=blob", "0x00000001"), &["-4069959284402364209"]);
    for (key_type, key) in
        [("uuid", "alice"), ("int", "2147483648"), ("bigint", "1.5"), ("blob", "0x1"), ("blob", "0x")]
    {
        let trace = traced(&format!("#system=cassandra&key_type={key_type}"), key);
        assert!(trace.contains("is not a") && trace.contains(key_type) && !trace.contains("Owner"), "{trace}");
    }
    for &(key_type, name, _) in KeyType::ALL {
        let fragment = format!("#system=cassandra&keys=40&key_type={name}&do=load:hot");
        let (outcome, cluster) = (outcome(&fragment), Cluster::from_link(&fragment).unwrap());
        assert_eq!(scenario(&Link::read(&fragment).0.write()), scenario(&fragment));
        for (id, owner) in (0..).zip(owners(&outcome, When::After)) {
            let text = outcome.keys.text(id);
            assert_eq!((key_type.check(text.as_bytes()), outcome.keys.find(&text).id), (Ok(()), Some(id)));
            assert_eq!(cluster.owner(&text), Some(owner.as_str()));
        }
    }
    assert_eq!(outcome("#system=cassandra&do=key_type:uuid").main().tally.moves.total, 0);
    assert_has(&refusal("#system=cassandra&key_type=int&do=hot:alice"), &["“alice” is not an int"]);
    assert_has(&refusal("#system=cassandra&key_type=int&pin=alice"), &["“alice” is not an int"]);
    let keys = |text: &str| {
        let (file, _) = ringside::work::finish(async |work| {
            keys::read(keys::Origin::File("keys.txt"), text.as_bytes(), work).await
        })
        .unwrap();
        scenario("#system=cassandra&key_type=int")
            .apply(Change::Import(Import { keys: Some(file), ..Import::default() }))
    };
    assert_eq!(keys("1\n-7"), Ok(()));
    assert_has(&keys("1\nalice").unwrap_err().0, &["“alice” is not an int"]);
    assert_has(&refusal("#system=nginx&key_type=int"), &["nginx has no key types; Cassandra does"]);
}

#[test]
fn envoy_is_exact_only_for_resolved_addresses_or_hash_keys() {
    let provenance = |rest: &str| scenario(&format!("#system=envoy-ring&{rest}")).setup().provenance();
    assert_has(&provenance("names=web-1:8080"), &["Not exact", "“web-1:8080”", "resolved address"]);
    for exact in ["nodes=3", "names=[::1]:80", "do=import:web-1%3A8080/hash_key=web-1"] {
        assert!(provenance(exact).starts_with("Exact"), "{exact}");
    }
}

#[test]
fn outages_are_told_as_each_system_has_them() {
    assert_has(&said("#system=redis-cluster&do=fail:10.0.0.1:6379"), &["stops serving every key"]);
    assert_has(&said("#system=cassandra&do=fail:10.0.0.1"), &["operator removes or replaces"]);
    for &(system, name, _) in System::ALL {
        assert_eq!(system.reroutes(), system.rules().outage == ringside::scenario::rules::Outage::Rerouted, "{name}");
    }
}
