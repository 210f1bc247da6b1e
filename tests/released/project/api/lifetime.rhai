app().kill();
expect_error("unreachable", || app().describe());
app().restart();
app().restart();
expect(app().describe()).to_contain("app_version");

eventually(|| app().window().close());
expect(app().wait_for_exit(30)).to_equal(0);
