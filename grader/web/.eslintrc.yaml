root: true
extends: eslint:recommended
env: { browser: true, es6: true }
parserOptions: { ecmaVersion: 2019 }
rules:
  eqeqeq: error
  no-eval: error
  no-implied-eval: error
  no-shadow: error
  no-var: error
  prefer-const: error
  max-len: [error, 100]
