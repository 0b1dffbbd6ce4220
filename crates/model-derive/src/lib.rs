#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod declaration;
mod expand;
mod order;
mod serde;

use proc_macro::TokenStream;

/// Takes the path of `kelapa-model`, a semicolon, and the declaration of a model.
#[proc_macro]
pub fn declare(input: TokenStream) -> TokenStream {
    syn::parse(input)
        .map_or_else(syn::Error::into_compile_error, |model| {
            expand::model(&model)
        })
        .into()
}
