"""Lists as people type them, read by the rulebook's own words in any order.

A line becomes `tokens`, whose `remarks` are sifted out. The `outline` finds the headings, `clauses`
reads the rest into `stacks`, and `squads` hands those to the draft with their `gear`.
"""
