strict();
order(["core", "full", "all", "theme-stress", "hunt", "*"]);
tier("main", ["full", "all"]);
tier("nightly", ["theme-stress", "hunt"]);
