print("a line of its own");
expect(1).to_equal(1);
record(#{ answer: 41 });
