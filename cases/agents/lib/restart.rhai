//! What the cases about recovery share.
import "../../lib/agents" as agents;

/// Starts two agents of one kind side by side, and returns them once their sessions are saved.
fn two_saved_agents(nebula, kind) {
    let left_pane = nebula.pane();
    let right_pane = left_pane.split("left_right");
    let pair = #{
        left: agents::start_by_typing(nebula, kind, left_pane),
        right: agents::start_by_typing(nebula, kind, right_pane),
    };
    eventually(|| expect(saved_layout(nebula), "the saved split").to_include(#{
        first: #{ agent: #{ source: kind, session_id: pair.left.session_id } },
        second: #{ agent: #{ source: kind, session_id: pair.right.session_id } },
    }));
    pair
}

/// The layout of the first tab in session.json. It is empty until the app has written that file.
fn saved_layout(nebula) {
    let file = nebula.config_dir + "/session.json";
    if path_exists(file) { read_json(file).tabs[0].layout } else { #{} }
}

/// The `left` and the `right` pane of the first tab.
fn restored_panes(nebula) {
    let layout = nebula.window().state().tabs[0].layout;
    expect(layout, "the restored layout").to_include(#{ direction: "left_right" });
    #{ left: nebula.pane(layout.first.pane_id), right: nebula.pane(layout.second.pane_id) }
}
