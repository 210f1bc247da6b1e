requires("pane.split");
let nebula = app();
nebula.expect_launched();
expect(nebula.describe().protocol_version).to_equal(1);
expect(nebula.startup_ms).to_be_at_least(0);
expect(path_exists(nebula.work_dir)).to_be_true();
expect([nebula.supports("pane.read"), nebula.supports("no.such")]).to_equal([true, false]);

let id = nebula.pane().id;
expect(nebula.pane(id).id).to_equal(id);
expect(nebula.panes().map(|pane| pane.id)).to_contain(id);
expect(nebula.windows().map(|window| window.id)).to_contain(nebula.window().id);
expect(nebula.snapshot()).to_contain("windows");
expect(nebula.request("runtime.snapshot")).to_contain("revision");
expect(nebula.request("pane.read", #{ pane_id: id })).to_contain("text");
expect(nebula.try_request("runtime.describe")).to_include(#{ ok: true, result: #{ protocol_version: 1 } });
expect(nebula.try_request("pane.read", #{ pane_id: 999 })).to_include(#{ ok: false, error: #{ code: "target_not_found" } });
expect(expect_error(|| nebula.request("pane.read", #{ pane_id: 999 })).code).to_equal("target_not_found");
expect(nebula.send_envelope(#{ method: () }).error.code).to_equal("invalid_request");
expect(nebula.send_line("{").ok).to_be_false();

let published = read_file(nebula.config_dir + "/runtime.port").split();
let port = parse_int(published[0]);
for other in [connect(nebula.config_dir), connect(port, published[1])] {
    expect([other.pane().id, other.startup_ms, other.work_dir]).to_equal([id, (), ()]);
    expect_error("not_launched", || other.kill());
}
expect_error("connection_closed", || connect(port, "0123456789abcdef0123456789abcdef").describe());
