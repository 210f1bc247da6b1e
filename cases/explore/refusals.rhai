//! Requests that must be refused. Each returns the world unchanged, so nothing must change.
import "lib/world" as worlds;

const RULE = "A request that must be refused is refused with its own code, and changes nothing.";

operation("zoom or resize a lone pane", #{ rule: RULE, needs: ["pane.zoom", "pane.resize"], weight: 2 }, |world| {
    let pane = worlds::pick_pane(world, |place, tab| if place.path != [] { 0 } else if tab.active { 1 } else { 3 });
    refused("invalid_state", `${pane}.${pick(["zoom(true)", "resize(0.3)"])}`);
    world
});

operation("give a pane bad params", #{ rule: RULE, needs: ["pane.resize", "pane.split", "pane.prompt"], weight: 2 }, |world| {
    let pane = worlds::pick_pane(world, |place, tab| if place.path == [] { 0 } else if tab.zoom == () { 1 } else { 3 });
    let calls = ["resize(0.96)", "resize(0.04)", "resize(1.0)", "resize(0.0)", `split("diagonal")`, `prompt("a\nb")`];
    refused("invalid_params", `${pane}.${pick(calls)}`);
    world
});

operation("give a tab a bad name", #{ rule: RULE, needs: ["tab.rename"] }, |world| {
    let pane = worlds::pick_tab(world, |tab| if tab.name == () { 1 } else { 4 });
    // The limit of 256 is in bytes.
    refused("invalid_params", `${pane}.tab().rename(${pick([`"a\tb"`, `"x".repeat(257)`, `"名".repeat(86)`])})`);
    world
});

operation("use a closed pane", #{ rule: RULE, weight: 3 }, |world| {
    let pane = pick(world.gone.keys());
    let calls = #{
        "pane.close": "close()",
        "pane.prompt": `type_text("lost")`,
        "pane.read": "text()",
        "pane.resize": "resize(0.3)",
        "pane.split": `split("left_right")`,
        "pane.zoom": "zoom(true)",
        "window.focus": "focus()",
    };
    refused("target_not_found", `${pane}.${calls[pick_method(world, calls)]}`);
    world
});

operation("use a tab that is not there", #{ rule: RULE, weight: 2.5 }, |world| {
    let pane = worlds::pick_tab(world, |tab| 1);
    let beyond = worlds::row_of(world, pane).len();
    let params = #{ "tab.close": "", "tab.move": ", to_index: 0", "tab.rename": `, name: "first"` };
    let method = pick_method(world, params);
    if method == "tab.move" && pick(["from", "to"]) == "to" {
        refused("target_not_found", `${pane}.tab().move_to(${beyond})`);
    } else {
        refused("target_not_found", `nebula.request("${method}", #{ window_id: ${pane}.window().id, tab_index: ${beyond}${params[method]} })`);
    }
    world
});

operation("use a closed window", #{ rule: RULE, weight: 2 }, |world| {
    let open = world.tabs.map(|tab| tab.window);
    let pane = pick(keys(world.gone).filter(|pane| world.handles[pane].window().id !in open));
    let calls = #{ "tab.new": "new_tab()", "window.close": "close()", "window.focus": "focus()" };
    refused("target_not_found", `${pane}.window().${calls[pick_method(world, calls)]}`);
    world
});

fn refused(code, request) {
    perform(`expect_error("${code}", || ${request});`);
    // A refusal carries no snapshot.
    look("nebula.snapshot();");
}

/// One of the map's keys that the app advertises.
fn pick_method(world, by_method) {
    pick(by_method.keys().filter(|method| method in world.methods))
}
