strict();
isolated();
tier("nightly", ["hunt"]);
