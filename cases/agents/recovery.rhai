//! After a kill, two agents in a split each come back in their own pane, with their own session.
import "../lib/agents" as agents;
import "lib/hooks" as hooks;
import "lib/restart" as restart;

each("kind", agents::KINDS, |kind| {
    let nebula = agents::open_app(["agents.list"], #{ settings: #{ resume_ai: 1 } });
    let before = restart::two_saved_agents(nebula, kind);

    nebula.restart();
    let panes = restart::restored_panes(nebula);
    // They may come back in either order.
    let resumed = [agents::wait_for_launch(nebula, kind), agents::wait_for_launch(nebula, kind)];
    let left = resumed.find(|agent| agent.pane.id == panes.left.id);
    let right = resumed.find(|agent| agent.pane.id == panes.right.id);
    let resume_word = if kind == "claude" { "--resume" } else { "resume" };
    expect(left?.puppet?.args, "the left agent's arguments").to_equal([resume_word, before.left.session_id]);
    expect(right?.puppet?.args, "the right agent's arguments").to_equal([resume_word, before.right.session_id]);

    // The app shows no session until the agent confirms the saved one, and believes no other.
    agents::report(left + #{ session_id: right.session_id }, "SessionStart");
    hooks::expect_no_effect(|| {
        expect(left.pane.state(), "a pane whose session is not confirmed").to_include(#{
            task_state: "running",
            agent: #{ kind: kind, session_id: () },
        });
    });
    agents::begin_session(left);
    agents::begin_session(right);

    // An agent that has ended is no longer saved, so the next launch will not bring it back.
    agents::end(left);
    eventually(|| {
        let saved = restart::saved_layout(nebula);
        expect(saved.first.get("agent"), "the saved agent of the left pane").to_equal(());
        expect(saved.second, "the saved right pane").to_include(#{ agent: #{ session_id: right.session_id } });
    });
});
