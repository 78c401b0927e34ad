//! Measurements against published figures and the formulas that the page quotes.

use ringside::analysis::When;
use ringside::analysis::theory::expected_moves;
use ringside::placement::Placement;
use ringside::scenario::Scheme;

use crate::support::*;

/// Each node's share of the ring over the mean share.
fn shares(fragment: &str) -> Vec<f64> {
    let placement = Placement::new(Scheme::Ring, scenario(fragment).setup());
    let (points, nodes) = (placement.ring().unwrap().points(), placement.setup.nodes.len());
    let mut shares = vec![0.0; nodes];
    let mut previous = points.last().unwrap().position;
    for point in points {
        shares[usize::from(point.seat)] += point.position.wrapping_sub(previous) as f64 / 2f64.powi(64) * nodes as f64;
        previous = point.position;
    }
    shares
}

/// Figure 2 of Lamping and Veach, "A Fast, Minimal Memory, Consistent Hash Algorithm" (2014).
#[test]
fn balance_reproduces_the_jump_papers_table() {
    // (points, nodes, rings, standard error, 99% interval). Fewer nodes at 1,000 points keeps this quick.
    let table = [
        (1, 1000, 200, 0.997_906, (0.005, 5.25)),
        (10, 1000, 100, 0.315_181, (0.37, 1.98)),
        (100, 1000, 30, 0.099_699_6, (0.76, 1.28)),
        (1000, 250, 40, 0.031_572_3, (0.92, 1.09)),
    ];
    for (points, nodes, rings, error, (low, high)) in table {
        let mut all: Vec<f64> =
            (0..rings).flat_map(|salt| shares(&format!("#nodes={nodes}&vnodes={points}&salt={salt}:"))).collect();
        let measured = (all.iter().map(|share| (share - 1.0).powi(2)).sum::<f64>() / all.len() as f64).sqrt();
        assert!((measured / error - 1.0).abs() < 0.015, "{points} points: {measured}");
        all.sort_by(f64::total_cmp);
        for (quantile, published) in [(0.005, low), (0.995, high)] {
            let measured = all[(all.len() as f64 * quantile) as usize];
            // The paper rounds, which matters at the low end.
            assert!(
                (measured - published).abs() < 0.02 * published + if points == 1 { 0.0005 } else { 0.005 },
                "{points} points: {measured}"
            );
        }
    }
}

fn expected(fragment: &str) -> (f64, f64, f64) {
    let outcome = outcome(fragment);
    let setups = [outcome.setup(When::Before), outcome.setup(When::After)];
    let expected = expected_moves(outcome.main().scheme(), &outcome.roster, setups);
    let keys = outcome.key_count(When::After);
    (expected.fraction, expected.deviation(keys), f64::from(outcome.main().tally.moves.total) / f64::from(keys))
}

#[test]
fn expectations_have_their_textbook_values() {
    for (fragment, fraction) in [
        ("nodes=4&do=add", 0.2),
        ("nodes=4&do=remove:B", 0.25),
        ("nodes=4&do=nodes:10", 0.6),
        ("scheme=mod&nodes=4&do=add", 0.8),
        ("scheme=mod&nodes=4&do=remove:D", 0.75),
        ("scheme=mod&nodes=10&do=nodes:12", 5.0 / 6.0),
        ("scheme=mod&nodes=6&do=nodes:9", 2.0 / 3.0),
        ("scheme=mod&nodes=4&do=nodes:8", 0.5),
    ] {
        assert!((expected(fragment).0 - fraction).abs() < 1e-12, "{fragment}");
    }
    assert!((expected("nodes=10&vnodes=100&keys=300&do=add").1 - 0.0187).abs() < 0.000_05);
}

#[test]
fn expectations_match_the_mean_over_many_salts() {
    for change in
        ["add", "remove:B", "nodes:2", "vnodes:9", "vnodes:1", "salt:x", "hash:xxh3", "rename:A:z", "weight:A:3"]
    {
        let runs: Vec<_> =
            (0..150).map(|salt| expected(&format!("#nodes=5&vnodes=4&keys=2100&salt={salt}:&do={change}"))).collect();
        let mean = runs.iter().map(|run| run.2).sum::<f64>() / runs.len() as f64;
        assert!((mean - runs[0].0).abs() < 0.02, "{change}: {mean} against {}", runs[0].0);
    }
    let (fraction, _, measured) = expected("#scheme=mod&nodes=6&keys=50000&do=remove:B");
    assert!((fraction - measured).abs() < 0.01);
}

#[test]
fn the_opening_scene_is_typical() {
    let mut opening = scenario("");
    opening.apply(ringside::scenario::Change::JOIN).unwrap();
    let tally = &answer(&opening).sides.remove(0).tally;
    assert_eq!((tally.moves.total, tally.moves.pairs), (57, 3));
    let unevenness = |vnodes| {
        shares(&format!("#nodes=5&salt=2512:&vnodes={vnodes}")).iter().map(|share| (share - 1.0).powi(2)).sum::<f64>()
    };
    assert!([3, 10, 50, 200].map(unevenness).is_sorted_by(|fewer, more| fewer > more));
}
