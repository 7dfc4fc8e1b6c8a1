// What the test compares with the engine.
#pragma once
#include "teacher.h"

/** `drift` counts the moves after which an updated accumulator gives another value than a fresh one. */
struct Report {
  int moves, checks, value, tactics, byTeachers, drift;
};

KERNEL reportOn(const Packed* positions, int count, Network network, Faculty faculty, Workspace* workspaces,
                Report* reports) {
  for (int index = warpIndex(); index < count; index += warpCount()) {
    const Position position = unpack(positions[index]);
    Workspace& workspace = workspaces[warpIndex()];
    Report report{};
    report.value = evaluate(network, position, workspace.accumulators, 0);
    report.byTeachers = faculty.count ? valueByTeachers(faculty, position) : 0;
    takeSurvey(position);
    if (!position.inCheck()) {
      listTacticalRows(position);
      report.tactics = sumTacticalRows(network.tacticalWeights).value();
    }
    report.moves = listMoves(position, ALL_MOVES);
    findOutlook(position);
    for (int place = 0; place < report.moves; place++) {
      const Move move = moveOf(rate(position, moveList().moves[place], ALL_MOVES, {workspace.history}));
      const Position next = play(position, move);
      report.checks += next.inCheck();
      const int updated = evaluate(network, next, workspace.accumulators, 1);
      report.drift += updated != evaluate(network, next, workspace.accumulators + 4 * ROW_VECTORS, 0);
    }
    reports[index] = report;
  }
}
