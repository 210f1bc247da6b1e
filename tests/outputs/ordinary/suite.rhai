goldens("golden");
