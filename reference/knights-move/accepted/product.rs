// Two squares are a knight's move apart when their row and column distances multiply to 2.
use std::io::Read;

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let squares: Vec<char> = input.chars().filter(|c| !c.is_whitespace()).collect();
    let apart = |a: usize, b: usize| (a / 8).abs_diff(b / 8) * (a % 8).abs_diff(b % 8) == 2;
    let marked: Vec<char> = (0..64)
        .map(|at| {
            let attacked = (0..64).any(|from| squares[from] == 'K' && apart(at, from));
            if squares[at] == '.' && attacked { '*' } else { squares[at] }
        })
        .collect();
    for row in marked.chunks(8) {
        println!("{}", row.iter().collect::<String>());
    }
}
