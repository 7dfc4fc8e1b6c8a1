// Trains a network by self-play on a GPU, following the recipe on standard input: see README.md.
#include <iostream>

#include "commands.h"

int main() {
  string line;
  try {
    prepareDevice();
    Recipe recipe;
    while (getline(std::cin, line)) {
      recipe.run(line);
      fflush(stdout);
    }
  } catch (const std::exception& error) {
    fprintf(stderr, "%s: %s\n", line.c_str(), error.what());
    return 1;
  }
}
