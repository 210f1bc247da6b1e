known_failure("tabs lose their names");
expect("").to_equal("build");
