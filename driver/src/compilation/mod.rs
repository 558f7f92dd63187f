//! Takes one program through the stages of the compiler, as far as the command needs.

mod remarks;
mod reports;
mod request;

pub use request::{Optimized, Request};

use crate::cache::Cache;
use crate::cli::{CodeOptions, Level, LinkOptions};
use crate::messages::AlreadyReported;
use crate::messages::progress::Progress;
use crate::messages::timings::Timings;
use crate::profile;
use crate::stalin::dialect;
use crate::toolchain::{Toolchain, cpu, link, runtime, undefined};
use anyhow::{Context as _, Result};
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};
use remarks::Purpose;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use vivace_frontend::diagnostic::Diagnostic;
use vivace_frontend::source::SourceMap;
use vivace_llvm_backend::{self as backend, Output};
use vivace_middle::explain::Explanation;
use vivace_middle::inventory::Inventory;
use vivace_middle::profile::Profile;
use vivace_middle::{self as middle, Context, Target, TypedProgram, mir};

/// Expanding, analyzing, optimizing, generating code, compiling the runtime and linking.
const STAGE_COUNT: u64 = 6;

/// LLVM recurses too, on the threads that compile partitions.
const WORKER_STACK_BYTES: usize = 64 << 20;

static THREADS: LazyLock<Result<(), ThreadPoolBuildError>> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(WORKER_STACK_BYTES).build_global());

/// Each stage starts by running the ones before it.
struct Compilation<'a> {
    request: &'a Request<'a>,
    options: middle::Options,
    sources: SourceMap,
    purpose: Purpose,
    explanation: Option<Explanation>,
    inventory: Option<Inventory>,
    profile: Option<Profile>,
    /// Whether the generated code is to count what it executes.
    counts: bool,
    timings: Timings,
    progress: Progress,
}

impl<'a> Compilation<'a> {
    fn new(request: &'a Request) -> Result<Self> {
        let CodeOptions { level, cpu, disabled_passes, verify, .. } = request.code;
        if let Some(name) = cpu {
            cpu::check(name, request.source.target)?;
        }
        let options = middle::Options {
            level: match level {
                Level::O0 => middle::Level::O0,
                Level::O1 => middle::Level::O1,
                Level::O2 => middle::Level::O2,
            },
            target: request.source.target,
            disabled_passes: disabled_passes.clone(),
            unchecked: request.code.unchecked.iter().map(|kind| kind.checks()).collect(),
            clone_limit: request.code.clone_limit,
            strategies: request.code.strategies.clone(),
            apart: None,
            verify: *verify,
        };
        if let Some(fault) = &request.code.fail_in {
            middle::activity::PLANTED_FAULT.get_or_init(|| fault.clone());
        }
        THREADS.as_ref().context("cannot start the compiler's threads")?;
        Ok(Self::with_options(request, options, Purpose::default()))
    }

    fn with_options(request: &'a Request, options: middle::Options, purpose: Purpose) -> Self {
        let (timings, progress) = (Timings::start(), Progress::start(STAGE_COUNT));
        Self {
            request,
            options,
            sources: SourceMap::default(),
            purpose,
            explanation: None,
            inventory: None,
            profile: None,
            counts: false,
            timings,
            progress,
        }
    }

    fn analyze(&mut self) -> Result<TypedProgram> {
        let Request { file, source, inputs, .. } = *self.request;
        let strategies = self.options.strategies.iter().map(|it| it.name().to_owned()).collect();
        let options = vivace_frontend::Options {
            prepended_paths: source.prepended_paths.clone(),
            appended_paths: source.appended_paths.clone(),
            features: [target_features(self.options.target), strategies, source.features.clone()]
                .concat(),
            dialect: dialect::of(file, source),
            exposed: self.purpose.exposed.clone(),
        };
        let expanded = self.progress.stage("expanding", || {
            vivace_frontend::expand_program(file, &options, inputs, &mut self.sources)
        });
        self.timings.end_pass("expand");
        let program = expanded.map_err(|errors| {
            self.report(&errors);
            AlreadyReported
        })?;
        let profile = self.request.code.profile.as_deref();
        self.profile = profile.map(|path| self.load_profile(path)).transpose()?;
        Ok(self.middle_stage("analyzing", |cx| middle::analyze(program, cx)))
    }

