# What `grader similar` knows of a family of languages. A language gets the file in this folder that
# lists its first extension. The keys are:
#
#   extensions      of the family's languages
#   layout          what ends a statement: semicolons (the default), lines, or indentation
#   ignores_case    true if a word is the same in any case
#   line_comments   their openings
#   block_comments  each opening, followed by its closing
#   long_strings    likewise
#   quotes          characters that open a string on one line
#   directive       starts a statement that ends with its line, as # does in C
#   entry           the function that is called first; in a source without it, no function is dead
#   imports         words that start a statement to drop
#   ignored         words to drop
#   control         keywords that start a statement
#   types           the basic types, which count as one word
#   words           other names that an author cannot change
#
# This file is for a language that no other claims. Its comments count as code.
layout: lines
quotes: '"'
control: if else for while do case return
