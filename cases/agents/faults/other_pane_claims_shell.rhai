//! Any process can announce an agent in a shell's pane.
import "lib/broken" as broken;
caught_by("other_pane", "the agent in a shell's pane");

let sessions_started = 0;
on_puppet_send(|hook| {
    if "SessionStart" in hook { sessions_started += 1; }
    hook
});
// The second one is announced for a pane that the sender does not run in.
broken::in_each_pane(|| if sessions_started == 2 { this.agent = #{ kind: "claude" }; });
