//! Reading a declaration, and refusing a mistaken one.

mod order;

use order::dependencies_first;
use proc_macro2::{TokenStream, TokenTree};
use quote::format_ident;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Expr, Ident, Pat, Result, Token, Type, Visibility, ext::IdentExt};

/// One bit of a `u128` stands for each.
const MOST_FIELDS: usize = 128;
/// Methods that every model has.
const RESERVED: [&str; 8] = [
    "by_name",
    "clone",
    "default",
    "emit",
    "new",
    "next_event",
    "take_changes",
    "update",
];

pub(crate) struct Model {
    /// The path of `kelapa-model`.
    pub(crate) home: TokenTree,
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) options: Options,
    pub(crate) visibility: Visibility,
    pub(crate) name: Ident,
    pub(crate) fields: Vec<Field>,
    /// Every field's index, each after those that it depends on.
    pub(crate) order: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Options {
    pub(crate) events: Option<Type>,
    pub(crate) queue: Option<Expr>,
    pub(crate) update: Option<Expr>,
    pub(crate) serde: bool,
}

pub(crate) struct Field {
    pub(crate) docs: Vec<Attribute>,
    /// Its `#[serde(alias = "..")]` attributes.
    pub(crate) aliases: Vec<Attribute>,
    pub(crate) name: Ident,
    pub(crate) ty: Type,
    pub(crate) origin: Origin,
    /// The indexes of the fields that its formula names.
    pub(crate) inputs: Vec<usize>,
}

pub(crate) enum Origin {
    Stored { default: Option<Expr> },
    Computed { parameters: Vec<Pat>, body: Expr },
}

impl Field {
    pub(crate) fn is_stored(&self) -> bool {
        matches!(self.origin, Origin::Stored { .. })
    }

    /// The name as users read it.
    pub(crate) fn label(&self) -> String {
        self.name.unraw().to_string()
    }

    /// The name of the struct's member. It differs from the field's, so that nobody writes past the
    /// setter.
    pub(crate) fn member(&self) -> Ident {
        format_ident!("__{}", self.name)
    }
}

impl Parse for Model {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let home = input.parse()?;
        input.parse::<Token![;]>()?;
        let mut attributes = Vec::new();
        let mut options = Options::default();
        for attribute in input.call(Attribute::parse_outer)? {
            if attribute.path().is_ident("model") {
                options.read(&attribute)?;
            } else if attribute.path().is_ident("derive") {
                attribute.parse_nested_meta(refuse_derive)?;
            } else {
                attributes.push(attribute);
            }
        }
        let visibility = input.parse()?;
        input.parse::<Token![struct]>()?;
        let name = input.parse()?;
        if input.peek(Token![<]) {
            return Err(input.error("a model cannot be generic"));
        }
        let body;
        syn::braced!(body in input);
        let mut fields: Vec<Field> = Punctuated::<Field, Token![,]>::parse_terminated(&body)?
            .into_iter()
            .collect();
        if !input.is_empty() {
            return Err(Error::new_spanned(
                input.parse::<TokenStream>()?,
                "`model!` takes one struct",
            ));
        }
        if let (None, Some(queue)) = (&options.events, &options.queue) {
            return Err(Error::new_spanned(
                queue,
                "a queue needs `events = YourEvent`",
            ));
        }
        check_names(&fields)?;
        for index in 0..fields.len() {
            fields[index].inputs = inputs(&fields[index], &fields)?;
        }
        Ok(Self {
            home,
            attributes,
            options,
            visibility,
            name,
            order: dependencies_first(&fields)?,
            fields,
        })
    }
}

impl Options {
    fn read(&mut self, attribute: &Attribute) -> Result<()> {
        attribute.parse_nested_meta(|option| {
            match option.path.require_ident()?.to_string().as_str() {
                "events" => self.events = Some(option.value()?.parse()?),
                "queue" => self.queue = Some(option.value()?.parse()?),
                "update" => self.update = Some(option.value()?.parse()?),
                "serde" => self.serde = true,
                _ => return Err(option.error("expected `events`, `queue`, `update` or `serde`")),
            }
            Ok(())
        })
    }
}

/// Lets through only the traits that every model has anyway.
fn refuse_derive(derived: syn::meta::ParseNestedMeta<'_>) -> Result<()> {
    let last_segment = derived.path.segments.last();
    let name = last_segment.map(|segment| segment.ident.to_string());
    match name.as_deref() {
        Some("Clone" | "Debug" | "Default" | "PartialEq") => Ok(()),
        Some("Serialize" | "Deserialize") => {
            Err(derived.error("write `#[model(serde)]` instead of deriving this"))
        }
        _ => Err(derived.error(
            "a model cannot derive this; it has `Clone`, `Debug`, `Default` and `PartialEq`",
        )),
    }
}

