//! Sends independent requests concurrently, so that Nebula can handle them all on one tick.

use std::thread;
use std::time::Instant;

use serde_json::Value;

use super::driver::{Caller, Driver};
use super::reply::Reply;

/// Leaves most of Nebula's 64 connections to waits and subscriptions.
const MAX_AT_ONCE: usize = 16;

/// A request, and the runtime that it is for.
pub(crate) struct BatchRequest {
    pub(crate) to: Driver,
    pub(crate) method: String,
    pub(crate) params: Value,
}

type Results<C> = Vec<Result<Value, <C as Caller>::Error>>;

/// Returns the result of each request, in order.
pub(crate) fn request_batch<C: Caller>(
    caller: &C,
    requests: &[BatchRequest],
) -> Result<Results<C>, C::Error> {
    let mut results = Vec::new();
    for batch in requests.chunks(MAX_AT_ONCE) {
        let answered = batch.iter().map(|request| answer_alone(caller, request));
        let answered: Vec<_> = answered.collect();
        let rest = batch.iter().zip(&answered).filter(|(_, answer)| answer.is_none());
        let rest: Vec<_> = rest.map(|(request, _)| request).collect();
        let mut sent = send_concurrently(caller, &rest)?.into_iter();
        results.extend(answered.into_iter().filter_map(|answer| answer.or_else(|| sent.next())));
    }
    Ok(results)
}

/// Answers a request that cannot be sent with the batch, because it needs the last-window guard or
/// because an interceptor handles it. Returns `None` for any other request.
fn answer_alone<C: Caller>(
    caller: &C,
    BatchRequest { to, method, params }: &BatchRequest,
) -> Option<Result<Value, C::Error>> {
    if to.needs_guard(method) {
        return Some(to.request(caller, method, params));
    }
    caller.interceptor()?.answer(to, method, params, caller.deadline())
}

fn send_concurrently<C: Caller>(
    caller: &C,
    requests: &[&BatchRequest],
) -> Result<Results<C>, C::Error> {
    let mut clients = Vec::new();
    for BatchRequest { to, method, params } in requests {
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
        requests.iter().zip(received).map(|(BatchRequest { to, method, params }, received)| {
            let result = to.finish_exchange(caller, method, params, at, received, Reply::result)?;
            to.update_from_result(method, params, &result);
            Ok(result)
        });
    Ok(results.collect())
}
