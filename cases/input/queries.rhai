//! The terminal answers queries about its cursor and its size, truly and in order.
import "../lib/shell" as shell;
import "lib/program" as programs;

const CSI = programs::CSI;
const QUERY_STATUS = CSI + "5n";
const QUERY_CURSOR = CSI + "6n";
const QUERY_SIZE = CSI + "18t";

let program = programs::start();
let puppet = program.puppet;
shell::await_own_size(program.pane);
let size = puppet.size();

// Rows come before columns, and both count from 1.
puppet.write(CSI + "3;7H");
expect(programs::answer_to(program, QUERY_CURSOR), "the cursor after a move").to_equal(CSI + "3;7R");
puppet.write("a中");
expect(programs::answer_to(program, QUERY_CURSOR), "the cursor after text").to_equal(CSI + "3;10R");
puppet.write(CSI + "999;999H");
let corner = `${CSI}${size.rows};${size.columns}R`;
expect(programs::answer_to(program, QUERY_CURSOR), "the cursor in the last cell").to_equal(corner);

let answers = programs::answer_to(program, QUERY_STATUS + CSI + "H" + QUERY_CURSOR);
expect(answers, "two answers in a row").to_equal(CSI + "0n" + CSI + "1;1R");

expect(programs::answer_to(program, QUERY_SIZE), "the reported size").to_equal(`${CSI}8;${size.rows};${size.columns}t`);
shell::own_split(program.pane, "left_right");
let narrow = wait_for(|| {
    let now = puppet.size();
    if now.columns < size.columns { now } else { () }
});
eventually(|| {
    let wanted = `${CSI}8;${narrow.rows};${narrow.columns}t`;
    expect(programs::answer_to(program, QUERY_SIZE), "the size after a split").to_equal(wanted);
}, 2);
