#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod declaration;
mod expand;

use proc_macro::TokenStream;

/// Takes the path of `kelapa-model`, a semicolon, and the declaration of a model.
#[proc_macro]
pub fn declare(input: TokenStream) -> TokenStream {
    match syn::parse(input) {
        Ok(model) => expand::model(&model).into(),
        Err(error) => error.into_compile_error().into(),
    }
}
