(function_definition) @function
(class_definition superclasses: (_)? @bases) @type
(lambda) @closure

(class_definition body: (block (expression_statement (assignment left: (identifier)) @field)))

(return_statement (_) @return)
(yield) @yield

(raise_statement . (_)? @exception) @raise
(try_statement
  (except_clause
    value: [(as_pattern . (_) @caught alias: (_) @alias)
            (identifier) @caught (attribute) @caught (tuple) @caught
            (parenthesized_expression) @caught]?) @catch) @try
(with_statement
  (with_clause (with_item value: (call function: (_) @_callee arguments: (_) @caught) @catch))
  body: (_) @guarded
  (#any-of? @_callee "suppress" "contextlib.suppress" "pytest.raises"))
