# Prints the C blocks of a Markdown page, marked so that the compiler's messages point into the page.
/^```c$/ { inside = 1; printf "#line %d \"%s\"\n", NR + 1, FILENAME; next }
/^```/ { inside = 0 }
inside
