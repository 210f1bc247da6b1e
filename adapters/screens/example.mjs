// A complete screen adapter with no dependencies, for you to copy or port. Its terminal knows only text, CR, LF and
// CUP, so a hunt finds plenty. Put your own emulator in `draw`. docs/hunting-screens.md describes the protocol.

/* eslint-disable no-control-regex -- A terminal reads control characters. */

/** @param {{ columns: number, rows: number, input: string }} request Each request is for a fresh terminal. */
function draw({ columns, rows, input }) {
  /** @type {{ text?: string }[][]} A cell may also have `width`, `fg`, `bg`, `bold` and the other attributes. */
  const grid = Array.from({ length: rows }, () => []);
  let [row, column] = [0, 0];
  const lineFeed = () => {
    if (row < rows - 1) row += 1;
    else grid.push(grid.shift()?.fill({}) ?? []);
  };
  for (const [piece, numbers, end] of input.matchAll(/\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[ -/]*[0-~]|[^]/gu)) {
    if (end === "H") {
      const [toRow, toColumn] = numbers.split(";").map(Number);
      [row, column] = [Math.min(toRow || 1, rows) - 1, Math.min(toColumn || 1, columns) - 1];
    } else if (piece === "\r") {
      column = 0;
    } else if (piece === "\n") {
      column = Math.min(column, columns - 1);
      lineFeed();
    } else if (piece >= " ") {
      if (column === columns) {
        column = 0;
        lineFeed();
      }
      while (grid[row].length < column) grid[row].push({}); // A blank cell is `{}`, and never `null`.
      grid[row][column++] = { text: piece };
    }
  }
  return { rows: grid, cursor: { row, column, visible: true } };
}

/** Only "\n" ends a request. `node:readline` would also end it at U+2028, which an input may contain. */
async function* requests() {
  let partial = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (partial + chunk).split("\n");
    partial = lines.pop() ?? "";
    yield* lines;
  }
}

for await (const line of requests()) {
  const { id, ...request } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ id, ...draw(request) }));
  } catch (error) {
    console.log(JSON.stringify({ id, error: String(error) }));
  }
}
