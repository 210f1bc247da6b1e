//! With `resume_ai` off, the split comes back after a kill, with plain shells and no agents.
import "../lib/agents" as agents;
import "../lib/shell" as shell;
import "../lib/watch" as watch;
import "lib/restart" as restart;

let nebula = agents::open_app(["agents.list"], #{ settings: #{ resume_ai: 0 } });
let before = restart::two_saved_agents(nebula, "claude");

nebula.restart();
let panes = restart::restored_panes(nebula);

// An app that resumes an agent types its command, with the session id, once the shell has a prompt.
shell::ready([panes.left, panes.right]);
watch::throughout(0.3, || {
    expect(panes.left.text(), "the text of the left pane").not.to_contain(before.left.session_id);
    expect(panes.right.text(), "the text of the right pane").not.to_contain(before.right.session_id);
});
shell::expect_live([panes.left, panes.right]);
expect(nebula.request("agents.list").agents, "the agents after the restart").to_be_empty();
