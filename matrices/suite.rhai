strict();
order(["core", "full", "all", "features", "theme-stress", "hunt", "*"]);
tier("main", ["full", "all", "features"]);
tier("nightly", ["theme-stress", "hunt"]);
