[(function_item) (function_signature_item)] @function
(let_declaration pattern: (identifier) @name value: (closure_expression) @value) @function
[(struct_item) (enum_item) (union_item) (type_item)] @type
(trait_item bounds: (_)? @bases) @type
(impl_item trait: (_)? @bases type: (_) @name) @owner
(closure_expression) @closure

(struct_item body: (field_declaration_list (field_declaration (visibility_modifier)) @field))
(union_item body: (field_declaration_list (field_declaration (visibility_modifier)) @field))
(enum_variant) @field

(closure_expression body: (_) @return)
(macro_invocation
  macro: [(identifier) @_macro (scoped_identifier name: (_) @_macro)]
  (#any-of? @_macro "panic" "assert" "assert_eq" "assert_ne")) @raise
(call_expression
  function: (field_expression field: (_) @_method)
  (#any-of? @_method "unwrap" "expect" "unwrap_err" "expect_err")) @raise

; A function whose body is still to be closed.
(ERROR "fn" . (identifier) @name . (type_parameters)? . (parameters) @parameters) @function
