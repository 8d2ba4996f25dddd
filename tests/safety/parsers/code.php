<?php
// Print each file's tokens without its comments, as PHP parses them.
foreach (array_slice($argv, 1) as $path) {
    $code = [];
    try {
        foreach (PhpToken::tokenize(file_get_contents($path), TOKEN_PARSE) as $token) {
            if (!$token->is([T_WHITESPACE, T_COMMENT, T_DOC_COMMENT])) {
                $code[] = bin2hex($token->text);
            }
        }
    } catch (ParseError) {
    }
    echo json_encode($code), "\n";
}
