// The types and helpers that quirks.mjs and defects.mjs use to change how the proxy in awkward.mjs behaves.

/**
 * @typedef {any} Json
 * @typedef {(method: string, params: Json) => Promise<Json>} Send
 *   Passes a request on towards the runtime. If the result is `undefined`, the client gets no reply.
 * @typedef {(params: Json, send: Send) => Promise<Json>} Handler
 *
 * @typedef {object} Behaviour
 * @property {(method: string, params: Json, send: Send) => Promise<Json>} [request] Intercepts each request.
 * @property {(key: string, value: Json) => Json} [field] Replaces each value in a reply or an event.
 * @property {(session: Json) => unknown} [session] Edits each autosaved session in place.
 * @property {string} [beforeShell] A command that `sh` runs before it starts a pane's shell.
 * @property {string} [bashrc]
 * @property {string} [setting] A line to add to the runtime's settings.
 * @property {number} [writesPerReply] Splits each reply into this many writes to the socket.
 * @property {number} [exitCode]
 * @property {boolean} [hasStalePort] Whether `runtime.port` at first names a server that is not the runtime.
 *
 * @typedef {Record<string, (launch: { isRestoring: boolean }) => Behaviour>} Behaviours
 */

/** A handler throws this to send an error reply. Its message is the error code. */
export class Refusal extends Error {
  /** @param {string} code @param {Json} [details] */
  constructor(code, details) {
    super(code);
    this.details = details;
  }
}

/** @type {(handlers: Record<string, Handler>) => Behaviour} Handles the named methods, and passes the others on. */
export const intercept = (handlers) => ({
  request: (method, params, send) => (handlers[method] ? handlers[method](params, send) : send(method, params)),
});
