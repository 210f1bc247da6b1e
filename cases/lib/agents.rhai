//! A stand-in for the AI agents `claude` and `codex`. It needs no network and no real agent.
//!
//! The stand-in is a puppet under the agent's name. It does nothing by itself: the case tells it what
//! to do, and it reports that to the app with a hook, as the real agent would.
//!
//! An agent is a map with its `kind`, its `pane`, its `puppet` and its `session_id`. One from `start`
//! also has the `name`, `id` and `generation` that the app knows it by.
import "shell" as shell;

export const KINDS = ["claude", "codex"];

const TURN_ON_BRACKETED_PASTE = "\x1b[?2004h";
const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
const RIGHT_ARROW = "\x1b[C";

// Starting

/// Starts an app whose panes run the stand-in for `claude` and `codex`. It skips the case unless the
/// app has all these methods.
fn open_app(methods) {
    open_app(methods, #{})
}

/// The same, with more options for `start_app`, such as `settings`.
fn open_app(methods, options) {
    let nebula = start_app(options + #{ puppets: global::KINDS });
    for method in methods {
        if !nebula.supports(method) { skip(`the runtime does not advertise ${method}`); }
    }
    nebula
}

/// Starts an agent in a new tab with `agent.start`, and returns it once the app knows its session.
fn start(nebula, kind, name) {
    start(nebula, kind, name, #{})
}

/// The same, with more params for `agent.start`, such as `pane_id` or `resume_session_id`.
fn start(nebula, kind, name, params) {
    let managed = nebula.window().request("agent.start", params + #{ kind: kind, name: name }).action.agent;
    let agent = wait_for_launch(nebula, kind);
    begin_session(agent);
    agent + #{ name: name, id: managed.agent_id, generation: managed.generation }
}

/// Starts an agent as a user does, by typing its command in a pane.
fn start_by_typing(nebula, kind, pane) {
    shell::ready(pane);
    pane.prompt(kind);
    let agent = wait_for_launch(nebula, kind);
    begin_session(agent);
    agent
}

/// Returns the next agent of this kind to be launched, whoever launches it. It has reported nothing
/// yet. Its session is the one that its arguments tell it to resume, or else a new one.
fn wait_for_launch(nebula, kind) {
    let puppet = nebula.wait_for_puppet(kind);
    if hook_pipe(puppet) == "" { skip("the app gives its panes no pipe for hooks"); }
    puppet.write(`${global::TURN_ON_BRACKETED_PASTE}This is a stand-in for ${kind}.` + "\r\n");
    // Nebula holds a prompt's Enter back until the screen changes.
    puppet.echo(true);
    #{
        kind: kind,
        pane: nebula.pane(parse_int(pane_variable(puppet, "PANE_ID"))),
        puppet: puppet,
        session_id: session_to_resume(puppet.args) ?? new_session_id(),
    }
}

/// Reports the agent's session, and waits until the app knows it.
fn begin_session(agent) {
    report(agent, "SessionStart");
    let known = #{ agent: #{ session_id: agent.session_id } };
    eventually(|| expect(agent.pane.state(), "the pane after SessionStart").to_include(known));
}

/// A random id in the form that the real agents use, which is a UUID.
fn new_session_id() {
    let hex = sha256(unique());
    `${hex[0..8]}-${hex[8..12]}-4${hex[12..15]}-8${hex[15..18]}-${hex[18..30]}`
}

// Input

/// Waits up to 10 s for the next prompt to be submitted to the agent, and returns its text. The lines
/// of a paste are separated by "\n".
fn next_prompt(agent) {
    let note = `input taken by agent ${agent.puppet.pid}`;
    let taken = agent.pane.note(note) ?? 0;
    let submitted = wait_for(|| {
        let input = agent.puppet.received().sub_string(taken);
        up_to_enter(input) ?? throw #{ message: "the agent got no submitted prompt", actual: input }
    });
    agent.pane.note(note, taken + submitted.len() + 1);
    agent.puppet.write("\r\n");

    // Nebula may press Right just before Enter.
    for not_text in [global::PASTE_START, global::PASTE_END, global::RIGHT_ARROW] {
        submitted.replace(not_text, "");
    }
    submitted.replace("\r", "\n");
    submitted
}

// What an agent does. The app shows each of these a moment later, so follow it with `expect_state`.

/// Starts to work on a prompt.
fn work(agent) {
    report(agent, "UserPromptSubmit");
}

/// Asks the user for permission to use a tool, such as "Bash".
fn ask_permission(agent, tool) {
    report(agent, "PermissionRequest", #{ tool_name: tool, message: `May I use ${tool}?` });
}

/// Asks the user a question.
fn ask_question(agent, question) {
    let tool = if agent.kind == "claude" { "AskUserQuestion" } else { "request_user_input" };
    report(agent, "PreToolUse", #{ tool_name: tool, tool_input: #{ questions: [#{ question: question }] } });
}

/// Has used a tool, and goes on working.
fn use_tool(agent, tool) {
    report(agent, "PostToolUse", #{ tool_name: tool });
}

/// Prints a last message, and ends its turn.
fn finish(agent, message) {
    agent.puppet.write(lines(message).join("\r\n") + "\r\n");
    report(agent, "Stop", #{ last_assistant_message: message });
}

/// Ends its turn with no result: claude meets an error, and codex is interrupted.
fn give_up(agent) {
    if agent.kind == "claude" {
        report(agent, "StopFailure", #{ error: "server_error" });
    } else {
        report(agent, "Interrupt");
    }
}

/// Ends its session and exits, as when the user quits it.
fn end(agent) {
    report(agent, "SessionEnd");
    // The app may look the sender up only when it applies the hook, so the process stays until then.
    eventually(|| expect(shown_in(agent.pane), "the pane's agent after SessionEnd").to_equal(()));
    agent.puppet.quit(0);
}

/// Exits with an error, and reports nothing.
fn crash(agent) {
    agent.puppet.quit(1);
}

/// Sends any hook event, such as "Notification".
fn report(agent, event) {
    report(agent, event, #{});
}

/// The same, with more fields for its payload.
fn report(agent, event, fields) {
    let header = `nebula-hook/1 source=${agent.kind} pane=${agent.pane.id}`;
    if agent.kind == "codex" { header += " codex_hooks=full"; }
    let payload = #{ hook_event_name: event, session_id: agent.session_id } + fields;
    // The app checks which process a hook comes from, so the puppet must send it.
    agent.puppet.send(hook_pipe(agent.puppet), header + "\n" + to_json(payload));
}

// Checking

/// Waits up to 10 s until a hook has put the agent's pane in this `task_state`, and returns the pane
/// as the snapshot then shows it. `what` is how a failure names the state.
fn expect_state(agent, state, what) {
    eventually(|| {
        let shown = agent.pane.state();
        expect(shown, what).to_include(#{ task_state: state, agent: #{ state_source: "hook" } });
        shown
    })
}

/// The agent that a fresh snapshot shows in this pane, or `()` if it shows none.
fn shown_in(pane) {
    pane.state().get("agent")
}

// The parts that only this module needs

private fn hook_pipe(puppet) {
    pane_variable(puppet, "NOTIFY_PIPE")
}

/// A variable that the app gives its panes, under its new name or its old one, or else "".
private fn pane_variable(puppet, name) {
    puppet.env.get("PEBREL_" + name) ?? puppet.env.get("NEBULA_" + name) ?? ""
}

/// The id in `claude --resume ID` or `codex resume ID`, or else `()`.
private fn session_to_resume(args) {
    let position = args.index_of(|arg| arg in ["--resume", "resume"]);
    if position >= 0 { args.get(position + 1) }
}

/// The input before the first Enter, or `()` if there is none. A line end inside a paste is no Enter.
private fn up_to_enter(input) {
    let pieces = input.split("\r");
    for count in 1..pieces.len() {
        let before = pieces.extract(0, count).join("\r");
        let is_inside_paste = before.split(global::PASTE_START).len() > before.split(global::PASTE_END).len();
        if !is_inside_paste { return before; }
    }
}
