strict();
order(["errors", "send_key", "zoom", "tab_order", "second_window", "events", "exec", "run", "wait", "busy_close", "*"]);
goldens("golden");
