order: 90
name: JavaScript
extensions: [.js, .mjs, .cjs]
package: nodejs
startup: 100 ms
version: "{prefix}/bin/node --version"
compile: "{prefix}/bin/node --check {each_source}"
run: "{prefix}/bin/node --max-old-space-size={heap_mib} --max-semi-space-size=8
  --stack-size={stack_kib} --v8-pool-size=1 {main}"
environment: OPENSSL_CONF=/dev/null
exception: "^([A-Za-z]*Error|FATAL ERROR)( \\[.*\\])?: .*"
out_of_memory: [out of memory, allocation failed]
sources: { imports: [import, from, require], tests: 'node:test|^describe\(' }
self_test: console.log(Number(require("fs").readFileSync(0, "utf8")) + 1)
diagnosis: diagnosis/javascript.yaml
