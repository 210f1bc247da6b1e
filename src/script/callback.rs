//! A [`Callback`]: a closure to call later, with the functions and imports that it could see.

#![expect(deprecated, reason = "Rhai marks the store as volatile, not as going away")]

use rhai::{Dynamic, Engine, FnPtr, FuncArgs, NativeCallContext, NativeCallContextStore};

use super::errors::thrown::Fallible;

#[derive(Clone)]
pub(super) struct Callback {
    function: FnPtr,
    context: NativeCallContextStore,
}

impl Callback {
    pub(super) fn new(context: &NativeCallContext, function: FnPtr) -> Self {
        Self { function, context: context.store_data() }
    }

    pub(super) fn call(&self, engine: &Engine, arguments: impl FuncArgs) -> Fallible<Dynamic> {
        self.function.call_within_context(&self.context.create_context(engine), arguments)
    }
}
