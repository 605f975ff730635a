# Prompts for its input, and the prompt lands in the output.
for _ in range(int(input("Number of cases: "))):
    n = int(input())
    print(n - 1 if n in (2, 3) else n)
