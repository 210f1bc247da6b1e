strict();
