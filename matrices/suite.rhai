strict();
order(["core", "full", "all", "theme-stress", "*"]);
tier("main", ["full", "all"]);
tier("nightly", ["theme-stress"]);
