# The checks on examples/c. Sourced by tests/c/run.
# shellcheck shell=bash disable=SC2154

maze=$scratch/maze
bake=$scratch/bake
garden=$root/examples/mazes/garden.txt
garden_answer="181 steps from (2, 0) to (34, 9)"

plain_cc_links_the_examples() {
    cd "$root" || return
    cc -g examples/c/main.c -Iinclude -Ltarget/release -Wl,-rpath,"$PWD/target/release" -lgridwave -o "$maze"
    prints "54 steps from (1, 1) to (19, 5)" "$maze"
    cc -g examples/c/bake.c -Iinclude "${link[@]}" -o "$bake"
}

run_script_works_from_any_folder() {
    cp "$garden" "my maze.txt"
    prints "$garden_answer" "$root/examples/c/run" "my maze.txt"
}

baked_index_is_loaded_by_another_run() {
    "$bake" build level.gwi 2>progress.txt
    grep -qF '#] 100%' progress.txt
    prints "cost 818.25" "$bake" query level.gwi 1 1 510 510
    refuses "outside" "$bake" query level.gwi 1 1 512 0
    head -c 1000 level.gwi >cut.gwi
    refuses "cut.gwi" "$bake" query cut.gwi 1 1 2 2
    refuses "garden.txt" "$bake" query "$garden" 1 1 2 2
    refuses "absent/level.gwi" "$bake" build absent/level.gwi
}

examples_are_clean_under_valgrind() {
    prints "$garden_answer" memcheck "$maze" "$garden"
    memcheck "$bake" build level.gwi
    prints "cost 818.25" memcheck "$bake" query level.gwi 1 1 510 510
}

check "a plain cc links the examples" plain_cc_links_the_examples
check "examples/c/run works from any folder" run_script_works_from_any_folder
check "the maze solver reads and refuses what it should" "$root/tests/mazes/run" "$maze"
check "a baked index is loaded by another run" baked_index_is_loaded_by_another_run
check "the examples are clean under Valgrind" examples_are_clean_under_valgrind
