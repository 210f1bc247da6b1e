strict();
isolated();
