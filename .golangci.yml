version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, revive, unconvert, unparam, wastedassign]
  settings:
    misspell:
      ignore-rules: [cancelled, cancelling]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
