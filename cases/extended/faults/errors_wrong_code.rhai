//! An unknown method is reported as a bad request.
caught_by("errors", "an unknown method");

on_raw_reply(|reply| {
    reply.error.code.replace("method_not_found", "invalid_request");
    reply
});
