# The checks on examples/c. Sourced by tests/c/run.
# shellcheck shell=bash disable=SC2154

maze=$scratch/maze
bake=$scratch/bake
garden=$root/examples/mazes/garden.txt
garden_answer="181 steps from (2, 0) to (34, 9)"

plain_cc_links_the_examples() {
    cd "$root" || return
    cc examples/c/main.c -Iinclude -Ltarget/release -Wl,-rpath,target/release -lgridwave -o "$maze"
    prints "54 steps from (1, 1) to (19, 5)" "$maze"
    # Again with a path that holds in any folder, for the checks below.
    cc -g examples/c/main.c -Iinclude "${link[@]}" -o "$maze"
    cc -g examples/c/bake.c -Iinclude "${link[@]}" -o "$bake"
}

run_script_works_from_any_folder() {
    cp "$garden" "my maze.txt"
    prints "$garden_answer" "$root/examples/c/run" "my maze.txt"
}

path_is_drawn() {
    printf 'S#G\n.#.\n...\n' >maze.txt
    diff <("$maze" maze.txt) <(printf 'S#G\n*#*\n***\n6 steps from (0, 0) to (2, 0)\n')
    diff <("$maze" maze.txt 0 1 2 1) <(printf ' # \nS#G\n***\n4 steps from (0, 1) to (2, 1)\n')
}

known_mazes_give_their_answers() {
    "$maze" "$root/tests/c/mazes/chars.txt" >solved.txt
    diff solved.txt "$root/tests/c/mazes/chars-solved.txt"
    prints "14 steps from (0, 0) to (7, 7)" "$maze" "$root/tests/c/mazes/zero-one.txt" 0 0 7 7
}

saved_forms_read_the_same() {
    local form
    "$maze" <(printf 'S#  \n #  \n   G\n') >clean.txt
    prints "5 steps from (0, 0) to (3, 2)" cat clean.txt
    for form in 'S#  \r\n #  \r\n   G\r\n' 'S#  \r #  \r   G\r' '\xEF\xBB\xBFS#  \n #  \n   G\n' 'S#  \n #  \n   G' \
        'S#\n #\n   G\n' 'S#     \n #\t\n   G  \n' 'S#  \n #  \n   G\n\n \r\n\n' '\n\nS#  \n #  \n   G\n'; do
        "$maze" <(printf '%b' "$form") | diff clean.txt -
    done
    # Blanks round a maze open no way past its walls, while a blank row inside it is floor.
    refuses "from (0, 0) to (2, 0)" "$maze" <(printf '\nS#G\n\n')
    refuses "from (0, 0) to (0, 2)" "$maze" <(printf 'S \n# \nG \n')
    prints "4 steps from (0, 0) to (2, 0)" "$maze" <(printf 'S#G\n\n###\n')
}

bad_mazes_are_named() {
    refuses "no start" "$maze" <(echo '..G')
    refuses "no goal" "$maze" <(echo 'S..')
    refuses "more than one start" "$maze" <(echo 'SSG')
    refuses "more than one goal" "$maze" <(echo 'SGG')
    refuses "empty" "$maze" <(echo)
    refuses "line 3, column 2" "$maze" <(printf '\nS.\n.\tG\n')
    refuses "line 1, column 2" "$maze" <(echo '0,1,0') 0 0 2 0
    refuses "both 0 and spaces" "$maze" <(echo '0 1 0') 0 0 2 0
    refuses "not UTF-8" "$maze" <(printf '\xFF\xFES\0G\0')
    refuses "more than 32768" "$maze" <(printf 'S%32767sG' '')
    refuses "larger than 64 MB" "$maze" /dev/zero
    refuses "absent.txt" "$maze" absent.txt
    refuses "usage" "$maze" "$garden" 1 1
    refuses '"1.5" is not a coordinate' "$maze" "$garden" 1.5 1 2 2
    refuses "outside" "$maze" "$garden" 1 1 999 1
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
check "the path is drawn" path_is_drawn
check "known mazes give their answers" known_mazes_give_their_answers
check "line ends, a byte order mark, blanks and ragged rows read the same" saved_forms_read_the_same
check "a bad maze or argument is named" bad_mazes_are_named
check "a baked index is loaded by another run" baked_index_is_loaded_by_another_run
check "the examples are clean under Valgrind" examples_are_clean_under_valgrind
