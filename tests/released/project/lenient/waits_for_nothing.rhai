expect(eventually(|| [1].find(|n| n == 2))).to_equal(());
expect(eventually(|| [])).to_equal([]);
expect(eventually(|| app().try_request("pane.read", #{ pane_id: 999 })).ok).to_be_false();
expect(eventually(|| || 1).call()).to_equal(1);
