/* A Gridfront bot. It shoots at random: make it cleverer in choose() and learn().
 *
 * The referee writes lines to standard input and reads your moves from standard output.
 * So print nothing else there; for debugging use fprintf(stderr, ...).
 * To see what you wrote there, add --log to "gridfront bot check". */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* x is the column; z is 0 on a flat board. */
typedef struct {
    int x, y, z;
} Cell;

static Cell unshot[20 * 20 * 20];
static int unshot_count;

static void start_game(Cell size) {
    unshot_count = 0;
    for (int z = 0; z < size.z; z++)
        for (int y = 0; y < size.y; y++)
            for (int x = 0; x < size.x; x++)
                unshot[unshot_count++] = (Cell){x, y, z};
}

/* Picks the next cell to shoot at, and takes it out of unshot. */
static Cell choose(void) {
    int index = rand() % unshot_count;
    Cell cell = unshot[index];
    unshot[index] = unshot[--unshot_count];
    return cell;
}

/* Hears what a shot did: water, hit, destroyed or repeat. */
static void learn(Cell cell, const char *result) {
    (void)cell;
    (void)result;
}

int main(void) {
    char line[4096], result[16];
    int dimensions = 2, number;
    while (fgets(line, sizeof line, stdin) && strcmp(line, "quit\n") != 0) {
        Cell cell = {0, 0, 0};
        if (strncmp(line, "board ", 6) == 0) { /* board 10 10 */
            Cell size = {1, 1, 1};
            dimensions = sscanf(line, "board %d %d %d", &size.x, &size.y, &size.z);
            start_game(size);
        } else if (sscanf(line, "seed %d", &number) == 1) {
            srand((unsigned)number); /* with it, a game can be played again exactly */
        } else if (strcmp(line, "place\n") == 0) {
            puts("put random\nendput"); /* or a line for each craft: put Cruiser EAST 2 7 */
        } else if (sscanf(line, "turn %d", &number) == 1) { /* turn 3 asks for three shots */
            while (number-- > 0) {
                cell = choose();
                if (dimensions == 3)
                    printf("shoot %d %d %d\n", cell.x, cell.y, cell.z);
                else
                    printf("shoot %d %d\n", cell.x, cell.y);
            }
        } else if (sscanf(line, "result %d %d %d %15s", &cell.x, &cell.y, &cell.z, result) == 4 ||
                   sscanf(line, "result %d %d %15s", &cell.x, &cell.y, result) == 3) {
            learn(cell, result); /* result 3 5 hit */
        }
        /* Any other line can be ignored. */
        fflush(stdout); /* The referee sees nothing until it is flushed. */
    }
    return 0;
}
