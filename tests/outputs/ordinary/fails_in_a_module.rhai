import "lib/checks" as checks;

checks::greeting("hello\nwolrd");
