// An alpha-beta search for a few hundred nodes a move: the engine's, less all that pays only at depth.
#pragma once
#include "network.h"
#include "rating.h"

constexpr int MAX_HEIGHT = 28, PATH_PLIES = 64, TABLE_ENTRIES = 1 << 13;
constexpr int MATE = 32000, DECISIVE = 27000, VALUE_LIMIT = 20000, NO_SCORE = -32768;

// Tuned by games at 600 nodes a move. Margins are in evaluation units, and ratings as in rating.h.
constexpr int ROUGH_MARGIN = 356, ROUGH_PER_DEPTH = 153;
constexpr int FUTILITY_PER_DEPTH = 81, RAZOR_BASE = 271, RAZOR_PER_DEPTH = 210, PASS_DEPTH = 3, PASS_REDUCTION = 3;
constexpr int LOWEST_RATING = 11, RATING_PER_DEPTH = 47, RATING_PER_MOVE = 4, RATING_PER_GAP = 30;
constexpr int CHECK_RATING = 11, PV_RATING = 28, ROOT_RATING = 48, EVASION_RATING = 98;
constexpr int HISTORY_BONUS = 259, HISTORY_PENALTY = 186;
constexpr int QUIESCENCE_FUTILITY = 114, FREE_CAPTURES = 2, QUIET_EVASIONS = 3;
/** In 1/64 ply. */
constexpr int REDUCTION_BASE = 49, REDUCTION_SCALE = 14, REDUCTION_PER_RATING = 63, REDUCTION_CHECK = 34,
              REDUCTION_PV = 16;
/** The hundredths of its nodes after which a search begins no new depth. */
constexpr int DEEPENING_SHARE = 65;

struct Player {
  Network network;
  /** For each move. A list of moves counts as a node too. */
  int nodes;
};

enum Bound { NO_BOUND, UPPER, LOWER, EXACT };

struct alignas(16) Entry {
  u64 key;
  i16 score, value;
  u32 move : MOVE_BITS, depth : 8, bound : 2;
};

/** What differs by lane in a node. */
struct alignas(16) LaneState {
  u32 cells;
  Picker picker;
  /** The history entry of one quiet move that was tried. */
  int tried;
};

/** What all lanes share of a node. */
struct alignas(16) Frame {
  u32 moversHand, otherHand, kingsAndSide, arrival;
  u64 key;
  int alpha, beta, depth, value, best;
  Move bestMove, hashMove;
  /** The move that is being searched, and how. */
  RatedMove current;
  int childDepth, childBeta, fullDepth;
  int count, quiets, stage, isPv, hasPicker;
};

/** A warp's own part of the device's memory. */
struct Workspace {
  Frame frames[MAX_HEIGHT];
  LaneState laneStates[MAX_HEIGHT][LANES];
  uint4 accumulators[2 * (MAX_HEIGHT + 1) * ROW_VECTORS];
  Entry table[TABLE_ENTRIES];
  i16 history[HISTORY_ENTRIES];
  /** A position from the last search's tree. */
  Packed twig;
};

struct Searcher {
  Player player;
  Workspace* workspace;
  /** Keeps apart the entries of different games and players. */
  u64 salt;
  /** By ply: the board's key with the lowest bit for a check, and the mover's hand. */
  uint2 path[PATH_PLIES];
  u16 killers[MAX_HEIGHT + 1];
  int rootPly, rootDepth, nodes, nodeLimit;
  /** The node after which a twig is taken, or TWIG_TAKEN. */
  int twigDue;
  Move bestMove;
  int bestScore;
};
/** Plain words, since shared memory cannot hold a type with default values. */
__shared__ u64 searchers[WARPS_PER_BLOCK][sizeof(Searcher) / 8];
DEVICE Searcher& searcher() { return *reinterpret_cast<Searcher*>(searchers[warpInBlock()]); }

constexpr int TWIG_TAKEN = 1 << 30, TWIG_MARGIN = 500;

DEVICE bool isDecisive(int score) { return abs(score) >= DECISIVE; }
DEVICE void countNode() { publish(searcher().nodes, searcher().nodes + 1); }
DEVICE bool isStopped() { return searcher().nodes > searcher().nodeLimit; }

/** Notes the position in the path. The first repetition counts, and a better hand only within the last `height` plies.
 */
