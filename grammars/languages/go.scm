(function_declaration) @function
[(method_declaration) (method_elem)] @method
(var_spec . name: (_) @name value: (expression_list . (func_literal) @value .)) @function
(short_var_declaration
  left: (expression_list . (identifier) @name .)
  right: (expression_list . (func_literal) @value .)) @function
(type_spec type: (_) @body) @type
(type_alias) @type
(func_literal) @closure

(type_spec type: (struct_type (field_declaration_list (field_declaration) @field)))
