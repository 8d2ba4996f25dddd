; With c.scm.

(declaration declarator: [(reference_declarator) (operator_cast)]) @function
(field_declaration
  declarator: [(function_declarator) (reference_declarator) (pointer_declarator)]) @function
(declaration
  declarator: (init_declarator declarator: (identifier) @name value: (lambda_expression) @value))
  @function
(class_specifier body: (_)) @type
(alias_declaration) @type
(lambda_expression) @closure

(return_statement (_) @return)
(co_return_statement (_) @return)
(co_yield_statement) @yield
(throw_statement (expression)? @exception) @raise
(try_statement
  (catch_clause
    parameters: (parameter_list
      (parameter_declaration type: (_) @caught declarator: (_)? @alias)?)) @catch) @try