DEVICE int scoreByRepetition(const Position& position, u64 boardKey, int ply, int height) {
  uint2* path = searcher().path;
  const u32 mark = u32(boardKey) << 1 | position.inCheck();
  const uint2 earlier = path[(ply - lane()) & (PATH_PLIES - 1)];
  const u32 sameBoard = lanesWhere(earlier.x == mark) & 0x15550;
  path[ply & (PATH_PLIES - 1)] = {mark, position.moversHand};
  if (!sameBoard) return NO_SCORE;
  if (const u32 same = lanesWhere(earlier.y == position.moversHand) & sameBoard) {
    const u32 unchecked = ~lanesWhere(earlier.x & 1) & (2 * (same & -same) - 2);
    return !(unchecked & 0x55555555) ? DECISIVE : !(unchecked & 0xaaaaaaaa) ? -DECISIVE : 0;
  }
  const u32 inTree = sameBoard & ((2u << height) - 1);
  if (lanesWhere(covers(position.moversHand, earlier.y)) & inTree) return VALUE_LIMIT;
  return lanesWhere(covers(earlier.y, position.moversHand)) & inTree ? -VALUE_LIMIT : NO_SCORE;
}

/** Moves a mate's score `plies` further away. */
DEVICE int delayed(int score, int plies) {
  return score > DECISIVE ? score - plies : score < -DECISIVE ? score + plies : score;
}

/** Recursion would save every lane's registers at each call, so a node is a machine that asks for one child at a time.
 */
class Node : Frame {
  enum { FRESH, PASSING, PICKING, SEARCHING };

  Position position;
  Picker picker{};
  int tried = 0;
  bool isSurveyed = false;

  DEVICE Entry& entry() const { return searcher().workspace->table[key >> 32 & (TABLE_ENTRIES - 1)]; }

  DEVICE int remember(int score, Bound bound, int searched) const {
    entry() = {
        key,       i16(delayed(score, -height)), i16(value), bestMove ? bestMove : hashMove, u32(max(searched, 0)),
        u32(bound)};
    syncLanes();
    return score;
  }

  DEVICE int scoreFromTable() {
    const Entry known = entry();
    syncLanes();
    if (known.key != key) return NO_SCORE;
    hashMove = known.move;
    value = known.value;
    const int score = delayed(known.score, height);
    const bool isEnough = int(known.depth) >= depth || abs(score) > DECISIVE;
    return !isPv && isEnough && known.bound & (score >= beta ? LOWER : UPPER) ? score : NO_SCORE;
  }

  /** Adds the tactical term to the network's value. Returns a score if that settles the node. */
  DEVICE int assess(int rough) {
    if (!isPv && rough >= beta + ROUGH_MARGIN + ROUGH_PER_DEPTH * max(depth, 0) && !isDecisive(beta))
      return (rough + beta) >> 1;
    if (!takeSurvey(position)) return 0;
    if (canDeclare(position)) return MATE - height - 1;
    const Move check = listTacticalRows(position);
    const int sum = rough + sumTacticalRows(searcher().player.network.tacticalWeights).value();
    if (check) {
      const Position next = play(position, check | CHECKS);
      if (takeSurvey(next) && listMoves(next, ALL_MOVES) == 0) return remember(MATE - height - 1, EXACT, 0);
    }
    isSurveyed = !check;
    value = clamp(sum, -VALUE_LIMIT, VALUE_LIMIT);
    if (searcher().nodes > searcher().twigDue && abs(value - alpha) < TWIG_MARGIN && height >= 2) {
      pack(searcher().workspace->twig, position);
      publish(searcher().twigDue, TWIG_TAKEN);
    }
    return NO_SCORE;
  }

  DEVICE int cutBeforeMoves() {
    if (!isPv && depth > 0 && !isDecisive(beta)) {
      if (value - FUTILITY_PER_DEPTH * depth >= beta) return remember((value + beta) >> 1, LOWER, 0);
      if (value + RAZOR_BASE + RAZOR_PER_DEPTH * depth < alpha && depth <= 3) depth = 0;
      if (depth >= PASS_DEPTH && value >= beta && position.lastMove()) {
        stage = PASSING;
        childDepth = max(depth - PASS_REDUCTION - depth / 3, 0);
        childBeta = beta;
      }
    }
    if (depth > 0) return NO_SCORE;
    if (value >= beta) return remember(isDecisive(beta) ? value : (value + beta) >> 1, LOWER, 0);
    best = value;
    alpha = max(alpha, value);
    return NO_SCORE;
  }

  enum Verdict { SEARCH, SKIP, STOP };

  DEVICE Verdict judgeInQuiescence(Move move) {
    if (position.inCheck() && !(move & IS_NOISY) && quiets >= QUIET_EVASIONS) return STOP;
    if (move & LOSES_PIECE) return position.inCheck() ? SKIP : STOP;
    if (position.inCheck() || (position.lastMove() && targetOf(move) == targetOf(position.lastMove()))) return SEARCH;
    if (depth <= -5) return SKIP;
    if (move & CHECKS) return SEARCH;
    if (count >= FREE_CAPTURES) return SKIP;
    const int gain = exchangeValueOf(position.pieceOn(targetOf(move))) + (move & PROMOTES ? PROMOTION_GAIN : 0);
    const int hope = value + QUIESCENCE_FUTILITY + gain;
    if (hope > alpha) return SEARCH;
    best = max(best, hope);
    return SKIP;
  }

