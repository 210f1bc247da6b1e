//! Closing the last window ends the process, with code 0 and within 5 s.

app().expect_launched();
let window = app().window();

// A shell that is still starting counts as busy, so the close may be refused at first. The 5 s
// count from the request that is accepted.
let asked_at = wait_for(|| {
    let sent_at = timestamp();
    window.close();
    sent_at
});
expect(app().wait_for_exit(5), "the exit code").to_equal(0);

let exit_ms = to_int(asked_at.elapsed * 1000.0);
expect(exit_ms, "the milliseconds until the exit").to_be_at_most(5000);

record(#{ exited_within_5s: true, exit_ms: exit_ms });
