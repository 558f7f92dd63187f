//! The syntax that the expander itself knows. All other syntax is macros in the standard library.

macro_rules! core_syntax {
    ($($(#[$doc:meta])* $variant:ident $name:literal $usage:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Core {
            $($(#[$doc])* $variant,)*
        }

        impl Core {
            pub const ALL: &[Core] = &[$(Core::$variant,)*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// How it is written, for messages.
            pub fn usage(self) -> &'static str {
                [$($usage),*][self as usize]
            }
        }
    };
}

core_syntax! {
    Quote "quote" "(quote datum)",
    Lambda "lambda" "(lambda formals body ...)",
    CaseLambda "case-lambda" "(case-lambda (formals body ...) ...)",
    If "if" "(if test consequent) or (if test consequent alternative)",
    Set "set!" "(set! variable expression)",
    Begin "begin" "(begin form ...)",
    Letrec "letrec" "(letrec ((variable init) ...) body ...)",
    LetrecStar "letrec*" "(letrec* ((variable init) ...) body ...)",
    Define "define" "(define variable expression) or (define (variable formal ...) body ...)",
    DefineRecordType "define-record-type"
        "(define-record-type name (constructor field ...) predicate (field accessor modifier) ...)",
    DefineSyntax "define-syntax" "(define-syntax keyword (syntax-rules ...))",
    LetSyntax "let-syntax" "(let-syntax ((keyword (syntax-rules ...)) ...) body ...)",
    LetrecSyntax "letrec-syntax" "(letrec-syntax ((keyword (syntax-rules ...)) ...) body ...)",
    SyntaxRules "syntax-rules" "(define-syntax keyword (syntax-rules (literal ...) rule ...))",
    SyntaxError "syntax-error" "(syntax-error \"message\" form ...)",
    Include "include" "(include \"file\" ...)",
    IncludeCi "include-ci" "(include-ci \"file\" ...)",
    CondExpand "cond-expand" "(cond-expand (requirement form ...) ...)",

    Declare "declare" "(declare declaration ...)",
    Declaim "declaim" "(declaim declaration ...)",
    The "the" "(the type expression)",
    DefineGeneric "define-generic" "(define-generic (name parameter ...))",
    DefineMethod "define-method" "(define-method (name (parameter class) ...) body ...)",
    NextMethod "next-method" "(next-method)",

    Else "else" "(else expression ...), as the last clause of `cond`, `case` or `guard`",
    Arrow "=>" "(test => receiver), as a clause of `cond`, `case` or `guard`",
    Ellipsis "..." "form ..., in a rule of `syntax-rules`",
    Underscore "_" "_, in a pattern of `syntax-rules`",
    Unquote "unquote" ",expression inside a quasiquotation",
    UnquoteSplicing "unquote-splicing" ",@expression inside a quasiquoted list or vector",

    /// Attaches rules to a variable; a call that matches one is expanded in place.
    DefineOpenCoded "define-open-coded" "(define-open-coded variable (syntax-rules ...))",
    CCall "%c-call" "(%c-call \"name\" (parameter-type ...) result-type operand ...)",
    Foreign "%foreign" "(%foreign action (parameter-type ...) result-type operand ...)",
    DescribeCTypes "%describe-c-types"
        "(%describe-c-types (macro form ...) (parameter-type ...) result-type)",
    Features "%features" "(%features)",
    /// Describes libraries at run time, for `eval`.
    Libraries "%libraries" "(%libraries)",
    /// Like `cons`, but a literal if both operands are.
    LiteralCons "%literal-cons" "(%literal-cons car cdr)",
    /// Calls the converter on the list, but is a literal vector if the list is a literal.
    LiteralVector "%literal-vector" "(%literal-vector converter list)",
    /// Stands for the identifier that its parts spell together, as if the user had written it.
    JoinedName "%name" "(%name name-or-string ...), in a template of `syntax-rules`",
    Structure "%structure" "(%structure constructor name size), or predicate, accessor or modifier",
}
