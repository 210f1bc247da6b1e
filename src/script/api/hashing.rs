//! SHA-256 of text, files and trees.

use rhai::plugin::*;

use crate::provenance;
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::json;

#[export_module]
pub(super) mod functions {
    /// The SHA-256 of the text's UTF-8 bytes, in lowercase hex.
    pub fn sha256(text: &str) -> String {
        provenance::sha256(text)
    }

    /// The SHA-256 of a file's raw bytes, in lowercase hex.
    #[rhai_fn(return_raw)]
    pub fn sha256_file(context: NativeCallContext, path: &str) -> Fallible<String> {
        let call = Call::of(&context);
        Ok(provenance::sha256_file(&call.input(path), &call.deadline())?)
    }

    /// A map from path to SHA-256 for the files under a folder that match a glob, such as
    /// `"**/*.json"`.
    #[rhai_fn(return_raw)]
    pub fn sha256_tree(context: NativeCallContext, folder: &str, glob: &str) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        Ok(json::to_dynamic(&provenance::sha256_tree(&call.input(folder), glob, &call.deadline())?))
    }
}
