# Builds the game into target/game, against the library in target/release.
ROOT := ../..
OUT := $(ROOT)/target/game
CXXFLAGS := -std=c++17 -O2 -Wall -Wextra -pedantic -I$(ROOT)/include $(shell sdl2-config --cflags)
# SDL2_test, which comes with SDL, has the legend's font.
LDLIBS := -L$(ROOT)/target/release -Wl,-rpath,'$$ORIGIN/../release' -lgridwave -lSDL2_test $(shell sdl2-config --libs)

$(OUT)/game: $(patsubst %.cpp,$(OUT)/%.o,$(wildcard *.cpp))
	$(CXX) $^ $(LDLIBS) -o $@

$(OUT)/%.o: %.cpp $(wildcard *.hpp) $(ROOT)/include/gridwave.h
	@mkdir -p $(OUT)
	$(CXX) $(CXXFLAGS) -c $< -o $@
