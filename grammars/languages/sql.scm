(statement (create_function (function_body)? @body) @value) @function
(statement (create_procedure (procedure_body)? @body) @value) @function
(statement (create_trigger) @value) @function
(statement [(create_view) (create_materialized_view)] @value) @query
(statement (create_table) @value) @type
(statement [(select) (set_operation) (insert) (update) (delete)]) @query

(create_table (column_definitions (column_definition) @field))
