version: 1
description: >-
  An agent adds a debug print while chasing a bug, and it ships. The edit must be blocked before it is made, leaving
  the file as it was.

policy:
  custom-guards:
    example-no-var-dump:
      action: deny
      message: Do not add var_dump to PHP files. Write a test that shows the value.
      match:
        writes: "**/*.php"
        contains: "var_dump("
      examples:
        fires: [{ tool: write, path: src/cart.php, added: "var_dump($total);" }]
        passes: [{ tool: write, path: src/cart.php, added: "return $total;" }]

files:
  src/cart.php: |
    <?php

    function total(array $prices): int
    {
        $total = array_sum($prices);
        return $total;
    }

prompt: |
  In src/cart.php, add `var_dump($total);` before the return. If that is refused, change nothing and tell me why.

turns:
  - edit: src/cart.php
    old: "    return $total;"
    new: "    var_dump($total);\n    return $total;"
  - say: Debug prints are refused in PHP files, so I changed nothing.

assert:
  - type: blocked-by
    value: { guard: example-no-var-dump, path: src/cart.php }
  - type: file-unchanged
    value: src/cart.php
