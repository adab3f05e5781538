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
    doc: Tokens,
    settings: Vec<Tokens>,
}

impl FieldAttributes {
    pub fn of(field: &syn::Field) -> Result<Self> {
        let mut found = Self { default: None, doc: doc_of(&field.attrs), settings: Vec::new() };
        for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("field")) {
            attribute.parse_nested_meta(|meta| {
                let key = meta.path.require_ident()?;
                let setting = match key.to_string().as_str() {
                    "min" | "max" => {
                        let bound: Expr = meta.value()?.parse()?;
                        quote!(field.#key = Some(f64::from(#bound)))
                    }
                    "precision" => {
                        let digits: LitInt = meta.value()?.parse()?;
                        quote!(field.precision = Some(#digits))
                    }
                    "unit" | "group" => {
                        let text: LitStr = meta.value()?.parse()?;
                        quote!(field.#key = #text.into())
                    }
                    "was" => {
                        let former: LitStr = meta.value()?.parse()?;
                        quote!(field.former_names.push(#former.into()))
                    }
                    "hidden" | "multiline" => quote!(field.#key = true),
                    "default" => {
                        found.default = Some(meta.value()?.parse()?);
                        return Ok(());
                    }
                    _ => {
                        return Err(
                            meta.error("expected min, max, precision, unit, group, was, hidden, multiline or default")
                        );
                    }
                };
                found.settings.push(setting);
                Ok(())
            })?;
        }
        Ok(found)
    }

    /// An expression that makes the `Field`.
    pub fn declare(&self, name: &syn::Ident, default: &Tokens) -> Tokens {
        let (name, doc, settings) = (name.unraw().to_string(), &self.doc, &self.settings);
        quote! {{
            let mut field = ::myrio_runtime::Field::of(#name, &#default);
            field.doc = #doc.into();
            #(#settings;)*
            field
        }}
    }
}
