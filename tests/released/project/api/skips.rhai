record(#{ before: true });
skip("not today");
throw "a skip ends the case";
