// Behaviours that the Runtime API allows, beyond those that the built-in runtime can take on
// itself. The cases must pass under all of them.

import { Refusal, on } from "./runtime.mjs";

/** @import { Behaviour, Behaviours } from "./runtime.mjs" */

const LATE_MS = 1000;
const ID_OFFSET = 2 ** 40;

/** @type {Behaviours} Outermost first. */
export const QUIRKS = {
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
    bashrc: `echo Welcome; sleep 0.12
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
