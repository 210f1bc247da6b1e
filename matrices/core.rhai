//! The gate for every push: no grammar of the core bundle may be held, that is, fail on any sample.
import "lib/bundles" as bundles;
import "lib/themes" as themes;

let score = matrix(bundles::CORE, themes::DEFAULT)
    .committed("../testdata/golden")
    .documented("../FIDELITY.md")
    .compare(subject());
expect(score.held, "the held grammars").to_be_empty();

// Every core grammar needs a sample, unless it is only ever included by others. A partial run, such
// as one shard, leaves grammars out on purpose.
if !score.partial {
    let unmeasured = (bundles::CORE + bundles::INCLUDED_ONLY).filter(|name| name !in score.grammars);
    expect(unmeasured, "the core grammars without data").to_equal(bundles::INCLUDED_ONLY);
}

record(#{ triples: score.total, passed: score.passed, html_compared: score.html_compared });
