//! A puppet's life: it connects to the engine, carries out its orders, and ends when the engine goes.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{self, ExitCode};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{env, fs, thread};

use super::platform;
use super::send::send;
use super::terminal::PuppetTerminal;
use crate::puppet::protocol::{Answer, KeyFile, Order, Startup, to_line};

/// Acts as a puppet if this binary has been installed as one, and otherwise gives `None` at once.
pub(crate) fn run_if_puppet() -> Option<ExitCode> {
    let key_file = fs::read(KeyFile::beside(&env::current_exe().ok()?)).ok()?;
    let code = serve(&key_file).unwrap_or_else(|cause| {
        let _ = writeln!(io::stderr(), "this puppet cannot serve its rhaiform run: {cause}");
        1
    });
    Some(code.into())
}

fn serve(key_file: &[u8]) -> io::Result<u8> {
    let KeyFile { port, secret } = serde_json::from_slice(key_file)?;
    let mut engine = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    engine.set_nodelay(true)?;
    let from_engine = BufReader::new(engine.try_clone()?);
    // The terminal is raw before the engine hears of the puppet, so that no key is changed or lost.
    let terminal = PuppetTerminal::take()?;

    let greeted = engine.write_all(&[secret.into_bytes(), to_line(&startup())].concat());
    let engine = Arc::new(Mutex::new(engine));

    // Orders are carried out on another thread, so that the puppet can end in the middle of one.
    let (ordered, orders) = mpsc::channel();
    thread::spawn({
        let (terminal, engine) = (Arc::clone(&terminal), Arc::clone(&engine));
        move || {
            for (number, order) in orders {
                answer(&engine, number, carry_out(order, &terminal));
            }
        }
    });
    let mut exit_code = 0;
    let lines = from_engine.lines().map_while(Result::ok);
    for (number, order) in lines.map_while(|line| serde_json::from_str(&line).ok()) {
        if let Order::Quit(code) = order {
            answer(&engine, number, Ok(Answer::Done));
            exit_code = code;
            break;
        }
        let _ = ordered.send((number, order));
    }
    terminal.give_back();
    greeted.map(|()| exit_code)
}

fn carry_out(order: Order, terminal: &PuppetTerminal) -> io::Result<Answer> {
    match order {
        Order::Write(bytes) => terminal.write(bytes),
        Order::TakeInput => Ok(terminal.take_input()),
        Order::Size => platform::size().map(Answer::Size),
        Order::Echo(is_on) => {
            terminal.set_echo(is_on);
            Ok(Answer::Done)
        }
        Order::Send { address, text } => send(&address, &text).map(Answer::Reply),
        Order::Quit(_) => Ok(Answer::Done),
    }
}

/// If the engine has gone, the thread that reads its orders finds that out.
fn answer(engine: &Mutex<TcpStream>, number: u64, answer: io::Result<Answer>) {
    let answer = answer.unwrap_or_else(|cause| Answer::Failed(cause.to_string()));
    let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
    let _ = engine.write_all(&to_line(&(number, answer)));
}

fn startup() -> Startup {
    let text = |text: OsString| text.to_string_lossy().into_owned();
    Startup {
        pid: process::id(),
        args: env::args_os().skip(1).map(text).collect(),
        env: env::vars_os().map(|(name, value)| (text(name), text(value))).collect(),
        cwd: text(env::current_dir().unwrap_or_default().into()),
    }
}
