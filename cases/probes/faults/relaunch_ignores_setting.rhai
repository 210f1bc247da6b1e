//! The session is restored though the setting is off.
caught_by("relaunch", "the labels of a fresh start");

// The settings are kept under both of the app's names.
on_restart(|| for name in ["pebrel", "nebula"] {
    let file = `${app().config_dir}/${name}_settings.txt`;
    let settings = read_file(file);
    settings.replace("restore_session=off", "restore_session=on");
    write_file(file, settings);
});
