/* Breadth-first search that prints cells. -DWAYS=3 never goes up; -DMOST=20 has small arrays. */
#include <assert.h>
#include <stdio.h>

#ifndef WAYS
#define WAYS 4
#endif
#ifndef MOST
#define MOST 100
#endif

static char maze[MOST * MOST];
static int parent[MOST * MOST], queue[MOST * MOST];

static void print_way_to(int cell) {
    if (parent[cell] != cell) print_way_to(parent[cell]);
    printf("%d %d\n", cell / MOST, cell % MOST);
}

int main(int count, char **arguments) {
    int rows, columns, head = 0, tail = 0, steps[] = {1, MOST, -1, -MOST};
    FILE *file = count > 1 ? fopen(arguments[1], "r") : NULL;
    if (!file || fscanf(file, "%d %d", &rows, &columns) != 2) return 2;
    assert(rows < MOST && columns < MOST);
    printf("Maze of %d x %d\n", rows, columns);
    for (int row = 0; row < rows; row++)
        if (fscanf(file, "%s", maze + row * MOST) != 1) return 2;
    for (int cell = 0; cell < MOST * MOST; cell++)
        if (maze[cell] == 'I') parent[cell] = queue[tail++] = cell;
    while (head < tail) {
        int cell = queue[head++];
        if (maze[cell] == 'D') {
            print_way_to(cell);
            return 0;
        }
        for (int way = 0; way < WAYS; way++) {
            int next = cell + steps[way];
            if (maze[next] != '@' && !parent[next]) parent[queue[tail++] = next] = cell;
        }
    }
    puts("NO PATH");
    return 0;
}
