//! An agent is closed when it quits, crashes or changes its session, and the app says why.
import "../lib/agents" as agents;

fn expect_closed(nebula, agent, what, reason) {
    eventually(|| {
        // Some builds notice an exit only when they are asked for a snapshot.
        nebula.snapshot();
        let managed = nebula.request("agent.get", #{ agent: agent.id }).agent;
        expect(managed, what).to_include(#{ active: false, closed_reason: reason });
    });
}

let nebula = agents::open_app(["agent.start", "agent.get"]);

let quitter = agents::start(nebula, "claude", "quitter");
agents::end(quitter);
expect_closed(nebula, quitter, "an agent that has quit", "agent_exited");

let crasher = agents::start(nebula, "codex", "crasher");
agents::crash(crasher);
expect_closed(nebula, crasher, "an agent that has crashed", "agent_exited");
expect(agents::shown_in(crasher.pane), "the pane's agent after the crash").to_equal(());

let changer = agents::start(nebula, "claude", "changer", #{ resume_session_id: agents::new_session_id() });
changer.session_id = agents::new_session_id();
agents::begin_session(changer);
expect_closed(nebula, changer, "an agent that has changed its session", "agent_replaced");
