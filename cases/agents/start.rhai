//! `agent.start` runs an agent in a new tab or a given pane, in a new session or an earlier one.
import "../lib/agents" as agents;
import "../lib/shell" as shell;

each("kind", agents::KINDS, |kind| {
    let nebula = agents::open_app(["agent.start", "agent.get"]);
    let first_pane = nebula.pane();

    let folder = temp_dir();
    let started = nebula.window().request("agent.start", #{ kind: kind, name: "helper", cwd: folder }).action;
    expect(started.agent, "the new agent").to_include(#{ name: "helper", kind: kind, active: true, observed: false });

    let helper = agents::wait_for_launch(nebula, kind);
    expect(helper.puppet.args, "the arguments for a new session").to_equal([]);
    expect(helper.pane.id, "the pane that the agent runs in").to_equal(started.pane_id);
    expect(helper.pane.tab().state().label, "the label of its tab").to_equal("helper");
    expect(real_path(helper.puppet.cwd), "the agent's folder").to_equal(real_path(folder));

    agents::begin_session(helper);
    eventually(|| {
        let managed = nebula.request("agent.get", #{ agent: "helper" }).agent;
        expect(managed, "the agent once it runs").to_include(#{ active: true, observed: true });
    });

    shell::ready(first_pane);
    let session_id = agents::new_session_id();
    let resumed = agents::start(nebula, kind, "resumed", #{ pane_id: first_pane.id, resume_session_id: session_id });
    let resume_word = if kind == "claude" { "--resume" } else { "resume" };
    expect(resumed.puppet.args, "the arguments for an earlier session").to_equal([resume_word, session_id]);
    expect(resumed.pane.id, "the pane of an agent that was given one").to_equal(first_pane.id);
});
