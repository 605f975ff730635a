// Marks each empty square from which a knight is one move away.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Attacks {
    static boolean attacked(String[] board, int row, int column) {
        for (int r = 0; r < 8; r++) {
            for (int c = 0; c < 8; c++) {
                if (board[r].charAt(c) == 'K' && Math.abs((r - row) * (c - column)) == 2) return true;
            }
        }
        return false;
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] board = new String[8];
        for (int row = 0; row < 8; row++) board[row] = in.readLine();
        StringBuilder out = new StringBuilder();
        for (int row = 0; row < 8; row++) {
            for (int column = 0; column < 8; column++) {
                char square = board[row].charAt(column);
                out.append(square == '.' && attacked(board, row, column) ? '*' : square);
            }
            out.append('\n');
        }
        System.out.print(out);
    }
}
