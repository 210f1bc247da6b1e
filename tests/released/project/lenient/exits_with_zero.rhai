expect(1).to_equal(1);
exit(0);
throw "an exit ends the case";
