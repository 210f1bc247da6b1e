expect("File\nEdit \nView\nWindow\nHelp").to_match_snapshot("items");
