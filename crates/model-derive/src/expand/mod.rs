//! Writing a model's struct and methods.

mod serde;
use crate::declaration::{Field, Model, Origin};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, Type, spanned::Spanned};

/// Getters give these by value.
const PRIMITIVES: [&str; 16] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
    "u64", "u128", "usize",
];

pub(crate) fn model(model: &Model) -> TokenStream {
    let Model {
        home,
        attributes,
        options,
        visibility,
        name,
        fields,
        ..
    } = model;
    let members = fields.iter().map(Field::member);
    let types = fields.iter().map(|field| &field.ty);
    let event = match &options.events {
        Some(event) => quote!(#event),
        None => quote!(::core::convert::Infallible),
    };
    let queue = match &options.queue {
        Some(queue) => quote!(#queue),
        None if options.events.is_some() => quote!(32),
        // A queue cannot have no room at all.
        None => quote!(1),
    };
    let emit = options.events.as_ref().map(|event| {
        quote! {
            /// Queues an event for the model's listeners.
            ///
            /// # Errors
            /// A full queue hands the event back.
            #[inline]
            #visibility fn emit(&mut self, event: #event) -> ::core::result::Result<(), #home::QueueFull<#event>> {
                self.outbox.emit(event)
            }
        }
    });
    let methods = (0..fields.len()).map(|index| field_methods(model, index));
    let observation = model_trait(model, &event);
    let basics = basic_traits(model);
    let serde = options.serde.then(|| serde::traits(model));
    quote! {
        #(#attributes)*
        #visibility struct #name {
            #(#members: #types,)*
            outbox: #home::__private::Outbox<#event, { #queue }>,
        }

        #[allow(dead_code, clippy::float_cmp, clippy::ptr_arg, clippy::too_many_arguments, clippy::use_self)]
        impl #name {
            /// The model with its defaults.
            #visibility fn new() -> Self {
                ::core::default::Default::default()
            }

            #emit
            #(#methods)*
        }

        #observation
        #basics
        #serde
    }
}

