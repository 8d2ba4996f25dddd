- id: typegloss-check
  name: typegloss check
  description: List doc comments that are missing or no longer match their declaration.
  entry: typegloss check --force-exclude
  language: python
  types: [text]
  require_serial: true
- id: typegloss-write
  name: typegloss write
  description: Add missing doc comments and mend stale ones.
  entry: typegloss write --update --force-exclude
  language: python
  types: [text]
  require_serial: true
