order(["own_*", "*"]);
critical("own_functions");
tier("later", ["every_function"]);
goldens("golden");
strict();
isolated();
