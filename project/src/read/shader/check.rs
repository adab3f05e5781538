//! Compiles custom code inside the renderer's own program, and traces each error back to the author's line.

use super::{Mistake, line_of, words};
use myrio_runtime::Field;
use myrio_runtime::asset::ShaderCode;
use myrio_runtime::draw::wgsl::{self, Features};
use naga::valid::{Capabilities, ValidationError, ValidationFlags, Validator};
use naga::{AddressSpace, Span, TypeInner, WithSpan};
use std::error::Error;

struct Program<'a> {
    text: String,
    parameters: &'a [(usize, Field)],
    code: &'a str,
}

pub(super) fn first_mistake(parameters: &[(usize, Field)], code: &ShaderCode) -> Option<Mistake> {
    let fields: Vec<_> = parameters.iter().map(|(_, field)| field.clone()).collect();
    let program = Program { text: wgsl::program(Features::default(), &fields, code), parameters, code: &code.wgsl };
    let does_nothing = || {
        let message =
            "a shader needs `fn vertex(in: Vertex) -> Vertex`, `fn fragment(in: Surface) -> Surface`, or both";
        (!code.has_vertex && !code.has_fragment).then(|| (1, message.to_owned()))
    };
    too_deep(&code.wgsl).or_else(|| program.compile().err()).or_else(does_nothing)
}

/// Compilers recurse once for each operator of an expression, each `else`, and each declaration that another
/// uses, so a long enough run of them overflows a stack.
fn too_deep(code: &str) -> Option<Mistake> {
    const MOST: usize = 256;
    let (mut operators, mut parts, mut previous) = (0, 0, ' ');
    code.split('\n').zip(1..).find_map(|(line, number)| {
        parts += words(line)
            .filter(|word| ["else", "fn", "const", "struct", "alias", "var", "override"].contains(word))
            .count();
        let is_too_long = line.chars().filter(|character| !character.is_whitespace()).any(|character| {
            let is_member = std::mem::replace(&mut previous, character) == '.' && character.is_alphabetic();
            operators += usize::from(is_member || "+-*/%&|^<>![".contains(character));
            operators *= usize::from(character != ';');
            operators > MOST
        });
        let message =
            || format!("a statement has at most {MOST} operators, and a shader {MOST} declarations and `else`s");
        (is_too_long || parts > MOST).then(|| (number, message()))
    })
}

impl Program<'_> {
    fn compile(&self) -> Result<(), Mistake> {
        let module = naga::front::wgsl::parse_str(&self.text).map_err(|error| {
            let message = [error.message()].into_iter().chain(error.notes()).collect::<Vec<_>>().join("; ");
            self.trace(error.labels().map(|(span, _)| span).collect(), message)
        })?;
        self.refuse_bindings(&module)?;
        self.refuse_large_arrays(&module)?;
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map(drop).map_err(|error| {
            let mut innermost_first: Vec<_> = error.spans().map(|(span, _)| *span).collect();
            innermost_first.reverse();
            self.trace(innermost_first, self.describe(&error))
        })
    }

    /// The validator names expressions by number, as `[5]`. This quotes them instead.
    fn describe(&self, error: &WithSpan<ValidationError>) -> String {
        let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |cause| (*cause).source());
        let causes: Vec<_> =
            causes.map(ToString::to_string).skip_while(|cause| cause.ends_with("is invalid")).collect();
        let mut message = if causes.is_empty() { error.to_string() } else { causes.join(": ") };
        for (span, label) in error.spans().filter(|(_, label)| label.contains("Expression")) {
            let code = span.to_range().and_then(|range| self.text.get(range)).filter(|code| !code.contains('\n'));
            if let Some((code, start)) = code.zip(label.rfind('[')) {
                message = message.replace(&label[start..], &format!("`{code}`"));
            }
        }
        message
    }

    /// The renderer has nothing to fill them with.
    fn refuse_bindings(&self, module: &naga::Module) -> Result<(), Mistake> {
        let bound = module.global_variables.iter().filter(|(_, variable)| variable.space != AddressSpace::Private);
        let overrides = module.overrides.iter().map(|(handle, _)| module.overrides.get_span(handle));
        let mut spans = bound.map(|(handle, _)| module.global_variables.get_span(handle)).chain(overrides);
        let message = "a shader gets values and images through `param` lines, not bindings or overrides";
        spans.find_map(|span| self.own_line(span)).map_or(Ok(()), |line| Err((line, message.into())))
    }

    /// They are valid WGSL, but a driver may run out of memory.
    fn refuse_large_arrays(&self, module: &naga::Module) -> Result<(), Mistake> {
        const LARGEST: u32 = 64 << 10;
        let is_large = |inner: &TypeInner| inner.try_size(module.to_ctx()).is_none_or(|size| size > LARGEST);
        match module.types.iter().any(|(_, found)| is_large(&found.inner)) {
            true => {
                Err((line_of(self.code, &["array"]).unwrap_or(1), format!("an array is at most {} KiB", LARGEST >> 10)))
            }
            false => Ok(()),
        }
    }

    fn own_line(&self, span: Span) -> Option<usize> {
        let offset = span.to_range()?.start.checked_sub(self.text.len() - self.code.len())?;
        Some(1 + self.code.trim_end().bytes().take(offset).filter(|byte| *byte == b'\n').count())
    }

    /// `spans` are the likeliest first.
    fn trace(&self, spans: Vec<Span>, message: String) -> Mistake {
        if let Some(line) = spans.iter().find_map(|span| self.own_line(*span)) {
            let is_taken =
                message.starts_with("redefinition") && spans.iter().any(|span| self.own_line(*span).is_none());
            return (line, if is_taken { message + "; Myriorama uses that name, so choose another" } else { message });
        }
        if message.contains("forbidden at this stage") {
            let message = "`vertex` uses what only `fragment` may: `discard`, `dpdx`, `color_map_at` or `textureSample` \
                (use `textureSampleLevel`)";
            return (line_of(self.code, &["fn", "vertex"]).unwrap_or(1), message.into());
        }
        // It shows in the program around the code, so the cause is a name that both use.
        let around = |span: &Span| {
            let start = self.text[..span.to_range()?.start].rfind('\n').map_or(0, |end| end + 1);
            self.text[start..].lines().next()
        };
        let blamed = spans.iter().filter_map(around).flat_map(words).find_map(|word| self.blame(word, &message));
        blamed.unwrap_or((1, message))
    }

    fn blame(&self, word: &str, message: &str) -> Option<Mistake> {
        if let Some((line, _)) = self.parameters.iter().find(|(_, field)| *field.name == *word) {
            return Some((*line, format!("\"{word}\" cannot name a parameter: {message}")));
        }
        let line =
            ["fn", "const", "struct", "alias"].into_iter().find_map(|keyword| line_of(self.code, &[keyword, word]))?;
        Some(match word {
            "vertex" => (line, "it must be declared as `fn vertex(in: Vertex) -> Vertex`".into()),
            "fragment" => (line, "it must be declared as `fn fragment(in: Surface) -> Surface`".into()),
            _ => (line, format!("Myriorama uses the name \"{word}\", so choose another ({message})")),
        })
    }
}
