//! A model that is wrong on purpose, so that `explore` has a finding.
at_start(|| {
    perform("let nebula = start_app();");
    look("let tab = nebula.window().tabs()[0];");
    0
});
operation("rename", #{ rule: "A tab can be renamed." }, |renames| {
    perform(`tab.rename("<b>");`);
    renames + 1
});
invariant("A second name is not kept.", |renames| if renames == 2 {
    check(`expect(tab.state().label, "the label").to_equal("");`);
});
