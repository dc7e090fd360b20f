- id: shuddho
  name: Shuddho
  description: Check spelling in Bangla, English and Persian.
  language: python
  entry: shuddho check --project-files-only
  types: [text]
  # One process checks on all cores, and loads each language once.
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]

- id: shuddho-fix
  name: Shuddho (fix)
  description: Apply the sure spelling fixes.
  language: python
  entry: shuddho fix --project-files-only
  types: [text]
  require_serial: true
  stages: [pre-commit, manual]

- id: shuddho-commit-message
  name: Shuddho (commit message)
  description: Check the spelling of the commit message.
  language: python
  entry: shuddho check --kind git-commit
  stages: [commit-msg]
