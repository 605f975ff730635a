// Follows the eight jumps of each knight.
package main

import "fmt"

func main() {
	var board [8][]byte
	for row := range board {
		fmt.Scan(&board[row])
	}
	jumps := [8][2]int{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
	for row := range board {
		for column, square := range board[row] {
			for _, jump := range jumps {
				r, c := row+jump[0], column+jump[1]
				if square == 'K' && r >= 0 && r < 8 && c >= 0 && c < 8 && board[r][c] == '.' {
					board[r][c] = '*'
				}
			}
		}
	}
	for _, row := range board {
		fmt.Println(string(row))
	}
}
