//! Reads doc comments and `#[field(..)]`.

use proc_macro2::TokenStream as Tokens;
use quote::quote;
use syn::{Attribute, Expr, ExprLit, Lit, LitInt, LitStr, Meta, Result, ext::IdentExt};

/// An expression for its text. Nothing in a page shows it, so web players leave it out.
pub fn doc_of(attributes: &[Attribute]) -> Tokens {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    let doc = lines.collect::<Vec<_>>().join(" ");
    quote!((if cfg!(target_arch = "wasm32") { "" } else { #doc }))
}

pub struct FieldAttributes {
    pub default: Option<Expr>,
    /// A constant expression that makes the `Declared`.
    pub declaration: Tokens,
}

impl FieldAttributes {
    pub fn of(name: &syn::Ident, field: &syn::Field) -> Result<Self> {
        let (mut default, mut settings, mut former_names) = (None, Vec::new(), Vec::<LitStr>::new());
        for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("field")) {
            attribute.parse_nested_meta(|meta| {
                let key = meta.path.require_ident()?;
                match key.to_string().as_str() {
                    "min" | "max" => {
                        let bound: Expr = meta.value()?.parse()?;
                        settings.push(quote!(#key: Some((#bound) as f64)));
                    }
                    "precision" => {
                        let digits: LitInt = meta.value()?.parse()?;
                        settings.push(quote!(#key: Some(#digits)));
                    }
                    "unit" | "group" => {
                        let text: LitStr = meta.value()?.parse()?;
                        settings.push(quote!(#key: #text));
                    }
                    "hidden" | "multiline" => settings.push(quote!(#key: true)),
                    "was" => former_names.push(meta.value()?.parse()?),
                    "default" => default = Some(meta.value()?.parse()?),
                    _ => {
                        return Err(
                            meta.error("expected min, max, precision, unit, group, was, hidden, multiline or default")
                        );
                    }
                }
                Ok(())
            })?;
        }
        let (name, doc) = (name.unraw().to_string(), doc_of(&field.attrs));
        let declaration = quote! {
            ::myrio_runtime::declared::Declared {
                name: #name,
                doc: #doc,
                former_names: &[#(#former_names),*],
                #(#settings,)*
                ..::myrio_runtime::declared::Declared::PLAIN
            }
        };
        Ok(Self { default, declaration })
    }
}
