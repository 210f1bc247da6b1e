//! Only one runtime may use a config folder. It holds the [`Ownership`] lock and writes
//! `runtime.port`.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, process, thread};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::wire::{PROTOCOL, VERSION};
use crate::support::files;
use crate::support::files::FileError;
use crate::support::sharing::retry_if_in_use;

const PORT_FILE: &str = "runtime.port";
const LOCK_FILE: &str = "runtime.port.nebula-lock";
/// How long the runtime that owns the folder may take to finish starting or stopping.
const OWNER_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct Endpoint {
    pub(super) port: u16,
    pub(super) token: String,
}

impl Endpoint {
    pub(super) fn new(port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { port, token: hex::encode(secret) })
    }

    fn read(config_dir: &Path) -> Option<Self> {
        let line = files::read_text(&config_dir.join(PORT_FILE)).ok()?;
        let mut fields = line.split_whitespace();
        Some(Self { port: fields.next()?.parse().ok()?, token: fields.next()?.to_owned() })
    }

    /// Sends one request and returns the reply, or `None` if no runtime with this token is
    /// listening.
    fn request(&self, method: &str, params: Value) -> Option<Value> {
        let request = json!({
            "protocol": PROTOCOL, "version": VERSION, "id": "second-launch",
            "token": self.token, "method": method, "params": params,
        });
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).ok()?;
        stream.set_read_timeout(Some(OWNER_TIMEOUT)).ok()?;
        stream.write_all(format!("{request}\n").as_bytes()).ok()?;
        serde_json::from_str(&BufReader::new(stream).lines().next()?.ok()?).ok()
    }
}

pub(super) struct Ownership {
    config_dir: PathBuf,
    _lock: File,
}

impl Ownership {
    /// Locks the folder. If another runtime owns it, asks that one to open a tab with `cwd` and
    /// `shell`, and returns `None`.
    pub(super) fn claim(
        config_dir: &Path,
        cwd: Option<&Path>,
        shell: Option<&Path>,
    ) -> io::Result<Option<Self>> {
        let path = config_dir.join(LOCK_FILE);
        let failed = |cause: io::Error| io::Error::other(FileError::on("lock", &path)(cause));
        let mut lock =
            File::options().write(true).create(true).truncate(false).open(&path).map_err(failed)?;
        let started = Instant::now();
        while started.elapsed() < OWNER_TIMEOUT {
            match lock.try_lock() {
                Ok(()) => {
                    lock.set_len(0).and_then(|()| writeln!(lock, "{}", process::id()))?;
                    return Ok(Some(Self { config_dir: config_dir.to_owned(), _lock: lock }));
                }
                Err(TryLockError::Error(cause)) => return Err(failed(cause)),
                Err(TryLockError::WouldBlock) => {}
            }
            let [cwd, shell] = [cwd, shell].map(|path| path.map(Path::to_string_lossy));
            let params = json!({ "cwd": cwd, "shell": shell });
            match Endpoint::read(config_dir).and_then(|owner| owner.request("tab.new", params)) {
                Some(reply) if reply["ok"] == true => return Ok(None),
                Some(reply) if reply["error"]["code"] != "runtime_unavailable" => {
                    let refusal = format!("its owner refused a new tab: {}", reply["error"]);
                    return Err(failed(io::Error::other(refusal)));
                }
                _ => thread::sleep(Duration::from_millis(5)),
            }
        }
        Err(failed(io::Error::other("another process holds it and does not answer")))
    }

    /// Replaces `runtime.port` atomically. It needs no fsync, because it is useless after a reboot.
    pub(super) fn write_port_file(&self, Endpoint { port, token }: &Endpoint) -> io::Result<()> {
        let path = self.config_dir.join(PORT_FILE);
        let written = NamedTempFile::new_in(&self.config_dir).and_then(|mut file| {
            file.write_all(format!("{port} {token} {VERSION}\n").as_bytes())?;
            let temporary = file.into_temp_path();
            retry_if_in_use(|| fs::rename(&temporary, &path))
        });
        written.map_err(FileError::on("write", &path)).map_err(io::Error::other)
    }

    /// Removes `runtime.port`, unless another instance has overwritten it.
    pub(super) fn remove_port_file(&self, endpoint: &Endpoint) {
        if Endpoint::read(&self.config_dir).is_some_and(|found| found.token == endpoint.token) {
            let _ = retry_if_in_use(|| fs::remove_file(self.config_dir.join(PORT_FILE)));
        }
    }
}
