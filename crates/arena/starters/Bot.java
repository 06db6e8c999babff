import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A Gridfront bot. It shoots at random: make it cleverer in choose() and learn().
 *
 * <p>The referee writes lines to standard input and reads your moves from standard output. So print
 * nothing else there; for debugging use System.err.println(...). To see what you wrote there, add
 * --log to "gridfront bot check".
 */
public class Bot {
    private static final Random DICE = new Random();

    /** A cell is {x, y, z}; x is the column, and z is 0 on a flat board. */
    private final List<int[]> unshot = new ArrayList<>();

    /** A new game starts. */
    Bot(int[] sizes) {
        for (int z = 0; z < Math.max(sizes[2], 1); z++) {
            for (int y = 0; y < sizes[1]; y++) {
                for (int x = 0; x < sizes[0]; x++) {
                    unshot.add(new int[] {x, y, z});
                }
            }
        }
    }

    /** Picks the next cell to shoot at, and takes it out of unshot. */
    int[] choose() {
        return unshot.remove(DICE.nextInt(unshot.size()));
    }

    /** Hears what a shot did: water, hit, destroyed or repeat. */
    void learn(int[] cell, String result) {}

    /** The two or three numbers that follow a line's first word. */
    static int[] numbers(String[] words, int count) {
        int[] numbers = new int[3];
        for (int i = 0; i < count; i++) {
            numbers[i] = Integer.parseInt(words[i + 1]);
        }
        return numbers;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        Bot bot = null;
        int dimensions = 2;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] words = line.trim().split(" ");
            switch (words[0]) {
                case "board": // board 10 10
                    dimensions = words.length - 1;
                    bot = new Bot(numbers(words, dimensions));
                    break;
                case "seed": // with it, a game can be played again exactly
                    DICE.setSeed(Long.parseLong(words[1]));
                    break;
                case "place": // or a line for each craft: put Cruiser EAST 2 7
                    System.out.println("put random\nendput");
                    break;
                case "turn": // turn 3 asks for three shots
                    for (int shot = 0; shot < Integer.parseInt(words[1]); shot++) {
                        int[] cell = bot.choose();
                        String layer = dimensions == 3 ? " " + cell[2] : "";
                        System.out.println("shoot " + cell[0] + " " + cell[1] + layer);
                    }
                    break;
                case "result": // result 3 5 hit
                    bot.learn(numbers(words, dimensions), words[dimensions + 1]);
                    break;
                case "quit":
                    return;
                default: // Any other line can be ignored.
                    break;
            }
            System.out.flush(); // The referee sees nothing until it is flushed.
        }
    }
}
