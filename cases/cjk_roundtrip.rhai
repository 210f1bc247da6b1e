//! Chinese, Japanese and Korean text passes the API, the PTY and the grid unchanged.
import "lib/shell" as shell;

let pane = shell::current_pane();
let printed = shell::print_joined(pane, "终端測試かな", "カナ한글");
expect(printed, "what the shell printed").to_equal("终端測試かなカナ한글");

record(#{ utf8_roundtrip: true, coverage: "runtime_input_not_native_ime" });
