//! Sends independent requests at once. Nebula picks up all that are waiting on the same tick.

use std::thread;
use std::time::Instant;

use serde_json::Value;

use super::driver::{Caller, Driver};
use super::reply::Reply;

/// Leaves most of Nebula's 64 connections to waits and subscriptions.
const MAX_AT_ONCE: usize = 16;

/// A request, and the runtime that it is for.
pub(crate) struct Addressed {
    pub(crate) to: Driver,
    pub(crate) method: String,
    pub(crate) params: Value,
}

type Results<C> = Vec<Result<Value, <C as Caller>::Error>>;

/// What came of each request, in order.
pub(crate) fn request_together<C: Caller>(
    caller: &C,
    requests: &[Addressed],
) -> Result<Results<C>, C::Error> {
    let mut results = Vec::new();
    for some in requests.chunks(MAX_AT_ONCE) {
        let answered = some.iter().map(|request| answer_alone(caller, request));
        let answered: Vec<_> = answered.collect();
        let rest = some.iter().zip(&answered).filter(|(_, answer)| answer.is_none());
        let rest: Vec<_> = rest.map(|(request, _)| request).collect();
        let mut sent = send_together(caller, &rest)?.into_iter();
        results.extend(answered.into_iter().filter_map(|answer| answer.or_else(|| sent.next())));
    }
    Ok(results)
}

/// The answer to a request that cannot go with the rest: it is guarded, or an interceptor has a say.
fn answer_alone<C: Caller>(
    caller: &C,
    Addressed { to, method, params }: &Addressed,
) -> Option<Result<Value, C::Error>> {
    if to.guards(method) {
        return Some(to.request(caller, method, params));
    }
    caller.interceptor()?.answer(to, method, params, caller.deadline())
}

fn send_together<C: Caller>(caller: &C, requests: &[&Addressed]) -> Result<Results<C>, C::Error> {
    let mut clients = Vec::new();
    for Addressed { to, method, params } in requests {
        clients.push((to.client()?, method, params));
    }
    let (at, deadline) = (Instant::now(), &caller.deadline());
    let received: Vec<_> = thread::scope(|scope| {
        let threads = clients
            .iter()
            .map(|(client, method, params)| scope.spawn(|| client.send(method, params, deadline)));
        let threads: Vec<_> = threads.collect();
        threads.into_iter().map(|thread| thread.join().expect("sending does not panic")).collect()
    });
    let results =
        requests.iter().zip(received).map(|(Addressed { to, method, params }, received)| {
            let result = to.conclude(caller, method, params, at, received, Reply::result)?;
            to.learn_from(method, params, &result);
            Ok(result)
        });
    Ok(results.collect())
}
