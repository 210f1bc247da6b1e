import "../cases/lib/shell" as shell;

let pane = shell::own_pane();
let other = pane.split("left_right");
let third = other.split("top_bottom");
expect(pane.resize(0.3)).to_contain("snapshot");
pane.zoom(true);
pane.zoom(false);
expect(pane.state_in(pane.focus().snapshot).id).to_equal(pane.id);
expect(pane.tab().panes()).to_have_length(3);
for extra in [other, third] { eventually(|| extra.close()); }
expect([pane.is_open(), other.is_open()]).to_equal([true, false]);

expect(pane.exec(["echo", "beside"]).stdout).to_equal("beside\n");
expect(pane.procs()).to_contain("root_pid");
expect(pane.request("pane.read", #{ lines: 1 })).to_contain("text");

pane.wait("settled");
let idle = pane.state().state_change_seq;
expect(pane.run("(exit 3)").exit_code).to_equal(3);
expect(pane.wait("settled", idle)).to_contain("windows");

pane.prompt("echo pro''mpted");
eventually(|| expect(pane.text()).to_contain("prompted"));
eventually(|| pane.type_text("echo ty''pedxx"));
pane.press("backspace", 2);
pane.press("enter");
eventually(|| expect(pane.read(50).text).to_match("typed\\s"));
if shell::try_paste(pane, shell::dialect(pane), "pasted") {
    eventually(|| expect(pane.text()).to_contain("pasted"));
}
pane.press("control+c");
