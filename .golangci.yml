version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - reassign
    - revive
    - testableexamples
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    gocritic:
      disabled-checks:
        - ifElseChain
        - dupSubExpr # x != x is the test for NaN in generic code
        - dupArg
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: exported
          arguments: [disableStutteringCheck]
        - name: file-length-limit
          arguments: [{ max: 500 }]
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unexported-return
        - name: var-declaration
    staticcheck:
      # S1001 and S1011 ask for copy and append, which lose to a loop on a few axes.
      checks: [all, -ST1000, -ST1003, -QF1001, -QF1008, -QF1010, -S1001, -S1011]
  exclusions:
    generated: strict
    rules:
      # The package's name is the prefix: errs.Shape.
      - path: nd/internal/errs/
        text: error-naming|ST1012
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
