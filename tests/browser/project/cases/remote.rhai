skip("no SSH host is set");
