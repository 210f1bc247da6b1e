//! A tab's name never reaches the autosave.
import "lib/plant" as plant;
caught_by("session", "the saved names");

plant::ignore("tab.rename");
