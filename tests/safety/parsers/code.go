// Print each file's code without its comments, as Go's own parser reads it.
package main

import (
	"encoding/json"
	"go/parser"
	"go/printer"
	"go/token"
	"os"
	"strings"
)

func main() {
	for _, path := range os.Args[2:] {
		var code strings.Builder
		files := token.NewFileSet()
		if file, err := parser.ParseFile(files, path, nil, 0); err == nil {
			printer.Fprint(&code, files, file)
		}
		json.NewEncoder(os.Stdout).Encode(strings.Fields(code.String()))
	}
}
