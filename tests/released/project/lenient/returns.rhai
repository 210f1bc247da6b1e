expect(1).to_equal(1);
return;
throw "a return ends the case";
