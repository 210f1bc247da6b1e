// Unusual behaviours that the Runtime API allows, so the cases must pass with all of them. The built-in runtime has
// more quirks of its own, which RHAIFORM_QUIRKS turns on.

import { Refusal, intercept } from "./runtime.mjs";

/** @import { Behaviour, Behaviours, Json } from "./runtime.mjs" */

const DELAY_MS = 1000;
const ID_OFFSET = 2 ** 40;

/** @type {Behaviours} Earlier entries see a request first. */
export const QUIRKS = {
  "wide-ids": () => ({
    request: (method, params, send) =>
      send(method, params.pane_id ? { ...params, pane_id: Math.abs(params.pane_id - ID_OFFSET) } : params),
    field(key, value) {
      if (key === "panes") return value.map((/** @type {Json} */ pane) => ({ ...pane, id: pane.id + ID_OFFSET }));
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

  // The runtime refuses a paste until the shell has turned on bracketed paste.
  "late-brackets": () => refusePastesFor(DELAY_MS),

  // A new tab opens before the others.
  "tab-first": () =>
    intercept({
      async "tab.new"(params, send) {
        const { action, snapshot } = await send("tab.new", params);
        const { window_id } = action;
        const window = snapshot.windows.find((/** @type {{ id: number }} */ { id }) => id === window_id);
        return { ...(await send("tab.move", { window_id, tab_index: window.active_tab, to_index: 0 })), action };
      },
    }),

  "lost-close-reply": () =>
    intercept({
      async "window.close"(params, send) {
        const reply = await send("window.close", params);
        return reply?.snapshot.windows.length > 0 ? reply : undefined;
      },
    }),

  "late-shell": () => ({ beforeShell: `sleep ${DELAY_MS / 1000}` }),
  "rc-file": () => ({
    bashrc: `echo Welcome; sleep 0.12
      PS1='\\[\\e]0;title\\a\\e[32m\\]somebody@${"a-long-host-name-".repeat(3)}\\[\\e[0m\\]:\\w\\$ '`,
  }),
  "small-scrollback": () => ({ setting: "scrollback_lines=1000" }),
  "stale-port": () => ({ hasStalePort: true }),
  pieces: () => ({ writesPerReply: 3 }),
};

const OLD_METHODS = [
  ...["runtime.describe", "runtime.snapshot", "window.focus", "window.close", "tab.new", "tab.rename", "tab.close"],
  ...["split", "close", "resize", "prompt", "paste", "read", "procs", "send_key"].map((verb) => `pane.${verb}`),
];

/**
 * These are allowed too, but `quirks` leaves them out because they remove features that tests need.
 * @type {Behaviours}
 */
export const LIMITATIONS = {
  "no-brackets": () => refusePastesFor(Infinity),

  // As a ConPTY that repaints does, it turns tabs into spaces before the app gets them.
  repaints: () => ({ field: (key, value) => (key === "text" ? value.replaceAll("\t", " ".repeat(7)) : value) }),

  "no-hook-pipe": () => ({ beforeShell: "unset PEBREL_NOTIFY_PIPE NEBULA_NOTIFY_PIPE" }),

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
  let firstPasteAt = 0;
  return intercept({
    async "pane.paste"(params, send) {
      firstPasteAt ||= performance.now();
      if (performance.now() - firstPasteAt < milliseconds) throw new Refusal("unsafe_input_mode");
      return send("pane.paste", params);
    },
  });
}
