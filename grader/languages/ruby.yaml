order: 130
name: Ruby
extensions: [.rb]
package: ruby
startup: 100 ms
version: "{prefix}/bin/ruby --version"
# As ruby -c, but silent if all is well.
compile:
  - "{prefix}/bin/ruby"
  - --disable-gems
  - -e
  - |
    begin
      ARGV.each { |name| RubyVM::InstructionSequence.compile_file(name) }
    rescue SyntaxError => error
      abort error.message
    end
  - "{sources}"
run: "{prefix}/bin/ruby {main}"
environment: LC_ALL=C.UTF-8 RUBY_THREAD_VM_STACK_SIZE={stack_kib}000
exception: "^[^[:space:]]+(:[0-9]+:in [^ ]*|.*: failed to allocate memory).* \\([A-Z][A-Za-z:]*\\)"
out_of_memory: [NoMemoryError]
sources: { imports: [require, require_relative, load] }
self_test: puts gets.to_i + 1
diagnosis: diagnosis/ruby.yaml