    fn load_profile(&self, path: &Path) -> Result<Profile> {
        let (profile, warnings) = profile::file::load(path, self.request.inputs, &self.sources)?;
        self.warn(&warnings);
        Ok(profile)
    }

    fn optimize(&mut self) -> Result<mir::Program> {
        let (mut typed, takes_inventory) = (self.analyze()?, self.purpose.takes_inventory);
        let (inventory, program) = self.middle_stage("optimizing", |cx| {
            (takes_inventory.then(|| typed.inventory(cx)), middle::optimize(typed, cx))
        });
        self.inventory = inventory;
        Ok(program)
    }

    fn backend_options(&self, output: Output) -> backend::Options {
        let CodeOptions { cpu, debug_info, verify, .. } = self.request.code;
        backend::Options {
            level: self.options.level,
            output,
            cpu: cpu.clone(),
            debug_info: *debug_info,
            counts: self.counts,
            verify: *verify,
        }
    }

    fn translate(&mut self, program: &mir::Program, output: Output) -> Result<Vec<Vec<u8>>> {
        let options = self.backend_options(output);
        let files = self
            .progress
            .stage("generating code", || backend::compile(program, &self.sources, &options));
        self.timings.end_pass("llvm");
        files.map_err(anyhow::Error::msg)
    }

    fn link(
        &mut self,
        program: &mir::Program,
        extra_inputs: &[PathBuf],
        options: &LinkOptions,
    ) -> Result<Vec<u8>> {
        let Request { file, source, inputs, .. } = *self.request;
        if file.extension().is_some_and(|extension| extension == "sld") {
            self.warn(&[library_is_no_program(file)]);
        }
        let extra_inputs = &[extra_inputs, dialect::archive(file, source).as_slice()].concat();
        let objects = self.translate(program, Output::Objects)?;
        let cache = Cache::open()?;
        let toolchain = Toolchain::new(self.options.target, options)?;
        link::other_inputs(&toolchain, extra_inputs, options)
            .iter()
            .for_each(|path| inputs.note(path));
        let runtime = self
            .progress
            .stage("compiling the runtime", || runtime::archive(&toolchain, &cache))?;
        self.timings.end_pass("runtime");
        let executable = self.progress.stage("linking", || {
            link::executable(&toolchain, &objects, &runtime, extra_inputs, options)
        });
        self.timings.end_pass("link");
        executable.map_err(|error| {
            let missing = undefined::explain(&format!("{error:#}"), program, &self.sources);
            self.report(&missing);
            if missing.is_empty() { error } else { AlreadyReported.into() }
        })
    }

    fn middle_stage<T>(&mut self, name: &'static str, work: impl FnOnce(&mut Context) -> T) -> T {
        let mut observer = |pass| self.timings.end_pass(pass);
        let remarks = self.purpose.wants_remarks(&self.sources).then(Vec::new);
        let mut cx = Context::new(&self.options, &mut self.sources, &mut observer);
        cx.remarks = remarks;
        cx.profile = self.profile.as_ref();
        let result = self.progress.stage(name, || work(&mut cx));
        let Context { warnings, explanation, .. } = cx;
        self.explanation = explanation;
        self.warn(&warnings);
        result
    }

    fn warn(&self, warnings: &[Diagnostic]) {
        if !self.purpose.is_repeat {
            self.report(warnings);
        }
    }

    fn report(&self, diagnostics: &[Diagnostic]) {
        self.progress.suspend(|| self.request.reporter.diagnostics(diagnostics, &self.sources));
    }
}

fn library_is_no_program(file: &Path) -> Diagnostic {
    let message = format!("{} is named as a library, which does nothing by itself", file.display());
    Diagnostic::warning(None, message).with_help("give the program that imports it")
}

/// The processor, byte order and C data model, as R7RS names them for `cond-expand`.
fn target_features(target: &Target) -> Vec<String> {
    let byte_order = if target.is_big_endian { "big-endian" } else { "little-endian" };
    let data_model = if target.word_bytes == 8 { "lp64" } else { "ilp32" };
    [target.name, byte_order, data_model].map(String::from).into()
}
