"""Lists as people type them, read by the rulebook's own words in any order.

A line loses its `markup` and becomes `tokens`, whose `remarks` are sifted out. The `outline` finds
its `headings`. The rest is read by `clauses` into `stacks`, which `squads` hands to the draft with
their `gear`.
"""
