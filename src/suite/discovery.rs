//! A [`Suite`]: the scripts of a folder, in the order that its `suite.rhai` declares.

use std::io;
use std::path::{Path, PathBuf};

use globset::Glob;

use crate::FileError;
use crate::script::{Declarations, Failure, Host, Location, Named, Problem, Settings, Source};
use crate::support::files;
use crate::support::suggest::{did_you_mean, nearest};

const DECLARATIONS: &str = "suite";

#[derive(Debug, thiserror::Error)]
pub(crate) enum SuiteError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot unpack the compiled-in cases: {0}")]
    Unpack(io::Error),
    #[error("{}", .0.iter().map(|mistake| mistake.render(false)).collect::<String>().trim())]
    Mistakes(Vec<Failure>),
    #[error("nothing to run: {0}")]
    Nothing(String),
}

#[derive(Debug, Clone)]
pub(crate) struct Script {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) is_critical: bool,
    /// It runs only if one of these is asked for, or if there are none.
    pub(crate) tiers: Vec<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct Suite {
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    pub(crate) scripts: Vec<Script>,
    pub(crate) goldens: Option<PathBuf>,
}

impl Suite {
    pub(crate) fn load(folder: &Path, settings: &Settings) -> Result<Self, SuiteError> {
        let folder = folder.canonicalize().map_err(FileError::on("read", folder))?;
        let (declaring, paths): (Vec<_>, Vec<_>) =
            files::list(&folder, "rhai")?.into_iter().partition(|path| is_declarations(path));
        let declarations = match declaring.first() {
            Some(path) => Host::new(settings.clone(), |_| {})
                .declarations(path)
                .map_err(|failure| SuiteError::Mistakes(vec![*failure]))?,
            None => Declarations::default(),
        };
        let script = |path: PathBuf| Script {
            name: files::stem(&path),
            path,
            is_critical: false,
            tiers: Vec::new(),
        };
        // A `.d.rhai` file holds definitions for an editor.
        let mut scripts: Vec<_> =
            paths.into_iter().map(script).filter(|script| !script.name.ends_with(".d")).collect();
        scripts.sort_by(|a, b| a.name.cmp(&b.name));

        let mut arranger = Arranger { scripts, mistakes: Vec::new() };
        arranger.refuse_twins();
        if let Some(order) = &declarations.order {
            let start =
                declaring.first().and_then(|path| Source::read(path).ok()).map(Location::start_of);
            arranger.order(order, order.first().and_then(|first| first.location.clone()).or(start));
        }
        for name in &declarations.critical {
            arranger.update(name, |script| script.is_critical = true);
        }
        for (name, tier) in &declarations.tiers {
            arranger.update(name, |script| script.tiers.push(tier.clone()));
        }
        if !arranger.mistakes.is_empty() {
            return Err(SuiteError::Mistakes(arranger.mistakes));
        }
        let name =
            folder.file_name().map_or("suite".into(), |name| name.to_string_lossy().into_owned());
        Ok(Self { name, folder, scripts: arranger.scripts, goldens: declarations.goldens })
    }

    /// The script `name`, or else a message that names the nearest one.
    pub(crate) fn script(&self, name: &str) -> Result<&Script, String> {
        self.scripts.iter().find(|script| script.name == name).ok_or_else(|| {
            format!(
                "{} has no script `{name}`{}",
                self.name,
                did_you_mean(name, self.scripts.iter().map(|script| &script.name))
            )
        })
    }
}

pub(super) fn is_declarations(path: &Path) -> bool {
    files::stem(path).eq_ignore_ascii_case(DECLARATIONS)
}

/// Applies declarations to scripts, and collects the mistakes in them.
struct Arranger {
    scripts: Vec<Script>,
    mistakes: Vec<Failure>,
}

impl Arranger {
    fn refuse_twins(&mut self) {
        for pair in self.scripts.windows(2).filter(|pair| pair[0].name == pair[1].name) {
            let twins = format!(
                "{} and {} have the same name",
                files::display(&pair[0].path),
                files::display(&pair[1].path)
            );
            self.mistakes.push(Failure::new(Problem::new(twins).help("rename one of them"), None));
        }
    }

    fn order(&mut self, order: &[Named], declared_at: Option<Location>) {
        let mut places: Vec<Option<usize>> = vec![None; self.scripts.len()];
        // A name outranks a glob, wherever each stands.
        let (globs, names): (Vec<_>, Vec<_>) =
            order.iter().enumerate().partition(|(_, named)| is_glob(&named.name));
        for (place, named) in names.into_iter().chain(globs) {
            for index in self.matching(named) {
                if places[index].is_some() && !is_glob(&named.name) {
                    self.mistake(
                        named,
                        Problem::new(format!("`{}` is in the order twice", named.name))
                            .help("remove one"),
                    );
                }
                places[index].get_or_insert(place);
            }
        }
        for (script, _) in self.scripts.iter().zip(&places).filter(|(_, place)| place.is_none()) {
            let problem =
                Problem::new(format!("the order leaves out {}", files::display(&script.path)));
            let help =
                format!("add \"{}\" to it, or \"*\" for all that are not named", script.name);
            self.mistakes.push(Failure::new(problem.help(help), declared_at.clone()));
        }
        let mut placed: Vec<_> =
            places.into_iter().zip(std::mem::take(&mut self.scripts)).collect();
        placed.sort_by_key(|(place, _)| *place);
        self.scripts = placed.into_iter().map(|(_, script)| script).collect();
    }

    fn update(&mut self, named: &Named, change: impl Fn(&mut Script)) {
        for index in self.matching(named) {
            change(&mut self.scripts[index]);
        }
    }

    /// The indices of the scripts that `named` covers. A glob may cover none, but a name may not.
    fn matching(&mut self, named: &Named) -> Vec<usize> {
        let Named { name, .. } = named;
        if !is_glob(name) {
            let found = self.scripts.binary_search_by(|script| script.name.cmp(name)).ok();
            let found =
                found.or_else(|| self.scripts.iter().position(|script| script.name == *name));
            if found.is_none() {
                let help = match nearest(name, self.scripts.iter().map(|script| &script.name)) {
                    Some(nearest) => format!("did you mean `{nearest}`?"),
                    None => "create it, or take the name out".to_owned(),
                };
                self.mistake(
                    named,
                    Problem::new(format!("there is no {name}.rhai in this suite")).help(help),
                );
            }
            return found.into_iter().collect();
        }
        match Glob::new(name).map(|glob| glob.compile_matcher()) {
            Ok(glob) => (0..self.scripts.len())
                .filter(|&index| glob.is_match(&self.scripts[index].name))
                .collect(),
            Err(error) => {
                self.mistake(
                    named,
                    Problem::new(error).help("a glob has `*`, `?`, `[abc]` or `{a,b}`"),
                );
                Vec::new()
            }
        }
    }

    fn mistake(&mut self, named: &Named, problem: Problem) {
        self.mistakes.push(Failure::new(problem, named.location.clone()));
    }
}

fn is_glob(name: &str) -> bool {
    name.contains(['*', '?', '[', '{'])
}
