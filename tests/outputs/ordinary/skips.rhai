skip("not today");
