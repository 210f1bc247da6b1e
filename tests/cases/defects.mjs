// Behaviours that break the Runtime API's contract. Each must fail the case that its name starts with, and no other.

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

import { Refusal, intercept } from "./runtime.mjs";

/** @import { Behaviour, Behaviours, Handler, Json, Send } from "./runtime.mjs" */

/** @type {(method: string, edit: (result: Json) => unknown) => Behaviour} */
const editResult = (method, edit) =>
  intercept({
    async [method](params, send) {
      const result = await send(method, params);
      edit(result);
      return result;
    },
  });

/** @type {Handler} Replies as if the request had worked, but does nothing. */
const fakeSuccess = async (params, send) => ({ action: params, snapshot: await send("runtime.snapshot", {}) });

/** @type {Handler} */
const pressEnter = ({ pane_id }, send) => send("pane.send_key", { pane_id, key: "enter" });

/** @type {Handler} */
async function typeInsteadOfPasting({ pane_id, text }, send) {
  for (const [index, line] of text.split("\n").entries()) {
    if (index > 0) await pressEnter({ pane_id }, send);
    await send("pane.prompt", { pane_id, text: line, submit: false });
  }
  return fakeSuccess({ pane_id }, send);
}

/** @type {(change: (text: string) => string) => Handler} */
const pasteWith = (change) => (params, send) => send("pane.paste", { ...params, text: change(params.text) });

/** @type {(pid: number, ...settings: string[]) => string} */
function stty(pid, ...settings) {
  try {
    return execFileSync("stty", ["-F", `/proc/${pid}/fd/0`, ...settings], { encoding: "utf8", stdio: "pipe" });
  } catch {
    return ""; // The pane has been closed.
  }
}

/** @type {(send: Send) => Promise<Map<number, { pid: number, columns: number }>>} Measures the active tabs' panes. */
async function measurePtys(send) {
  const ptys = new Map();
  for (const window of (await send("runtime.snapshot", {})).windows) {
    for (const { id } of window.tabs[window.active_tab].panes) {
      const pid = (await send("pane.procs", { pane_id: id })).root_pid;
      ptys.set(id, { pid, columns: Number(stty(pid, "size").split(" ")[1]) });
    }
  }
  return ptys;
}

/**
 * Resizes, and then sets the width of each PTY directly, so that the runtime does not know of the change.
 * @type {(chooseWidth: (before: number, after: number) => number) => Handler}
 */
const resizeWith = (chooseWidth) => async (params, send) => {
  const before = await measurePtys(send);
  const reply = await send("pane.resize", params);
  for (const [id, { pid, columns }] of await measurePtys(send)) {
    stty(pid, "cols", String(chooseWidth(before.get(id)?.columns ?? columns, columns)));
  }
  return reply;
};

/** @type {(change: (row: string) => string) => (read: Json) => void} Changes all but the 30 rows of the screen. */
const editHistory = (change) => (read) => {
  const rows = read.text.split("\n");
  read.text = [...rows.slice(0, -30).map(change), ...rows.slice(-30)].join("\n");
};

/** @type {Behaviours} */
export const DEFECTS = {
  "boot:wrong-folder": () => ({ field: (key, value) => (key === "cwd" ? "/" : value) }),

  "resize:pty-frozen": () => intercept({ "pane.resize": resizeWith((before) => before) }),
  "resize:sibling-frozen": () => intercept({ "pane.resize": resizeWith(Math.max) }),

  "split:focus-ignored": () => intercept({ "window.focus": fakeSuccess }),
  "split:close-ignored": () => intercept({ "pane.close": fakeSuccess }),

  "scrollback:short": () =>
    intercept({
      async "pane.read"(params, send) {
        const read = await send("pane.read", { ...params, lines: Math.min(params.lines ?? 120, 430) });
        return { ...read, history_available: Math.min(read.history_available, 400) };
      },
    }),
  "scrollback:other-lines": () => editResult("pane.read", editHistory(() => "something else")),
  "scrollback:one-line-repeated": () => editResult("pane.read", editHistory((row) => row.replace(/-\d+$/, "-1"))),

  "session:marked-clean": () => ({ session: (saved) => (saved.clean_exit = true) }),
  "session:label-lost": ({ isRestoring }) => ({ field: (key, value) => (isRestoring && key === "label" ? "" : value) }),
  "session:dead-panes": ({ isRestoring }) =>
    intercept({
      "pane.prompt": (params, send) =>
        isRestoring && params.pane_id <= 2 ? fakeSuccess(params, send) : send("pane.prompt", params),
    }),

  "ssh_loop:advertised": () => editResult("runtime.describe", (result) => result.capabilities.push("ssh.open")),

  "paste:submits": () => intercept({ "pane.paste": (params, send) => send("pane.paste", { ...params, submit: true }) }),
  // Presses Enter on the third read after a paste. It counts reads, so that the result does not depend on timing.
  "paste:submits-later"() {
    let readsUntilEnter = Infinity;
    return intercept({
      "pane.paste"(params, send) {
        readsUntilEnter = 3;
        return send("pane.paste", params);
      },
      async "pane.read"(params, send) {
        if (--readsUntilEnter === 0) {
          await pressEnter(params, send);
          while (!/^[a-z]{8}1$/m.test((await send("pane.read", params)).text)) await sleep(5);
        }
        return send("pane.read", params);
      },
    });
  },
  "paste:not-bracketed": () => intercept({ "pane.paste": typeInsteadOfPasting }),
  "paste:drops-a-line": () => intercept({ "pane.paste": pasteWith((text) => text.replace(/\n.*/, "")) }),
  "paste:joins-lines": () => intercept({ "pane.paste": pasteWith((text) => text.replaceAll("\n", " ")) }),
  "paste:refused-yet-written": () =>
    intercept({
      async "pane.paste"(params, send) {
        await typeInsteadOfPasting(params, send);
        throw new Refusal("unsafe_input_mode");
      },
    }),

  "cjk_roundtrip:decomposed": () => editResult("pane.read", (read) => (read.text = read.text.normalize("NFD"))),

  "close:exit-code": () => ({ exitCode: 1 }),
  "close:keeps-running": () => intercept({ "window.close": async () => undefined }),
};
