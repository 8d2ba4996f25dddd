(function_definition) @function
(declaration declarator: [(function_declarator) (pointer_declarator)]) @function

(type_definition
  type: [(struct_specifier body: (_)) (union_specifier body: (_)) (enum_specifier body: (_))]
    @value) @type
(type_definition) @type
(union_specifier body: (_)) @type
(enum_specifier body: (_)) @type
(struct_specifier body: (_)) @type

[(field_declaration) (enumerator)] @field