  DEVICE Verdict judge(RatedMove rated) const {
    const int forNode = position.inCheck() ? EVASION_RATING : -(RATING_PER_GAP * clamp(alpha - value, -100, 600) >> 6);
    const int forLine = height == 0 ? ROOT_RATING : isPv ? PV_RATING : 0;
    const int surplus =
        ratingOf(rated) + RATING_PER_DEPTH * (depth - 1) - RATING_PER_MOVE * quiets + forNode + forLine - LOWEST_RATING;
    return surplus + CHECK_RATING < 0 ? STOP : surplus < 0 && !(rated & CHECKS) ? SKIP : SEARCH;
  }

  DEVICE int reductionFor(RatedMove rated) const {
    if (count == 0 || ratingOf(rated) >= WINNING_RATING) return 0;
    const int lateness = (31 - __clz(depth * depth)) * (31 - __clz((count + 1) * (count + 1)));
    const int relief = (rated & CHECKS ? REDUCTION_CHECK : 0) + (isPv ? REDUCTION_PV : 0) +
                       (REDUCTION_PER_RATING * ratingOf(rated) >> 6);
    return max(REDUCTION_BASE + (REDUCTION_SCALE * lateness >> 2) - relief, 0) >> 6;
  }

  DEVICE void begin(RatedMove rated) {
    const bool isSafeCheck = (rated & (CHECKS | LOSES_PIECE)) == CHECKS;
    fullDepth = depth - 1 + (isSafeCheck && depth > 0 && height < 2 * searcher().rootDepth);
    childDepth = depth > 0 ? max(fullDepth - reductionFor(rated), min(fullDepth, 1)) : fullDepth;
    childBeta = count++ == 0 || depth <= 0 ? beta : alpha + 1;
    quiets += !(rated & IS_NOISY);
    current = rated;
    stage = SEARCHING;
  }

  DEVICE void learnFromCutoff() const {
    const int step = min(depth, 5) * (lane() == quiets - 1 ? HISTORY_BONUS : -HISTORY_PENALTY);
    i16* entry = searcher().workspace->history + tried;
    if (lane() < quiets) *entry += step - *entry * abs(step) / 16384;
    publish(searcher().killers[height], u16(bestMove & (CHECKS - 1)));
  }

  DEVICE Picker pick() {
    const Breadth breadth = position.inCheck() ? ALL_MOVES : depth <= 0 ? NOISY_MOVES : isPv ? ALL_MOVES : SOUND_MOVES;
    if (!isSurveyed && !takeSurvey(position)) return best = 0, Picker{};
    countNode();
    return pickMoves(position, breadth, {searcher().workspace->history, searcher().killers[height]});
  }

  DEVICE int conclude() {
    if (best == -MATE) return isDrop(position.lastMove()) && typeOf(position.arrived()) == PAWN ? MATE : height - MATE;
    if (depth <= 0 && best > beta && !isDecisive(best) && !isDecisive(beta)) best = (best + beta) >> 1;
    return remember(best, best >= beta ? LOWER : bestMove ? EXACT : UPPER, depth);
  }

  DEVICE void beginNextMove() {
    const Move first =
        depth > 0 || position.inCheck() || (hashMove & (IS_NOISY | LOSES_PIECE)) == IS_NOISY ? hashMove : 0;
    if (first && count == 0) return begin(first);
    if (!hasPicker) picker = pick();
    hasPicker = true;
    while (const RatedMove rated = picker.next()) {
      if (moveOf(rated) == first) continue;
      const Verdict verdict = best <= -DECISIVE ? SEARCH : depth <= 0 ? judgeInQuiescence(moveOf(rated)) : judge(rated);
      if (verdict == SEARCH) return begin(rated);
      if (verdict == STOP) return;
    }
  }

  DEVICE int afterPass(int score) {
    stage = PICKING;
    return score >= beta ? remember(isDecisive(score) ? beta : score, LOWER, depth) : NO_SCORE;
  }

  DEVICE void afterMove(int score) {
    if (score > alpha && childDepth < fullDepth) return void(childDepth = fullDepth);
    if (score > alpha && childBeta < beta) return void(childBeta = beta);
    stage = PICKING;
    best = max(best, score);
    if (score <= alpha) return;
    bestMove = moveOf(current);
    alpha = score;
    if (height == 0) publish(searcher().bestMove, bestMove), publish(searcher().bestScore, score);
    if (score >= beta && depth > 0 && !(bestMove & IS_NOISY)) learnFromCutoff();
  }

