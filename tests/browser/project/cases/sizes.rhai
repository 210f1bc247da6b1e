//! Variants, of which one fails and has a name that a link must encode.
each("size", ["small", "100% <wide>"], |size| {
    app().pane().read(size.len());
    expect(size).to_equal("small");
});
