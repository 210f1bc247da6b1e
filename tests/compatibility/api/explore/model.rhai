//! Calls every function that the manual gives to models.
at_start(|| { perform("let nebula = start_app();"); #{ tabs: 1 } });
operation("new tab", #{ rule: "A new tab is counted.", needs: ["tab.new"], weight: 1 }, |world| {
    only_if(world.tabs < 4);
    perform(`let ${new_name("tab")} = nebula.window().new_tab();`);
    world + #{ tabs: world.tabs + 1 }
});
after_each(|world| { look("let tabs = nebula.window().tabs();"); world });
invariant("No tab is lost.", |world| check(`expect(tabs).to_have_length(${world.tabs});`));
at_end(|world| world);
favour(#{ "new tab": 2 });