  DEVICE int open() {
    stage = PICKING;
    countNode();
    const u64 boardKey = boardKeyOf(position);
    if (height > 0)
      if (const int score = scoreByRepetition(position, boardKey, searcher().rootPly + height, height);
          score != NO_SCORE)
        return score;
    key =
        boardKey + searcher().salt + position.moversHand * 0x9e3779b97f4a7c15 + position.otherHand * 0xc2b2ae3d27d4eb4f;
    if (const int score = scoreFromTable(); score != NO_SCORE) return score;
    const int rough = evaluate(searcher().player.network, position, searcher().workspace->accumulators, height);
    if (height == MAX_HEIGHT) return clamp(rough, -VALUE_LIMIT, VALUE_LIMIT);
    if (!position.inCheck()) {
      if (value == NO_SCORE)
        if (const int score = assess(clamp(rough, -VALUE_LIMIT, VALUE_LIMIT)); score != NO_SCORE) return score;
      if (const int score = cutBeforeMoves(); score != NO_SCORE) return score;
    }
    return NO_SCORE;
  }

public:
  int height;

  DEVICE Node(const Position& start, int low, int high, int plies, int height)
      : Frame{}, position(start), height(height) {
    alpha = low, beta = high, depth = plies;
    isPv = beta - alpha > 1;
    value = NO_SCORE, best = -MATE;
  }

  /** Takes up the node that waits at `height`. */
  DEVICE explicit Node(int height) : Frame(searcher().workspace->frames[height]), height(height) {
    const LaneState mine = searcher().workspace->laneStates[height][lane()];
    position = {mine.cells, moversHand, otherHand, kingsAndSide, arrival};
    picker = mine.picker;
    tried = mine.tried;
    syncLanes();
  }

  /** Returns the node's score, or NO_SCORE if it needs that of `child` first. */
  DEVICE int proceed(int childScore) {
    int score = NO_SCORE;
    if (stage == FRESH)
      score = open();
    else if (stage == PASSING)
      score = afterPass(-childScore);
    else
      afterMove(-childScore);
    if (score != NO_SCORE || stage != PICKING) return score;
    if (alpha < beta) beginNextMove();
    return stage == SEARCHING ? NO_SCORE : conclude();
  }

  DEVICE Node child() {
    const Position next = stage == PASSING ? pass(position) : play(position, moveOf(current));
    if (!(current & IS_NOISY) && lane() == quiets - 1) tried = historyIndex(current, next.arrived());
    moversHand = position.moversHand, otherHand = position.otherHand;
    kingsAndSide = position.kingsAndSide, arrival = position.arrival;
    searcher().workspace->frames[height] = *this;
    searcher().workspace->laneStates[height][lane()] = {position.cells, picker, tried};
    return Node(next, -childBeta, -alpha, childDepth, height + 1);
  }
};

/** The score means nothing if the search was stopped. */
DEVICE int search(const Position& root, int depth) {
  Node node(root, -MATE, MATE, depth, 0);
  for (int score = NO_SCORE;;) {
    score = node.proceed(score);
    if (isStopped() || (score != NO_SCORE && node.height == 0)) return score;
    node = score == NO_SCORE ? node.child() : Node(node.height - 1);
  }
}

struct Choice {
  /** 0 where the game is over, or the mover can end it at once. */
  Move move;
  int score;
};

/** Deepens while the mover has nodes in its `purse`, so that a long search makes the next ones shorter. */
OUTLINED Choice choose(Position position, int ply, int& purse) {
  Searcher& self = searcher();
  const int repeated = scoreByRepetition(position, boardKeyOf(position), ply, 0);
  if (repeated != NO_SCORE) return {0, repeated};
  const int nodes = self.player.nodes;
  syncLanes();
  self.rootPly = ply;
  self.nodes = self.bestMove = 0;
  self.nodeLimit = 1 << 30;
  purse = min(purse + nodes, 2 * nodes);
  for (int depth = 1; depth < MAX_HEIGHT / 2; depth++) {
    publish(self.rootDepth, depth);
    const int score = search(position, depth);
    if (self.bestMove == 0) return {0, score};
    if (isDecisive(self.bestScore) || 400 * self.nodes >= (3 * nodes + purse) * DEEPENING_SHARE) break;
    publish(self.nodeLimit, 4 * nodes);
  }
  purse -= self.nodes;
  return {self.bestMove, self.bestScore};
}
