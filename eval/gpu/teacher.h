// YaneuraOu's K-P 256x2-32-32 networks, whose static values anchor what self-play teaches.
#pragma once
#include "games.h"

constexpr int TEACHER_ROWS = 1710, TEACHER_WIDTH = 256, FIRST_KING_ROW = 1548;

/** The weights of the dense layers lie by four inputs, and then by the lane of their output. */
struct Teacher {
  uint4 biases[LANES], rows[TEACHER_ROWS][LANES];
  int firstBiases[LANES], firstWeights[2 * TEACHER_WIDTH / 4][LANES];
  int secondBiases[LANES], secondWeights[LANES / 4][LANES];
  int outputBias;
  i8 outputWeights[LANES];
};

struct TeacherView {
  int color;
  bool isMirrored;

  DEVICE int boardRow(int piece, int square) const {
    constexpr u64 KIND = 0x0864444947532100;
    const int first = typeOf(piece) == KING ? FIRST_KING_ROW : 90 + 2 * SQUARES * nibbleFor(KIND, piece);
    return first + (colorOf(piece) ^ color) * SQUARES + seenBy(color, isMirrored ? mirrored(square) : square);
  }
  DEVICE int handRow(int piece, int copy) const {
    constexpr u64 FIRST_ROWS = 0x45554f3b31270100;
    return (FIRST_ROWS >> 8 * (piece & 7) & 255) + (colorOf(piece) ^ color) * (copiesInSet(typeOf(piece)) + 1) + copy;
  }
};

DEVICE u32 activationsOf(u32 pair) {
  const u32 clipped = clipPair(pair ^ EMPTY_PAIR);
  return min(clipped & 255, 127u) | min(clipped >> 16, 127u) << 8;
}

DEVICE int rawOutputOf(const Teacher& teacher, const Position& position, bool isMirrored) {
  int first = teacher.firstBiases[lane()];
  for (int half = 0; half < 2; half++) {
    const int count = listRows(position, TeacherView{position.side() ^ half, isMirrored});
    uint4 sums = plus(teacher.biases[lane()], {EMPTY_PAIR, EMPTY_PAIR, EMPTY_PAIR, EMPTY_PAIR});
    // A piece that is missing from the game has row 0.
    for (int index = 0; index < MOST_PIECES; index++)
      sums = plus(sums, teacher.rows[index < count ? rowList()[index] : 0][lane()]);
    const int low = activationsOf(sums.x) | activationsOf(sums.y) << 16,
              high = activationsOf(sums.z) | activationsOf(sums.w) << 16;
    for (int source = 0; source < LANES; source++) {
      first = __dp4a(fromLane(low, source), teacher.firstWeights[2 * (half * LANES + source)][lane()], first);
      first = __dp4a(fromLane(high, source), teacher.firstWeights[2 * (half * LANES + source) + 1][lane()], first);
    }
  }
  int inputs = clamp(first >> 6, 0, 127) << 8 * (lane() & 3);
  inputs |= fromPartner(inputs, 1);
  inputs |= fromPartner(inputs, 2);
  int second = teacher.secondBiases[lane()];
  for (int group = 0; group < LANES / 4; group++)
    second = __dp4a(fromLane(inputs, 4 * group), teacher.secondWeights[group][lane()], second);
  return teacher.outputBias + int(sumOfLanes(clamp(second >> 6, 0, 127) * teacher.outputWeights[lane()]));
}

struct Faculty {
  const Teacher* teachers;
  int count, scale;
  /** The built-in tactical term, which the engine would add to them. */
  const uint2* tacticalWeights;
};

/** The mean over all teachers, and over the position and its mirror image. */
DEVICE int valueByTeachers(const Faculty& faculty, const Position& position) {
  int sum = 0;
  for (int index = 0; index < 2 * faculty.count; index++)
    sum += rawOutputOf(faculty.teachers[index / 2], position, index & 1);
  return sum / (2 * faculty.count * faculty.scale);
}

KERNEL anchorSamples(Faculty faculty, Sample* samples, u32 count) {
  for (u32 index = warpIndex(); index < count; index += warpCount()) {
    if (!(samples[index].flags & IS_QUIET)) continue;
    const Position position = unpack(samples[index].position);
    takeSurvey(position);
    listTacticalRows(position);
    const int tactics = sumTacticalRows(faculty.tacticalWeights).value();
    samples[index].anchor = clamp(valueByTeachers(faculty, position) + tactics, -VALUE_LIMIT, VALUE_LIMIT);
  }
}
