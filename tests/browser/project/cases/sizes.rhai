//! Has two variants. One fails, and its name must be encoded in a link.
each("size", ["small", "100% <wide>"], |size| {
    app().pane().read(size.len());
    expect(size).to_equal("small");
});
