//! Writing a model's serde traits.

use super::construct;
use crate::declaration::{Field, Model};
use proc_macro2::TokenStream;
use quote::quote;

/// Text formats get the computed values too, and loading passes over them. Binary formats cannot
/// pass over a value, so they get the stored fields alone.
pub(crate) fn traits(model: &Model) -> TokenStream {
    let Model {
        home, name, fields, ..
    } = model;
    let stored: Vec<_> = fields.iter().filter(|field| field.is_stored()).collect();
    let title = name.to_string();
    let all_count = fields.len();
    let stored_count = stored.len();
    let writes = fields.iter().map(|field| {
        let label = field.label();
        let member = field.member();
        let write = quote!(model_serde::ser::SerializeStruct::serialize_field(&mut out, #label, &self.#member)?;);
        if field.is_stored() { write } else { quote!(if is_text { #write }) }
    });
    let declarations = stored.iter().map(|field| {
        let Field {
            aliases, name, ty, ..
        } = field;
        quote!(#(#aliases)* #name: #ty)
    });
    let names = stored.iter().map(|field| &field.name);
    let members = stored.iter().map(|field| field.member());
    let loaded = construct(model, |Field { name, .. }| quote!(stored.#name));
    quote! {
        const _: () = {
            use #home::__private::serde as model_serde;
            use ::core::result::Result as ModelResult;

            #[automatically_derived]
            impl model_serde::Serialize for #name {
                fn serialize<S: model_serde::Serializer>(&self, serializer: S) -> ModelResult<S::Ok, S::Error> {
                    let is_text = serializer.is_human_readable();
                    let mut out = serializer.serialize_struct(#title, if is_text { #all_count } else { #stored_count })?;
                    #(#writes)*
                    model_serde::ser::SerializeStruct::end(out)
                }
            }

            #[derive(model_serde::Deserialize)]
            #[serde(crate = "model_serde", default, rename = #title)]
            struct StoredFields {
                #(#declarations,)*
            }

            #[automatically_derived]
            impl ::core::default::Default for StoredFields {
                fn default() -> Self {
                    let defaults = #name::new();
                    Self { #(#names: defaults.#members,)* }
                }
            }

            #[automatically_derived]
            impl<'de> model_serde::Deserialize<'de> for #name {
                fn deserialize<D: model_serde::Deserializer<'de>>(deserializer: D) -> ModelResult<Self, D::Error> {
                    let stored = <StoredFields as model_serde::Deserialize>::deserialize(deserializer)?;
                    ModelResult::Ok(#loaded)
                }
            }
        };
    }
}
