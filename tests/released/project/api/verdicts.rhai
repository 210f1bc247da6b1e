defer(|| print("deferred first, run last"));
defer(|| print("deferred last, run first"));

let tries = 0;
expect(eventually(|| { tries += 1; expect(tries).to_be_above(1); tries })).to_equal(2);
expect(eventually(|| { tries += 1; tries > 2 }, 5)).to_be_true();
expect(eventually(|| true, 0.5)).to_be_true();

expect(expect_error(|| { throw "plain" }).message).to_equal("plain");
let own = #{ message: "own", code: "mine", expected: "a", actual: "b", help: "c" };
expect(expect_error("mine", || { throw own })).to_include(#{ message: "own", code: "mine" });
try { expect(1).to_equal(2); } catch (error) { expect(error.message).to_contain("equal"); }

sleep(0);
sleep(0.001);
record(#{ tries: tries, any: [(), #{ "a b": 1.5 }, "é"] });
