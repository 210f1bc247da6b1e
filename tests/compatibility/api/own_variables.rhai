//! Its variables and keys have names that later releases give to the API.

let start_app = 1; let platform = 1; let only_on = 1; let each = 1; let known_failure = 1;
let timeout = 1; let wait_for = 1; let temp_dir = 1; let append_file = 1; let remove_file = 1;
let which = 1; let strict = 1; let isolated = 1; let screen = 1; let lines = 1; let join = 1;
const repeat = 1;

let sum = || start_app + platform + only_on + each + known_failure + timeout + wait_for + temp_dir
    + append_file + remove_file + which + strict + isolated + screen + lines + join + repeat;
expect(sum.call()).to_equal(17);

let own = #{ executable: 1, cursor: 2, columns: 3, lines: 4, quit: || 5, screen: || 6, join: |a| a };
expect([own.executable, own.cursor, own.columns, own.lines, own.quit(), own.screen(), own.join(7)])
    .to_equal([1, 2, 3, 4, 5, 6, 7]);
record(#{ platform: "mine", timeout: 1, known_failure: false, warnings: 0, variants: 2 });
