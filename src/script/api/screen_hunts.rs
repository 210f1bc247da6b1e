//! What scripts ask of the screen oracle: the screen for some bytes, or a whole hunt.

use std::collections::BTreeMap;
use std::time::Duration;

use rhai::Map;
use rhai::plugin::*;
use serde::Deserialize;

use super::launching::start_private_app;
use super::tokens::on_progress;
use crate::Deadline;
use crate::data::screens::{GridSize, ScreenHunt};
use crate::data::{Activity, Problem, TargetKind};
use crate::nebula::Screen;
use crate::screens::{Families, Panes, ScreenHuntPlan, ScreenOracle, TerminalUnderTest};
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::json;
use crate::script::limits::CASE_TIMEOUT;
use crate::search::CommandLine;
use crate::support::text;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScreenHuntOptions {
    families: BTreeMap<String, Vec<String>>,
    /// The reason for each cause, for each target.
    #[serde(default)]
    held: BTreeMap<String, BTreeMap<String, String>>,
    subject: Option<String>,
    seconds: Option<f64>,
    seed: Option<u64>,
    corpus: Option<String>,
}

#[export_module]
pub(super) mod functions {
    /// Searches for bytes that a private instance of the app draws wrongly, and fails the script on
    /// a finding that is not held. The options are `families`, which is required, `held`, `seconds`
    /// (60), `seed` (the run's), `corpus`, and `subject`, an adapter to check instead of the app.
    /// Returns the `findings`, with `inputs`, `wrong`, `undecided` and `seed`. It needs Node.
    #[rhai_fn(return_raw)]
    pub fn hunt_screens(context: NativeCallContext, options: Map) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        let mut options: ScreenHuntOptions = json::options(options, "the options")?;
        let time =
            options.seconds.map_or(Ok(ScreenHuntPlan::DEFAULT_TIME), Duration::try_from_secs_f64);
        let time = time.map_err(|_| Problem::mistake("`seconds` must be a number of seconds"))?;
        let target = &call.settings().target;
        let plan = ScreenHuntPlan {
            families: Families::new(options.families, &[])?,
            corpus: options.corpus.map(|folder| call.input(&folder)),
            time,
            seed: options.seed.unwrap_or_else(|| call.seed()),
            held: (options.held.remove(options.subject.as_deref().unwrap_or(target.kind_name())))
                .unwrap_or_default(),
        };
        call.set_default_time_limit(CASE_TIMEOUT.saturating_add(time));

        let deadline = call.deadline();
        let oracle = start_oracle(&call, &deadline)?;
        let terminal = match options.subject {
            Some(line) => {
                let unclosed =
                    Problem::mistake("`subject` must be a command line, with every quote closed");
                let adapter =
                    CommandLine::parse(&line).ok_or(unclosed)?.in_folder(call.project().into());
                call.suite().announce(TargetKind::Subject, line);
                TerminalUnderTest::behind_adapter(
                    &adapter,
                    &call.suite().highlighters.adapters,
                    &deadline,
                )?
            }
            None => TerminalUnderTest::in_panes(
                target.label(),
                Panes::open(&call, &start_private_app(&call, Map::new())?.0)?,
            )?,
        };
        let (hunt, ended) = plan.run(&oracle, &terminal, &deadline, &on_progress(&call))?;
        let summary = json::to_dynamic(&hunt.summary());
        report(&call, hunt);
        ended?;
        Ok(summary)
    }

    /// The screen that these bytes should give on a fresh terminal of this size, according to
    /// xterm.js and Ghostty. It is a mistake to ask where they differ. No row is `wrapped`. It needs Node.
    #[rhai_fn(return_raw)]
    pub fn expected_screen(
        context: NativeCallContext,
        bytes: &str,
        columns: i64,
        rows: i64,
    ) -> Fallible<Screen> {
        let call = Call::of(&context);
        let [columns, rows] = [columns, rows].map(|length| length.try_into().unwrap_or(0));
        let size = GridSize { columns, rows };
        if !size.is_supported() {
            let problem = format!("the size must be from 2 x 1 to {}", GridSize::MAX);
            return Err(Problem::mistake(problem)
                .help("give the columns, and then the rows")
                .into());
        }
        let deadline = call.deadline();
        let grid = start_oracle(&call, &deadline)?.screen(bytes, size)?;
        Ok(Screen::from(&grid))
    }

    /// `"builtin"` if the app under test is the built-in runtime, and otherwise `"app"`. These are
    /// the keys of `held`.
    pub fn app_kind(context: NativeCallContext) -> String {
        Call::of(&context).settings().target.kind_name().into()
    }
}

fn start_oracle<'a>(call: &'a Call, deadline: &'a Deadline) -> Fallible<ScreenOracle<'a>> {
    call.before_side_effect()?;
    let pool = &call.suite().highlighters.adapters;
    let oracle = ScreenOracle::start(call.project(), pool, deadline, &on_progress(call))?;
    call.suite().announce(TargetKind::Oracle, ScreenHunt::ORACLE.into());
    Ok(oracle)
}

/// Makes the hunt a part of the case's result, with a saved case for each new finding.
fn report(call: &Call, hunt: ScreenHunt) {
    call.note_check();
    hunt.caveats().into_iter().for_each(|line| call.emit(Activity::Print(line)));
    for found in hunt.new_findings() {
        call.emit(Activity::Artifact { name: found.file_name(), text: found.case.clone() });
    }
    if let count @ 1.. = hunt.new_findings().count() {
        let help = "fix the terminal, or list each finding's name in `held` with the reason";
        let message = format!("the hunt has {}", text::count(count, "new finding"));
        call.fail_at_end(Problem::blaming(hunt.blame(), message).help(help));
    }
    call.case_record().screen_hunts.push(hunt);
}
