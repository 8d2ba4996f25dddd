[(method) (singleton_method)] @function
(assignment left: [(identifier) (constant)] @name right: (lambda) @value) @function
(class superclass: (_)? @bases) @type
(module) @type
(singleton_class) @owner
(lambda) @closure
(call
  !receiver method: (identifier) @_callee block: (_)
  (#any-of? @_callee "lambda" "proc" "define_method")) @closure

(class
  body: (body_statement
    (call method: (identifier) @_callee arguments: (argument_list (simple_symbol) @field)))
  (#any-of? @_callee "attr_reader" "attr_writer" "attr_accessor"))

(return (argument_list) @return)
(yield) @yield
(call
  !receiver method: (identifier) @_callee arguments: (argument_list . (_) @exception)
  (#any-of? @_callee "raise" "fail")) @raise
(then (identifier) @raise (#eq? @raise "raise"))
(if_modifier body: (identifier) @raise (#eq? @raise "raise"))
(unless_modifier body: (identifier) @raise (#eq? @raise "raise"))
(body_statement
  (rescue exceptions: (_)? @caught variable: (exception_variable (_) @alias)?) @catch) @try
(begin (rescue exceptions: (_)? @caught variable: (exception_variable (_) @alias)?) @catch) @try
(rescue_modifier handler: (_) @catch) @try
