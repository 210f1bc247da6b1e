order(["boots", "history", "*"]);
goldens("../golden");
