fn greeting(text) {
    expect(text, "the greeting").to_equal("hello\nworld");
}
