//! Starts three waiting programs, of which one is an orphan, and never ends.
app().pane().prompt("timeout /t 600");
launch(["cmd", "/d", "/c", "timeout /t 600"]);
launch(["cmd", "/d", "/c", "start /b timeout /t 600"]);
sleep(600);
