- id: igendsl-check
  name: igendsl check
  description: Report errors and warnings in the domains whose rule files changed.
  entry: igendsl check
  language: python
  files: (^|/)(rules|schemas|grammars|shared|packs)/.*\.igen$
  require_serial: true
- id: igendsl-fmt
  name: igendsl fmt
  description: Lay rule files out in the standard way.
  entry: igendsl fmt
  language: python
  files: \.igen$
