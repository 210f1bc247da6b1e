expect(exec(["sh", "-c", "echo out; echo err >&2; exit 3"])).to_equal(#{ code: 3, stdout: "out\n", stderr: "err\n" });
let options = #{ env: #{ A: "a", SHELL: () }, cwd: "lib", stdin: "in" };
let telling = ["sh", "-c", "printenv A SHELL; basename \"$PWD\"; cat"];
expect(exec(telling, options).stdout).to_equal("a\nlib\nin");
expect(launch(telling, options).wait().stdout).to_equal("a\nlib\nin");

let server = launch(["sh", "-c", "echo pid $$; echo warm >&2; sleep 300"]);
expect(server.wait_for_line("^pid")).to_equal(`pid ${server.pid}`);
eventually(|| expect(server.stderr()).to_equal("warm\n"));
expect([server.is_running(), server.stdout()]).to_equal([true, `pid ${server.pid}` + "\n"]);
server.kill();
expect([server.is_running(), server.wait().code]).to_equal([false, 137]);
