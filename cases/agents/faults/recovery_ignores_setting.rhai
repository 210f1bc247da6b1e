//! Agents are resumed though the setting is off.
caught_by("recovery_off", "the text of the");

// The settings are kept under both of the app's names.
on_restart(|| for name in ["pebrel", "nebula"] {
    let file = `${app().config_dir}/${name}_settings.txt`;
    let settings = read_file(file);
    settings.replace("resume_ai=0", "resume_ai=1");
    write_file(file, settings);
});
