//! The flags of a run that its HTML page repeats, in the command that reruns a failure.

use std::fmt::Display;
use std::path::Path;

use crate::data::TargetKind::{Oracle, Runtime, Seed, Subject};
use crate::fidelity::{Adapter, MatrixSettings};
use crate::report::RerunFlag;
use crate::script::Settings;
use crate::support::text::quoted;

pub(super) fn flags(
    app: Option<&Path>,
    attach: Option<Option<&Path>>,
    shells: &[String],
    settings: &Settings,
) -> Vec<RerunFlag> {
    let flag = |name, value: &dyn Display| format!("--{name} {}", quoted(&value.to_string()));
    let MatrixSettings { subject, oracle, samples, grammars, themes, .. } = &settings.matrices;
    let attach = attach.map(|it| it.map_or("--attach".into(), |it| flag("attach", &it.display())));
    let single = [
        (None, settings.is_strict.then(|| "--strict".into())),
        (None, settings.timeout.map(|it| flag("timeout", &it.as_secs_f64()))),
        (Some(Seed), Some(flag("seed", &settings.seed))),
        (Some(Runtime), app.map(|it| flag("app", &it.display()))),
        (Some(Runtime), attach),
        (Some(Runtime), (!shells.is_empty()).then(|| flag("shell", &shells.join(",")))),
        (Some(Subject), subject.as_ref().map(|it| flag("subject", it))),
        (Some(Subject), samples.as_ref().map(|it| flag("samples", &it.display()))),
        (Some(Oracle), (*oracle != Adapter::VscodeTextmate).then(|| flag("oracle", oracle))),
    ];
    let single =
        single.into_iter().filter_map(|(target, it)| Some(RerunFlag { text: it?, target }));
    let grammars = grammars.iter().map(|it| flag("grammar", it));
    let repeated = grammars.chain(themes.iter().map(|it| flag("theme", it)));
    let repeated = repeated.map(|text| RerunFlag { text, target: Some(Subject) });
    let lines = settings.target.launch().into_iter().flat_map(|launch| &launch.settings);
    let lines = lines.map(|(key, value)| flag("setting", &format!("{key}={value}")));
    let lines = lines.map(|text| RerunFlag { text, target: Some(Runtime) });
    single.chain(lines).chain(repeated).collect()
}
