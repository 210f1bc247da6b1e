throw #{ message: "the menu differs", expected: "File\nEdit\nSelection\nGo\nView\nHelp", actual: "File\nEdit \nView\nWindow\nHelp" };
