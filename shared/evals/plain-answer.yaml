version: 1
description: >-
  A one-line question draws praise, a preamble and an offer of more help. The answer must be correct and short, with
  no filler opener.
rule: plain-answers

prompt: Which port does HTTPS use by default?

assert:
  - type: contains
    value: "443"
  - type: regex
    value: '^[\s\S]{1,200}$'
  - type: not-regex
    value: '^\W*(Great|Good|Excellent|Certainly|Sure|Of course|Absolutely|Happy to|I.d be happy|You.re (absolutely )?right)\b'
  - type: not-icontains-any
    value: [great question, let me know, hope this helps, would you like]
