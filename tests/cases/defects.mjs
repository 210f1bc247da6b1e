// Broken promises. Each must fail the case that its name starts with, and no other.

import { setTimeout as sleep } from "node:timers/promises";

import { Refusal, Widths, enter, inResult, on, pretend } from "./runtime.mjs";

/** @import { Behaviours, Handler, Json } from "./runtime.mjs" */

/** @type {Handler} */
async function typeOut({ pane_id, text }, send) {
  for (const [index, line] of text.split("\n").entries()) {
    if (index > 0) await enter({ pane_id }, send);
    await send("pane.prompt", { pane_id, text: line, submit: false });
  }
  return pretend({ pane_id }, send);
}

/** @type {(change: (text: string) => string) => Handler} */
const pasting = (change) => (params, send) => send("pane.paste", { ...params, text: change(params.text) });

/** @type {(choose: (before: number, after: number) => number) => Handler} */
const resizing = (choose) => async (params, send) => {
  const before = await Widths.measure(send);
  const reply = await send("pane.resize", params);
  (await Widths.measure(send)).set((id, columns) => choose(before.of(id) ?? columns, columns));
  return reply;
};

/** @type {(change: (row: string) => string) => (read: Json) => void} */
const inHistory = (change) => (read) => {
  const rows = read.text.split("\n");
  read.text = [...rows.slice(0, -30).map(change), ...rows.slice(-30)].join("\n");
};

/** @type {Behaviours} */
export const DEFECTS = {
  "boot:wrong-folder": () => ({ field: (key, value) => (key === "cwd" ? "/" : value) }),

  "resize:pty-frozen": () => on({ "pane.resize": resizing((before) => before) }),
  "resize:sibling-frozen": () => on({ "pane.resize": resizing(Math.max) }),

  "split:focus-ignored": () => on({ "window.focus": pretend }),
  "split:close-ignored": () => on({ "pane.close": pretend }),

  "scrollback:short": () =>
    on({
      async "pane.read"(params, send) {
        const read = await send("pane.read", { ...params, lines: Math.min(params.lines ?? 120, 430) });
        return { ...read, history_available: Math.min(read.history_available, 400) };
      },
    }),
  "scrollback:other-lines": () => inResult("pane.read", inHistory(() => "something else")),
  "scrollback:one-line-repeated": () => inResult("pane.read", inHistory((row) => row.replace(/-\d+$/, "-1"))),

  "session:marked-clean": () => ({ session: (saved) => (saved.clean_exit = true) }),
  "session:label-lost": ({ isRestoring }) => ({ field: (key, value) => (isRestoring && key === "label" ? "" : value) }),
  "session:dead-panes": ({ isRestoring }) =>
    on({
      "pane.prompt": (params, send) =>
        isRestoring && params.pane_id <= 2 ? pretend(params, send) : send("pane.prompt", params),
    }),

  "ssh_loop:advertised": () => inResult("runtime.describe", (about) => about.capabilities.push("ssh.open")),

  "paste:submits": () => on({ "pane.paste": (params, send) => send("pane.paste", { ...params, submit: true }) }),
  // With no sign of being held back, and counted in requests so that no timer decides the test.
  "paste:submits-later"() {
    let readsToGo = Infinity;
    return on({
      "pane.paste"(params, send) {
        readsToGo = 3;
        return send("pane.paste", params);
      },
      async "pane.read"(params, send) {
        if (--readsToGo === 0) {
          await enter(params, send);
          while (!/^[a-z]{8}1$/m.test((await send("pane.read", params)).text)) await sleep(5);
        }
        return send("pane.read", params);
      },
    });
  },
  "paste:not-bracketed": () => on({ "pane.paste": typeOut }),
  "paste:drops-a-line": () => on({ "pane.paste": pasting((text) => text.replace(/\n.*/, "")) }),
  "paste:joins-lines": () => on({ "pane.paste": pasting((text) => text.replaceAll("\n", " ")) }),
  "paste:refused-yet-written": () =>
    on({
      async "pane.paste"(params, send) {
        await typeOut(params, send);
        throw new Refusal("unsafe_input_mode");
      },
    }),

  "cjk_roundtrip:decomposed": () => inResult("pane.read", (read) => (read.text = read.text.normalize("NFD"))),

  "close:exit-code": () => ({ exitCode: 1 }),
  "close:keeps-running": () => on({ "window.close": async () => undefined }),
};
