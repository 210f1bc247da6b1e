// Each case starts an app of its own, so they may run side by side.
strict();
isolated();
