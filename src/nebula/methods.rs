//! The method names of Runtime API v1.

/// Every method that some known build of Nebula serves.
#[rustfmt::skip]
pub(crate) const METHODS: &[&str] = &[
    "runtime.describe", "runtime.snapshot", "runtime.orchestrate", "events.subscribe",
    "window.create", "window.close", "window.focus",
    "tab.new", "tab.close", "tab.rename", "tab.move", "tab.focus", "tab.open", "tab.read",
    "pane.split", "pane.close", "pane.zoom", "pane.resize", "pane.prompt", "pane.paste",
    "pane.send_key", "pane.read", "pane.procs", "pane.run", "pane.exec", "pane.wait",
    "pane.scroll", "pane.notify",
    "agents.list", "agent.start", "agent.fork", "agent.get", "agent.delegate", "agent.prompt",
    "agent.paste", "agent.read", "agent.wait", "agent.attach",
    "git.status", "git.diff", "git.history", "git.stage", "git.unstage", "git.commit",
    "git.fetch", "git.pull", "git.push",
    "conversation.read", "conversation.send", "conversation.choose", "conversation.key",
    "ssh.assets.list", "ssh.assets.show", "ssh.credentials.list", "ssh.exec", "ssh.upload",
    "ssh.download", "ssh.sync", "ssh.shell",
];

/// Every feature that some known build advertises, except those for agents.
#[rustfmt::skip]
pub(crate) const FEATURES: &[&str] = &[
    "pane.wait.after_seq", "pane.wait.lifecycle", "events.pane_lifecycle", "layout.typed_mutations",
    "pane.exec.non_tty", "env.pane_identity", "cli.resource_verbs", "cli.paste_sources",
    "pane.read.screen.v1", "pane.read.screen.viewport.v1", "pane.read.screen.history.v1",
    "tab.identity_and_read",
];

/// Whether sending `method` twice is known to do no harm.
pub(crate) fn is_read_only(method: &str) -> bool {
    matches!(
        method,
        "runtime.describe" | "runtime.snapshot" | "pane.read" | "pane.procs" | "pane.wait"
    ) || matches!(method, "agents.list" | "agent.get" | "agent.read" | "agent.wait")
        || matches!(method, "puppet.received" | "puppet.size")
}