/// The descriptor and the getter, and the setters or the formula.
fn field_methods(model: &Model, index: usize) -> TokenStream {
    let Model {
        home,
        visibility,
        fields,
        ..
    } = model;
    let field = &fields[index];
    let Field { docs, name, ty, .. } = field;
    let label = field.label();
    let member = field.member();
    let descriptor = Ident::new(&label.to_uppercase(), name.span());
    let set = format_ident!("set_{}", name);
    let descriptor_doc = format!("Names [`{label}`](Self::{label}()).");
    let (kind, setter, rest) = match &field.origin {
        Origin::Stored { .. } => (quote!(Field), quote!(Self::#set), setters(model, index)),
        Origin::Computed { parameters, body } => {
            let formula = formula_name(field);
            let types = field.inputs.iter().map(|&input| &fields[input].ty);
            (
                quote!(Computed),
                quote!(()),
                quote!(#[inline] fn #formula(#(#parameters: &#types),*) -> #ty { #body }),
            )
        }
    };
    let is_primitive = matches!(ty, Type::Path(ty) if PRIMITIVES.iter().any(|primitive| ty.path.is_ident(primitive)));
    let borrow = (!is_primitive).then(|| quote!(&));
    let stand_in = format!("The current `{label}`.");
    let stand_in_doc = docs.is_empty().then(|| quote!(#[doc = #stand_in]));
    quote! {
        #[doc = #descriptor_doc]
        #visibility const #descriptor: #home::#kind<Self, #ty> =
            #home::#kind::<Self, #ty>::__new(#index, |model| &model.#member, #setter);

        #(#docs)*
        #stand_in_doc
        #[inline]
        #visibility fn #name(&self) -> #borrow #ty {
            #borrow self.#member
        }

        #rest
    }
}

fn setters(model: &Model, index: usize) -> TokenStream {
    let visibility = &model.visibility;
    let field = &model.fields[index];
    let ty = &field.ty;
    let label = field.label();
    let member = field.member();
    let [set, with, edit, spread] =
        ["set", "with", "edit", "__spread"].map(|verb| format_ident!("{verb}_{}", field.name));
    let set_doc = format!(
        "Sets `{label}`, and returns whether that changed it. An equal value reports nothing."
    );
    let with_doc = format!("The model with this `{label}` in place of the default.");
    let edit_doc = format!("Changes `{label}` in place. This always reports a change.");
    let is_same = same(model, field, quote!(self.#member), quote!(value));
    let spreading = spreading(model, index);
    quote! {
        #[doc = #set_doc]
        #[inline]
        #visibility fn #set(&mut self, value: #ty) -> bool {
            if #is_same {
                return false;
            }
            self.#member = value;
            self.#spread();
            true
        }

        #[doc = #with_doc]
        #[must_use]
        #visibility fn #with(mut self, value: #ty) -> Self {
            self.#set(value);
            self
        }

        #[doc = #edit_doc]
        #visibility fn #edit<Outcome>(&mut self, edit: impl ::core::ops::FnOnce(&mut #ty) -> Outcome) -> Outcome {
            let outcome = edit(&mut self.#member);
            self.#spread();
            outcome
        }

        #[inline]
        fn #spread(&mut self) {
            #spreading
        }
    }
}

/// Works out each value that depends on a field, once, and only if one of its inputs has changed.
fn spreading(model: &Model, source: usize) -> TokenStream {
    let flag = |index: usize| format_ident!("changed_{index}");
    let mut reached = vec![source];
    let mut steps = Vec::new();
    for &index in &model.order {
        let field = &model.fields[index];
        // These are the flags of its inputs that the source may have changed.
        let inputs = field.inputs.iter().copied();
        let causes: Vec<_> = inputs
            .filter(|input| reached.contains(input))
            .map(flag)
            .collect();
        if causes.is_empty() {
            continue;
        }
        reached.push(index);
        let changed = flag(index);
        let member = field.member();
        let bit = 1u128 << index;
        let value = compute(model, field, quote!(self.));
        let is_same = same(model, field, quote!(self.#member), quote!(value));
        steps.push(quote! {
            let #changed = (#(#causes)||*) && {
                let value = #value;
                let is_same = #is_same;
                self.#member = value;
                !is_same
            };
            if #changed {
                changes |= #bit;
            }
        });
    }
    let first = flag(source);
    let bit = 1u128 << source;
    quote! {
        #[allow(unused_mut)]
        let mut changes = #bit;
        #[allow(unused_variables)]
        let #first = true;
        #(#steps)*
        self.outbox.mark(changes);
    }
}

fn formula_name(field: &Field) -> Ident {
    format_ident!("__compute_{}", field.name)
}

/// Calls a formula on the members that follow `owner`.
fn compute(model: &Model, field: &Field, owner: TokenStream) -> TokenStream {
    let formula = formula_name(field);
    let inputs = field
        .inputs
        .iter()
        .map(|&input| model.fields[input].member());
    quote!(Self::#formula(#(&#owner #inputs),*))
}

/// Compares two values, so that a type without the traits that a field needs is blamed where it is
/// written.
fn same(
    Model { home, .. }: &Model,
    Field { ty, .. }: &Field,
    one: TokenStream,
    other: TokenStream,
) -> TokenStream {
    quote!(#home::__private::same::<#ty>(&#one, &#other))
}

/// A block that builds the model. `stored` gives each field's value, and formulas give the rest.
pub(crate) fn construct(model: &Model, stored: impl Fn(&Field) -> TokenStream) -> TokenStream {
    let locals = model.order.iter().map(|&index| {
        let field = &model.fields[index];
        let member = field.member();
        let ty = &field.ty;
        let value = if field.is_stored() {
            stored(field)
        } else {
            compute(model, field, quote!())
        };
        quote!(let #member: #ty = #value;)
    });
    let members = model.fields.iter().map(Field::member);
    quote!({ #(#locals)* Self { #(#members,)* outbox: ::core::default::Default::default() } })
}

fn model_trait(model: &Model, event: &TokenStream) -> TokenStream {
    let Model {
        home,
        name,
        fields,
        options,
        ..
    } = model;
    let labels: Vec<_> = fields.iter().map(Field::label).collect();
    let members: Vec<_> = fields.iter().map(Field::member).collect();
    let types = fields.iter().map(|field| &field.ty);
    let bits = (0..fields.len()).map(|index| 1u128 << index);
    let update = options.update.as_ref().map(|update| {
        // The span makes the compiler blame a wrong signature on the user's attribute.
        let typed =
            quote_spanned!(update.span()=> let update: fn(&mut Self, f32) = #update; update);
        quote!(fn update(&mut self, dt: f32) { ({ #typed })(self, dt) })
    });
    quote! {
        #[automatically_derived]
        impl #home::Model for #name {
            type Event = #event;
            const NAMES: &'static [&'static str] = &[#(#labels),*];

            fn by_name(&self, name: &str) -> ::core::option::Option<&dyn #home::Data> {
                match name {
                    #(#labels => ::core::option::Option::Some(&self.#members),)*
                    _ => ::core::option::Option::None,
                }
            }

            #[inline]
            fn take_changes(&mut self) -> #home::Fields<Self> {
                self.outbox.take_changes()
            }

            #[inline]
            fn next_event(&mut self) -> ::core::option::Option<#event> {
                self.outbox.next_event()
            }

            #[inline]
            fn __news(&mut self) -> &mut #home::__private::News {
                &mut self.outbox.news
            }

            #[inline]
            fn __waiting(&self) -> usize {
                self.outbox.waiting()
            }

            fn __catch_up(&self, copy: &mut Self) -> u128 {
                0 #(| #home::__private::catch_up::<#types>(&mut copy.#members, &self.#members, #bits))*
            }

            #update
        }
    }
}

fn basic_traits(model: &Model) -> TokenStream {
    let Model { name, fields, .. } = model;
    let title = name.to_string();
    let labels = fields.iter().map(Field::label);
    let members: Vec<_> = fields.iter().map(Field::member).collect();
    let stored = fields
        .iter()
        .filter(|field| field.is_stored())
        .map(|field| {
            let member = field.member();
            same(model, field, quote!(self.#member), quote!(other.#member))
        });
    let defaults = construct(model, |field| match &field.origin {
        Origin::Stored {
            default: Some(default),
        } => quote!(#default),
        _ => quote_spanned!(field.ty.span()=> ::core::default::Default::default()),
    });
    quote! {
        #[automatically_derived]
        impl ::core::default::Default for #name {
            fn default() -> Self #defaults
        }

        #[automatically_derived]
        impl ::core::clone::Clone for #name {
            fn clone(&self) -> Self {
                Self {
                    #(#members: ::core::clone::Clone::clone(&self.#members),)*
                    outbox: ::core::default::Default::default(),
                }
            }
        }

        #[automatically_derived]
        impl ::core::cmp::PartialEq for #name {
            fn eq(&self, other: &Self) -> bool {
                true #(&& #stored)*
            }
        }

        #[automatically_derived]
        impl ::core::fmt::Debug for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_struct(#title)#(.field(#labels, &self.#members))*.finish()
            }
        }
    }
}
