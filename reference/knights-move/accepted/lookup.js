// Looks from each empty square for a knight one move away.
const board = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/);
const moves = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];
const attacked = (row, column) => moves.some(([r, c]) => board[row + r]?.[column + c] === "K");
console.log(
  board.map((line, row) => line.replace(/\./g, (dot, column) => (attacked(row, column) ? "*" : dot)))
    .join("\n"),
);
