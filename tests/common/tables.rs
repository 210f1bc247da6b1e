//! Runs a table of scripts as one suite, which is much quicker than a run for each.

use crate::common::{Project, Ran};

impl Project {
    /// Each script must fail with its text in its diagnostic, which has a place and a next step.
    #[track_caller]
    pub fn all_fail(&self, flags: &[&str], rows: &[(&str, &str)]) -> Ran {
        for (index, (code, _)) in rows.iter().enumerate() {
            self.write(&format!("table/{index:02}.rhai"), code);
        }
        let ran = self.run(&[&["run", "table"], flags].concat());
        ran.exits(1).lacks("panicked");
        for (index, (code, expected)) in rows.iter().enumerate() {
            let heading = format!("FAIL table/{index:02}\n");
            let after = ran.stdout.split_once(&heading).map_or("", |(_, after)| after);
            let diagnostic = after.split("\nFAIL ").next().unwrap();
            for part in [expected, &*format!("table/{index:02}.rhai:"), "help: "] {
                assert!(diagnostic.contains(part), "{code:.200}\nlacks {part:?} in:\n{diagnostic}");
            }
        }
        ran
    }

    #[track_caller]
    pub fn passes(&self, code: &str) -> Ran {
        let (ran, case) = self.case(code);
        ran.exits(0);
        assert_eq!(case["status"], "passed");
        ran
    }

    pub fn has_no_temporary_files(&self) -> bool {
        self.temp().read_dir().unwrap().next().is_none()
    }
}

/// `text` as Windows editors and PowerShell save it.
pub fn as_saved_on_windows(text: &str) -> [Vec<u8>; 3] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into_bytes()]
}
