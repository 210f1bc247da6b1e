let tabs = #{ count: 2, names: ["a", "b"] };
expect(tabs, "the tabs").to_equal(#{ count: 2, names: ["a", "c"] });
