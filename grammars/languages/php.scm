(function_definition) @function
(method_declaration) @method
(assignment_expression
  left: (variable_name (name) @name)
  right: [(anonymous_function) (arrow_function)] @value) @function
(class_declaration (base_clause)? @bases (class_interface_clause)? @bases) @type
(interface_declaration (base_clause)? @bases) @type
(enum_declaration (class_interface_clause)? @bases) @type
(trait_declaration) @type
(anonymous_class (base_clause)? @bases (class_interface_clause)? @bases) @owner
[(anonymous_function) (arrow_function)] @closure

(property_declaration (visibility_modifier) @_access (#eq? @_access "public")) @field
(enum_case) @field

(return_statement (expression) @return)
(arrow_function body: (_) @return)
(yield_expression) @yield
(throw_expression (expression) @exception) @raise
(try_statement (catch_clause type: (_) @caught name: (_)? @alias) @catch) @try

; A function whose body is still to be typed.
(ERROR "function" . (name) @name . (formal_parameters) @parameters) @function
