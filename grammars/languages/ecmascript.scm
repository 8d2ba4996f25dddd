; What JavaScript and TypeScript share.

[(function_declaration) (generator_function_declaration)] @function
(method_definition) @method
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)] @value) @function
(variable_declarator
  name: (identifier) @name
  value: (parenthesized_expression [(arrow_function) (function_expression)] @value)) @function
(variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: (_) @_callee
    arguments: (arguments . [(arrow_function) (function_expression)] @value))
  (#match? @_callee "^(React[.])?(memo|forwardRef|useCallback)$")) @function
(assignment_expression
  left: [(identifier) @name (member_expression property: (_) @name)]
  right: [(arrow_function) (function_expression) (generator_function)] @value) @function
(pair
  key: [(property_identifier) (string)] @name
  value: [(arrow_function) (function_expression) (generator_function)] @value) @method
(export_statement
  "default" @name
  value: [(arrow_function) (function_expression) (generator_function)] @value) @function

(class_declaration (class_heritage)? @bases) @type
(variable_declarator name: (identifier) @name value: (class (class_heritage)? @bases) @value) @type
(export_statement "default" @name value: (class (class_heritage)? @bases) @value) @type
(class (class_heritage)? @bases) @owner
[(arrow_function) (function_expression) (generator_function)] @closure

(return_statement (_) @return)
(arrow_function body: (expression) @return)
(yield_expression) @yield
(throw_statement (expression) @exception) @raise
(try_statement (catch_clause parameter: (_)? @alias) @catch) @try

; A function whose body is still to be typed, or closed.
(expression_statement (function_expression name: (_) @name) @value) @function
(ERROR "function" . (identifier) @name . (formal_parameters) @parameters) @function
