//! Derives that turn a plain struct or enum into a Myriorama field table.

#![warn(missing_docs)]

mod attributes;

use attributes::{FieldAttributes, doc_of};
use proc_macro::TokenStream;
use proc_macro2::TokenStream as Tokens;
use quote::quote;
use syn::{Data, DeriveInput, Error, Fields, Result, ext::IdentExt, parse_macro_input};

/// Declares the fields of a component or a record. See `myrio_runtime::Fields`.
#[proc_macro_derive(Fields, attributes(field))]
pub fn derive_fields(input: TokenStream) -> TokenStream {
    expand_fields(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

/// Lets an enum be a field. Its variants are bare or have named fields.
#[proc_macro_derive(Choice, attributes(field))]
pub fn derive_choice(input: TokenStream) -> TokenStream {
    expand_choice(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

fn named(fields: &Fields) -> Result<Vec<(&syn::Ident, &syn::Field)>> {
    let unnamed = |field| Error::new_spanned(field, "fields need names");
    fields.iter().map(|field| Ok((field.ident.as_ref().ok_or_else(|| unnamed(field))?, field))).collect()
}

fn expand_fields(input: &DeriveInput) -> Result<Tokens> {
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(&input.ident, "Fields is for structs; derive Choice on an enum"));
    };
    let (type_name, doc) = (&input.ident, doc_of(&input.attrs));
    let fields = named(&data.fields)?;
    let names: Vec<_> = fields.iter().map(|(name, _)| name).collect();
    let labels: Vec<_> = names.iter().map(|name| name.unraw().to_string()).collect();
    let indices: Vec<_> = (0..fields.len()).collect();
    let mut declarations = Vec::new();
    for (name, field) in &fields {
        let attributes = FieldAttributes::of(name, field)?;
        if let Some(default) = &attributes.default {
            return Err(Error::new_spanned(default, "a struct's defaults come from its Default"));
        }
        declarations.push(attributes.declaration);
    }
    Ok(quote! {
        impl ::myrio_runtime::Fields for #type_name {
            #[allow(unused_variables)]
            fn table() -> ::myrio_runtime::Table {
                let defaults = <Self as ::core::default::Default>::default();
                let declared = const { &[#(#declarations),*] };
                ::myrio_runtime::declared::table(stringify!(#type_name), #doc, declared, &[#(&defaults.#names),*])
            }
        }

        impl ::myrio_runtime::FieldType for #type_name {
            fn kind() -> ::myrio_runtime::Kind {
                ::myrio_runtime::Kind::Record(<Self as ::myrio_runtime::Fields>::table())
            }

            fn to_value(&self) -> ::myrio_runtime::Value {
                ::myrio_runtime::Value::Map(::myrio_runtime::declared::named_values(&[#(#labels),*], &[#(&self.#names),*]))
            }

            #[allow(unused_mut, unused_variables)]
            fn from_value(value: ::myrio_runtime::Value) -> Option<Self> {
                let ::myrio_runtime::Value::Map(members) = value else { return None };
                let mut members = members.into_iter();
                Some(Self { #(#names: ::myrio_runtime::declared::next(&mut members)?),* })
            }
        }

        impl ::myrio_runtime::Record for #type_name {
            fn get(&self, field: usize) -> ::myrio_runtime::Value {
                match field {
                    #(#indices => ::myrio_runtime::FieldType::to_value(&self.#names),)*
                    _ => ::myrio_runtime::Value::None,
                }
            }

            #[allow(unused_variables)]
            fn set(&mut self, field: usize, value: ::myrio_runtime::Value) {
                match field {
                    #(#indices => ::myrio_runtime::declared::assign(&mut self.#names, value),)*
                    _ => {}
                }
            }
        }
    })
}

fn expand_choice(input: &DeriveInput) -> Result<Tokens> {
    let Data::Enum(data) = &input.data else {
        return Err(Error::new_spanned(&input.ident, "Choice is for enums"));
    };
    let (mut options, mut writers, mut readers) = (Vec::new(), Vec::new(), Vec::new());
    for variant in &data.variants {
        let option = &variant.ident;
        let label = option.to_string();
        let fields = named(&variant.fields)?;
        let names: Vec<_> = fields.iter().map(|(name, _)| name).collect();
        let (mut declarations, mut defaults) = (Vec::new(), Vec::new());
        for (name, field) in &fields {
            let (attributes, field_type) = (FieldAttributes::of(name, field)?, &field.ty);
            defaults.push(match &attributes.default {
                Some(default) => quote!(::core::convert::identity::<#field_type>(#default)),
                None => quote!(<#field_type as ::core::default::Default>::default()),
            });
            declarations.push(attributes.declaration);
        }
        options.push(quote! {
            ::myrio_runtime::declared::table(#label, "", const { &[#(#declarations),*] }, &[#(&#defaults),*])
        });
        let labels = names.iter().map(|name| name.unraw().to_string());
        writers.push(quote! {
            Self::#option { #(#names),* } => ::myrio_runtime::declared::choice(#label, &[#(#labels),*], &[#(#names),*])
        });
        readers.push(quote! {
            #label => Some(Self::#option { #(#names: ::myrio_runtime::declared::next(&mut members)?),* })
        });
    }
    let type_name = &input.ident;
    Ok(quote! {
        impl ::myrio_runtime::FieldType for #type_name {
            fn kind() -> ::myrio_runtime::Kind {
                ::myrio_runtime::Kind::Choice(vec![#(#options),*])
            }

            fn to_value(&self) -> ::myrio_runtime::Value {
                match self { #(#writers),* }
            }

            #[allow(unused_mut, unused_variables)]
            fn from_value(value: ::myrio_runtime::Value) -> Option<Self> {
                let ::myrio_runtime::Value::Choice(option, members) = value else { return None };
                let mut members = members.into_iter();
                match &*option { #(#readers,)* _ => None }
            }
        }
    })
}
