order(["verdicts", "matchers", "*", "lifetime"]);
critical("verdicts");
tier("later", ["matri*"]);
goldens("golden");
