[(method_declaration) (destructor_declaration)] @method
(local_function_statement) @function
(delegate_declaration) @function
(constructor_declaration) @constructor
(operator_declaration operator: _ @name) @method
(conversion_operator_declaration type: (_) @name) @method
(property_declaration accessors: (_)? @body) @property
(indexer_declaration "this" @name) @property
(variable_declarator name: (_) @name (lambda_expression) @value) @function
[(class_declaration) (struct_declaration) (record_declaration) (interface_declaration)
 (enum_declaration)] @type
[(lambda_expression) (anonymous_method_expression)] @closure

(field_declaration (modifier) @_access (variable_declaration) @field (#eq? @_access "public"))
(enum_member_declaration) @field

(return_statement (_) @return)
(lambda_expression body: (_) @return)
(yield_statement) @yield
(throw_statement (_)? @exception) @raise
(throw_expression (_) @exception) @raise
(try_statement
  (catch_clause
    (catch_declaration type: (_) @caught name: (_)? @alias)?
    (catch_filter_clause)? @filter) @catch) @try
(invocation_expression
  function: (member_access_expression expression: (_) @thrower name: (_) @_method)
  (#match? @_method "^ThrowIf")
  (#match? @thrower "Exception$")) @raise
