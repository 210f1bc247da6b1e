//! `agent.paste` submits several lines as one prompt, but only while the agent takes bracketed pastes.
import "../lib/agents" as agents;

// ConPTY stands between the terminal and the agent, and decides by itself what becomes of a paste.
only_on("linux", "macos");
let nebula = agents::open_app(["agent.start", "agent.paste", "agent.prompt"]);
let helper = agents::start(nebula, "claude", "helper");

let reply = nebula.request("agent.paste", #{ agent: "helper", text: "Review this:\nlet a = 1;" });
expect(reply.action, "the reply").to_include(#{ input: "paste", agent: #{ agent_id: helper.id } });
expect(agents::next_prompt(helper), "the pasted prompt").to_equal("Review this:\nlet a = 1;");

const TURN_OFF_BRACKETED_PASTE = "\x1b[?2004l";
helper.puppet.write(TURN_OFF_BRACKETED_PASTE);
expect_error("unsafe_input_mode", || nebula.request("agent.paste", #{ agent: "helper", text: "unsafe" }));
nebula.request("agent.prompt", #{ agent: "helper", text: "typed" });
expect(agents::next_prompt(helper), "the prompt after a refused paste").to_equal("typed");
