// Behaviours that the Runtime API allows. The cases must pass under all of them.

import { setTimeout as sleep } from "node:timers/promises";

import { Refusal, Widths, enter, on } from "./runtime.mjs";

/** @import { Behaviour, Behaviours } from "./runtime.mjs" */

/** Scales every delay, for tests that launch the app many times. */
const SLOWNESS = Number(process.env.AWKWARD_SLOWNESS ?? 1);
const TICK_MS = 120 * SLOWNESS;
const LATE_MS = 1000 * SLOWNESS;
const ID_OFFSET = 2 ** 40;
const DIVIDER_CELLS = 2;

/** @type {Behaviours} Outermost first. */
export const QUIRKS = {
  tick: () => ({
    async request(method, params, send) {
      if (!["runtime.describe", "pane.wait"].includes(method)) await sleep(TICK_MS - (performance.now() % TICK_MS));
      return send(method, params);
    },
  }),

  "wide-ids": () => ({
    request: (method, params, send) =>
      send(method, params.pane_id ? { ...params, pane_id: Math.abs(params.pane_id - ID_OFFSET) } : params),
    field(key, value) {
      if (key === "panes") return value.map((/** @type {{ id: number }} */ pane) => ({ ...pane, id: pane.id + ID_OFFSET }));
      return key.endsWith("pane_id") && value ? value + ID_OFFSET : value;
    },
  }),

  "odd-fields": () => ({
    field(key, value) {
      if (key === "ratio") return Math.fround(value);
      if (key === "panes") return value.toReversed();
      if (key === "focused") return false;
      if (value?.panes) return { zoomed_pane_id: null, ...value, unheard_of: [1] };
      return value?.type || value?.windows || value?.window_id ? { ...value, unheard_of: {} } : value;
    },
  }),

  "held-enter"() {
    const held = new Set();
    return {
      async request(method, params, send) {
        const submits = method === "pane.prompt" && params.submit !== false;
        if (held.has(params.pane_id) && (submits || method === "pane.paste" || method === "pane.run")) {
          throw new Refusal("input_in_progress");
        }
        if (!submits) return send(method, params);
        const reply = await send(method, { ...params, submit: false });
        held.add(params.pane_id);
        sleep(1.5 * TICK_MS)
          .then(() => enter(params, send))
          .catch(() => "the pane has been closed")
          .then(() => held.delete(params.pane_id));
        reply.action.submitted = true;
        return reply;
      },
    };
  },

  /** Every PTY keeps its width for a while, and a new one starts as wide as its source was. */
  "late-pty"() {
    let draw = () => {};
    return {
      async request(method, params, send) {
        if (!["pane.split", "pane.resize", "pane.zoom"].includes(method)) return send(method, params);
        draw();
        const before = await Widths.measure(send);
        const reply = await send(method, params);
        const after = await Widths.measure(send);
        after.set((id, columns) => before.of(id) ?? before.of(params.pane_id) ?? columns);
        const frame = setTimeout(() => draw(), 1.2 * LATE_MS + 8 * TICK_MS);
        draw = () => {
          clearTimeout(frame);
          draw = () => {};
          after.set((id, columns) => (id === params.pane_id ? columns : columns - DIVIDER_CELLS));
        };
        return reply;
      },
    };
  },

  "late-cwd": () => ({ field: (key, value) => (key === "cwd" && performance.now() < 2 * LATE_MS ? "" : value) }),

  "late-brackets": () => refusePastesFor(LATE_MS),

  "tab-first": () =>
    on({
      async "tab.new"(params, send) {
        const { action, snapshot } = await send("tab.new", params);
        const { window_id } = action;
        const window = snapshot.windows.find((/** @type {{ id: number }} */ { id }) => id === window_id);
        return { ...(await send("tab.move", { window_id, tab_index: window.active_tab, to_index: 0 })), action };
      },
    }),

  "lost-close-reply": () =>
    on({
      async "window.close"(params, send) {
        const reply = await send("window.close", params);
        return reply?.snapshot.windows.length > 0 ? reply : undefined;
      },
    }),

  "late-shell": () => ({ beforeShell: `sleep ${LATE_MS / 1000}` }),
  "rc-file": () => ({
    bashrc: `echo Welcome; sleep ${TICK_MS / 1000}
      PS1='\\[\\e]0;title\\a\\e[32m\\]somebody@${"a-long-host-name-".repeat(3)}\\[\\e[0m\\]:\\w\\$ '`,
  }),
  "small-scrollback": () => ({ setting: "scrollback_lines=1000" }),
  "stale-port": () => ({ hasStalePort: true }),
  pieces: () => ({ pieces: 3 }),
};

const OLD_METHODS = [
  ...["runtime.describe", "runtime.snapshot", "window.focus", "window.close", "tab.new", "tab.rename", "tab.close"],
  ...["split", "close", "resize", "prompt", "paste", "read", "procs", "send_key"].map((verb) => `pane.${verb}`),
];

/** @type {Behaviours} Allowed too, but they take away what other tests need. */
export const LIMITATIONS = {
  "no-brackets": () => refusePastesFor(Infinity),

  "old-build": () => ({
    async request(method, params, send) {
      if (!OLD_METHODS.includes(method)) throw new Refusal("method_not_found");
      if (["screen", "shell", "tab_id"].some((name) => name in params)) throw new Refusal("invalid_params");
      const result = await send(method, params);
      return method === "runtime.describe" ? { ...result, capabilities: OLD_METHODS, features: [] } : result;
    },
  }),
};

/** @type {(milliseconds: number) => Behaviour} */
function refusePastesFor(milliseconds) {
  let first = 0;
  return on({
    async "pane.paste"(params, send) {
      first ||= performance.now();
      if (performance.now() - first < milliseconds) throw new Refusal("unsafe_input_mode");
      return send("pane.paste", params);
    },
  });
}
