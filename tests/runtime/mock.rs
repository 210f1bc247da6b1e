//! A [`Server`] that answers on the Runtime API's transport in whatever way a test asks.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

pub const TOKEN: &str = "5d0c9e7a41b8f3260a97c4e1d83b6f52";

pub struct Server {
    pub port: u16,
    methods: Arc<Mutex<Vec<String>>>,
}

pub struct Request {
    pub json: Value,
    /// How many requests for this method came before it.
    pub earlier: usize,
    stream: TcpStream,
}

impl Server {
    pub fn start(answer: fn(&mut Request)) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), methods: Arc::default() };
        let methods = server.methods.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let mut line = String::new();
                let _ = BufReader::new(&stream).read_line(&mut line);
                let Ok(json) = serde_json::from_str::<Value>(&line) else { continue };
                stream.set_nodelay(true).unwrap();
                let mut request = Request { json, earlier: 0, stream };
                let mut methods = methods.lock().unwrap();
                request.earlier = methods.iter().filter(|known| *known == request.method()).count();
                methods.push(request.method().to_owned());
                thread::spawn(move || answer(&mut request));
            }
        });
        server
    }

    /// The start of a script, after which `mock` is this server.
    pub fn prelude(&self) -> String {
        format!("let mock = connect({}, \"{TOKEN}\");\n", self.port)
    }

    pub fn methods(&self) -> Vec<String> {
        self.methods.lock().unwrap().clone()
    }
}

impl Request {
    pub fn method(&self) -> &str {
        self.json["method"].as_str().unwrap()
    }

    /// Returns whether the client is still there.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> bool {
        self.stream.write_all(bytes.as_ref()).is_ok()
    }

    /// A reply line with `fields` laid over a valid envelope.
    pub fn line(&self, fields: Value) -> String {
        let mut reply =
            json!({ "protocol": "nebula.runtime", "version": 1, "id": self.json["id"] });
        reply.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        format!("{reply}\n")
    }

    pub fn reply(&mut self, fields: Value) {
        self.send(self.line(fields));
    }

    pub fn succeed(&mut self, result: Value) {
        self.reply(json!({ "ok": true, "result": result }));
    }

    pub fn refuse(&mut self, code: &str) {
        self.reply(json!({ "ok": false, "error": { "code": code, "message": "no" } }));
    }

    /// Answers with a snapshot of one pane, in the test's own process.
    pub fn show_one_pane(&mut self) {
        let tab = json!({ "kind": "shell", "panes": [{ "id": 1 }] });
        self.succeed(
            json!({ "process_id": std::process::id(), "windows": [{ "id": 1, "tabs": [tab] }] }),
        );
    }

    /// Says nothing until the client leaves.
    pub fn stall(&mut self) {
        let _ = std::io::copy(&mut self.stream, &mut std::io::sink());
    }
}
