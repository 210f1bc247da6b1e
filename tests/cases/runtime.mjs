// What the behaviours of the awkward app are made of.

import { execFileSync } from "node:child_process";

/** @typedef {any} Json */
/** @typedef {(method: string, params: Json) => Promise<Json>} Send No result means no reply. */
/** @typedef {(params: Json, send: Send) => Promise<Json>} Handler */

/**
 * @typedef {object} Behaviour
 * @property {(method: string, params: Json, send: Send) => Promise<Json>} [request] Stands between the client and the runtime.
 * @property {(key: string, value: Json) => Json} [field] Changes each value of a reply or an event.
 * @property {(session: Json) => unknown} [session] Changes each autosave.
 * @property {string} [beforeShell] Runs in `sh`, which then becomes the shell.
 * @property {string} [bashrc]
 * @property {string} [setting]
 * @property {number} [pieces] How many segments a reply comes in.
 * @property {number} [exitCode]
 * @property {boolean} [hasStalePort]
 */

/** @typedef {Record<string, (launch: { isRestoring: boolean }) => Behaviour>} Behaviours */

/** An error reply. Its message is the code. */
export class Refusal extends Error {
  /** @param {string} code @param {Json} [details] */
  constructor(code, details) {
    super(code);
    this.details = details;
  }
}

/** Stands in for some methods. @type {(handlers: Record<string, Handler>) => Behaviour} */
export const on = (handlers) => ({
  request: (method, params, send) => (handlers[method] ? handlers[method](params, send) : send(method, params)),
});

/** Changes a method's results in place. @type {(method: string, change: (result: Json) => unknown) => Behaviour} */
export const inResult = (method, change) =>
  on({
    async [method](params, send) {
      const result = await send(method, params);
      change(result);
      return result;
    },
  });

/** Says that it has been done. @type {Handler} */
export const pretend = async (params, send) => ({ action: params, snapshot: await send("runtime.snapshot", {}) });

/** @type {Handler} */
export const enter = ({ pane_id }, send) => send("pane.send_key", { pane_id, key: "enter" });

/** The widths of the PTYs, which can be set behind the runtime's back. */
export class Widths {
  /** @type {Map<number, { pid: number, columns: number }>} */
  panes = new Map();

  /** @param {Send} send */
  static async measure(send) {
    const widths = new Widths();
    for (const window of (await send("runtime.snapshot", {})).windows) {
      for (const { id } of window.tabs[window.active_tab].panes) {
        const pid = (await send("pane.procs", { pane_id: id })).root_pid;
        widths.panes.set(id, { pid, columns: Number(stty(pid, "size").split(" ")[1]) });
      }
    }
    return widths;
  }

  /** @param {number} id */
  of(id) {
    return this.panes.get(id)?.columns;
  }

  /** @param {(id: number, measured: number) => number} choose */
  set(choose) {
    for (const [id, { pid, columns }] of this.panes) stty(pid, "cols", String(choose(id, columns)));
  }
}

/** @type {(pid: number, ...settings: string[]) => string} */
function stty(pid, ...settings) {
  try {
    return execFileSync("stty", ["-F", `/proc/${pid}/fd/0`, ...settings], { encoding: "utf8", stdio: "pipe" });
  } catch {
    return ""; // The pane has been closed.
  }
}