impl Parse for Field {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (docs, aliases): (Vec<_>, Vec<_>) = input
            .call(Attribute::parse_outer)?
            .into_iter()
            .partition(|attribute| attribute.path().is_ident("doc"));
        for attribute in &aliases {
            let is_alias = attribute.path().is_ident("serde")
                && attribute
                    .parse_args::<syn::MetaNameValue>()
                    .is_ok_and(|pair| pair.path.is_ident("alias"));
            if !is_alias {
                return Err(Error::new_spanned(
                    attribute,
                    "a field takes only docs and `#[serde(alias = \"..\")]`",
                ));
            }
        }
        if input.peek(Token![pub]) {
            return Err(input.error(
                "a field takes no `pub`: its getter and setter are as visible as the model",
            ));
        }
        let name = input.parse()?;
        input.parse::<Token![:]>()?;
        let ty = input.parse()?;
        let has_value = input.parse::<Option<Token![=]>>()?.is_some();
        let value = if has_value {
            Some(input.parse()?)
        } else {
            None
        };
        let origin = match value {
            Some(Expr::Closure(formula)) => Origin::Computed {
                parameters: formula.inputs.into_iter().collect(),
                body: *formula.body,
            },
            default => Origin::Stored { default },
        };
        Ok(Self {
            docs,
            aliases,
            name,
            ty,
            origin,
            inputs: Vec::new(),
        })
    }
}

fn check_names(fields: &[Field]) -> Result<()> {
    for (index, field) in fields.iter().enumerate() {
        let name = field.label();
        let refuse = |message: String| Err(Error::new(field.name.span(), message));
        if index == MOST_FIELDS {
            return refuse(format!(
                "a model has at most {MOST_FIELDS} fields and computed values"
            ));
        } else if RESERVED.contains(&name.as_str()) {
            return refuse(format!(
                "every model has a method `{name}`; choose another name"
            ));
        } else if fields[..index]
            .iter()
            .any(|earlier| earlier.label() == name)
        {
            return refuse(format!("`{name}` is declared twice"));
        }
    }
    Ok(())
}

fn inputs(field: &Field, fields: &[Field]) -> Result<Vec<usize>> {
    let Origin::Computed { parameters, .. } = &field.origin else {
        return Ok(Vec::new());
    };
    parameters
        .iter()
        .map(|parameter| index_of(parameter, fields))
        .collect()
}

/// The field that a formula's parameter names.
fn index_of(parameter: &Pat, fields: &[Field]) -> Result<usize> {
    let bare = match parameter {
        Pat::Reference(reference) => &reference.pat,
        _ => parameter,
    };
    let Pat::Ident(syn::PatIdent { ident, .. }) = bare else {
        let message = "expected the name of a field, as `hp` or `&hp`";
        return Err(Error::new_spanned(parameter, message));
    };
    if let Some(index) = fields.iter().position(|field| field.name == *ident) {
        return Ok(index);
    }
    let labels: Vec<_> = fields.iter().map(Field::label).collect();
    let known = labels.join("`, `");
    let message = format!("there is no field `{ident}`; the fields are `{known}`");
    Err(Error::new(ident.span(), message))
}

#[cfg(test)]
mod tests {
    use super::Model;

    #[test]
    fn a_mistake_is_named_at_its_place() {
        let many: String = (0..129).map(|index| format!("f{index}: u8, ")).collect();
        for (declaration, place, message) in [
            (
                "struct A { hp: u8, b: u8 = |hq| 1 }",
                "hq",
                "there is no field `hq`; the fields are `hp`, `b`",
            ),
            (
                "struct A { z: u8 = |b| 1, b: u8 = |c| 1, c: u8 = |b| 1 }",
                "b: u8",
                "`b` depends on itself: b -> c -> b",
            ),
            (
                "struct A { a: u8, a: i8 }",
                "a: i8",
                "`a` is declared twice",
            ),
            (
                "struct A { emit: u8 }",
                "emit",
                "every model has a method `emit`",
            ),
            ("struct A { pub a: u8 }", "pub", "a field takes no `pub`"),
            (
                "struct A { a: u8, b: u8 = |(x, y)| 1 }",
                "(x, y)",
                "expected the name of a field",
            ),
            (
                "struct A { #[serde(skip)] a: u8 }",
                "#",
                "a field takes only docs",
            ),
            ("struct A<T> { a: T }", "<T>", "a model cannot be generic"),
            (
                "#[model(event = E)] struct A {}",
                "event",
                "expected `events`, `queue`",
            ),
            (
                "#[model(queue = 4)] struct A {}",
                "4",
                "a queue needs `events",
            ),
            (
                "#[derive(Clone, Serialize)] struct A {}",
                "Serialize",
                "write `#[model(serde)]`",
            ),
            (
                "struct A {} struct B {}",
                "struct B",
                "`model!` takes one struct",
            ),
            (
                &format!("struct A {{ {many} }}"),
                "f128",
                "a model has at most 128",
            ),
        ] {
            let text = format!("home; {declaration}");
            let error = syn::parse_str::<Model>(&text).err().expect(declaration);
            assert!(
                error.to_string().starts_with(message),
                "{declaration}: {error}"
            );
            assert_eq!(
                Some(error.span().start().column),
                text.find(place),
                "{declaration}"
            );
        }
    }
}
