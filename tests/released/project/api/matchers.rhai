expect(2).to_be_above(1.5);
expect(2, "the count").to_be_at_least(2);
expect(2.0).to_be_at_most(2);
expect(2).to_be_below(3);
expect(0.7005).to_be_close_to(0.7, 0.001);
expect(10).to_be_close_to(11, 1);
for nothing in ["", [], #{}] { expect(nothing).to_be_empty(); }
expect(false).to_be_false();
expect(true).to_be_true();
expect("b").to_be_one_of(["a", "b"]);
for holder in ["abc", ["b"], #{ b: 1 }] { expect(holder).to_contain("b"); }
expect(#{ a: [1] }).to_equal(#{ a: [1.0] });
for pair in ["é😀", [1, 2], #{ a: 1, b: 2 }] { expect(pair).to_have_length(2); }
expect(#{ a: #{ b: 1, c: 2 } }).to_include(#{ a: #{ b: 1 } });
expect("aa").to_match("^a+$");
expect("abc").not.to_contain("d");
expect_error(|| expect("10").to_be_above(5));
expect_error(|| expect("10").not.to_be_above(5));
