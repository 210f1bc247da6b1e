//! Reads hooks from the pipe one at a time, so that they take effect in the order they were sent in.

use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::{sleep, timeout};

use super::platform::HookPipe;
use crate::builtin::runtime::agents::Hook;
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::Result;
use crate::builtin::runtime::processes::is_known_outside;
use crate::support::deadline::BACKGROUND;
use crate::support::files::MIB;

const MAX_MESSAGE_BYTES: usize = MIB;
const READ_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) fn start(pipe: HookPipe, app: Arc<App>) -> io::Result<()> {
    thread::Builder::new().spawn(move || BACKGROUND.block_on(serve(&pipe, &app))).map(drop)
}

async fn serve(pipe: &HookPipe, app: &App) {
    loop {
        let Ok((mut stream, sender)) = pipe.accept().await else {
            // The process is probably out of file descriptors, so retrying at once would spin.
            sleep(Duration::from_millis(10)).await;
            continue;
        };
        if let Some(hook) = read_hook(&mut stream).await {
            // The only error is an unknown pane, whose hooks are dropped.
            let _ = deliver(app, &hook, sender);
            HookPipe::acknowledge(stream).await;
        }
    }
}

async fn read_hook(stream: impl AsyncRead + Unpin) -> Option<Hook> {
    let (mut message, mut limited) = (Vec::new(), stream.take(MAX_MESSAGE_BYTES as u64 + 1));
    let length = timeout(READ_TIMEOUT, limited.read_to_end(&mut message)).await.ok()?.ok()?;
    (length <= MAX_MESSAGE_BYTES).then(|| Hook::parse(&message))?
}

/// Gives the hook to its pane, unless the sender is known to run outside that pane.
fn deliver(app: &App, hook: &Hook, sender: Option<u32>) -> Result<()> {
    let (pane_id, root_pid) = app.read(|workspace| {
        let at = hook.pane_id.map_or(workspace.focused_place(None), |id| workspace.place(None, id));
        at.map(|at| (at.pane_id, workspace.pane(at).terminal.pid))
    })?;
    if sender.is_some_and(|pid| is_known_outside(root_pid, pid)) {
        return Ok(());
    }
    app.update(|workspace| workspace.receive_hook(pane_id, hook)).map(drop)
}
