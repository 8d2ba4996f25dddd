# Print each file's syntax tree, without positions, as Ruby parses it.
require "json"
require "ripper"

ARGV.each do |path|
  tree = Ripper.sexp(File.read(path, encoding: "utf-8"))
  puts JSON.generate(tree ? tree.inspect.gsub(/\[\d+, \d+\]/, "") : "")
end
