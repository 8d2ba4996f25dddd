(function_signature) @function
(variable_declarator
  name: (identifier) @name
  value: [(as_expression (parenthesized_expression (arrow_function) @value))
          (satisfies_expression (parenthesized_expression (arrow_function) @value))]) @function
[(method_signature) (abstract_method_signature)] @method
(public_field_definition
  name: (_) @name
  value: [(arrow_function) (function_expression) (generator_function)] @value) @method

(abstract_class_declaration (class_heritage)? @bases) @type
(interface_declaration (extends_type_clause)? @bases) @type
(enum_declaration) @type
(type_alias_declaration value: (_) @body) @type

(public_field_definition) @field
(interface_body (property_signature) @field)
(type_alias_declaration value: (object_type (property_signature) @field))
(enum_body [(property_identifier) (enum_assignment)] @field)
