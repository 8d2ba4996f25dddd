[(method_declaration) (annotation_type_element_declaration)] @method
[(constructor_declaration) (compact_constructor_declaration)] @constructor
(class_declaration (superclass)? @bases (super_interfaces)? @bases) @type
(interface_declaration (extends_interfaces)? @bases) @type
(enum_declaration (super_interfaces)? @bases) @type
(record_declaration (super_interfaces)? @bases) @type
(annotation_type_declaration) @type
(object_creation_expression type: (_) @bases (class_body)) @owner
[(lambda_expression) (static_initializer)] @closure

(field_declaration (modifiers "public")) @field
(enum_constant) @field

(throw_statement (expression) @exception) @raise
(try_statement
  (catch_clause (catch_formal_parameter (catch_type) @caught name: (_) @alias)) @catch) @try
(try_with_resources_statement
  (catch_clause (catch_formal_parameter (catch_type) @caught name: (_) @alias)) @catch) @try
