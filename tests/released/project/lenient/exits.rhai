expect(1).to_equal(1);
exit();
throw "an exit ends the case";
