requires("pane.splt");
