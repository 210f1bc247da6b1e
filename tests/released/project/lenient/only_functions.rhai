fn main() { expect(1).to_equal(2); }
