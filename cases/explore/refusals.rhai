//! Requests that must be refused. Each operation returns the world as it was, so the app must not
//! change either.
import "lib/world" as worlds;

const RULE = "A request that must be refused is refused with its own code, and changes nothing.";

operation("zoom or resize a lone pane", #{ rule: RULE, needs: ["pane.zoom", "pane.resize"], weight: 2 }, |world| {
    // Prefer background tabs, where it shows if the refused request activates the tab.
    let pane = worlds::pick_pane(world, |place, tab| if !place.is_alone { 0 } else if tab.active { 1 } else { 3 });
    let bad_call = pick(["zoom(true)", "resize(0.3)"]);
    expect_refusal("invalid_state", `${pane}.${bad_call}`);
    world
});

operation("give a pane bad params", #{ rule: RULE, needs: ["pane.resize", "pane.split", "pane.prompt"], weight: 2 }, |world| {
    // Prefer zoomed tabs, where it shows if the refused request ends the zoom.
    let pane = worlds::pick_pane(world, |place, tab| if place.is_alone { 0 } else if tab.zoom == () { 1 } else { 3 });
    let bad_call = pick([
        "resize(0.96)", "resize(0.04)", "resize(1.0)", "resize(0.0)", `split("diagonal")`, `prompt("a\nb")`,
    ]);
    expect_refusal("invalid_params", `${pane}.${bad_call}`);
    world
});

operation("give a tab a bad name", #{ rule: RULE, needs: ["tab.rename"] }, |world| {
    // Prefer tabs that have a name to lose.
    let pane = worlds::pick_tab(world, |tab| if tab.name == () { 1 } else { 4 });
    // A name may have no control character, and at most 256 bytes. "名" takes three bytes.
    let bad_name = pick([`"a\tb"`, `"x".repeat(257)`, `"名".repeat(86)`]);
    expect_refusal("invalid_params", `${pane}.tab().rename(${bad_name})`);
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
    let method = pick_advertised(world, calls.keys());
    expect_refusal("target_not_found", `${pane}.${calls[method]}`);
    world
});

operation("use a tab that is not there", #{ rule: RULE, weight: 2.5 }, |world| {
    let pane = worlds::pick_tab(world);
    let index_past_end = worlds::window_tabs(world, pane).len();
    let missing_tab = `window_id: ${pane}.window().id, tab_index: ${index_past_end}`;
    let params = #{
        "tab.close": `#{ ${missing_tab} }`,
        "tab.move": `#{ ${missing_tab}, to_index: 0 }`,
        "tab.rename": `#{ ${missing_tab}, name: "first" }`,
    };
    let method = pick_advertised(world, params.keys());
    // A move has two indexes, and either one may be the bad one.
    if method == "tab.move" && pick(["tab_index", "to_index"]) == "to_index" {
        expect_refusal("target_not_found", `${pane}.tab().move_to(${index_past_end})`);
    } else {
        expect_refusal("target_not_found", `nebula.request("${method}", ${params[method]})`);
    }
    world
});

operation("use a closed window", #{ rule: RULE, weight: 2 }, |world| {
    let open_window_ids = world.tabs.map(|tab| tab.window);
    let panes_of_closed_windows = keys(world.gone).filter(|pane| world.handles[pane].window().id !in open_window_ids);
    let pane = pick(panes_of_closed_windows);
    let calls = #{ "tab.new": "new_tab()", "window.close": "close()", "window.focus": "focus()" };
    let method = pick_advertised(world, calls.keys());
    expect_refusal("target_not_found", `${pane}.window().${calls[method]}`);
    world
});

fn expect_refusal(error_code, request_code) {
    perform(`expect_error("${error_code}", || ${request_code});`);
    worlds::refresh_snapshot();
}

/// Picks one of these methods, from among those that the app advertises.
fn pick_advertised(world, methods) {
    pick(methods.filter(|method| method in world.methods))
}
