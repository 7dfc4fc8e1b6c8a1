// Self-play, which stores lines of positions with their scores, and matches.
#pragma once
#include "search.h"

constexpr int MAX_GAME_PLIES = 300;

enum SampleFlag {
  /** Not in check, and the best move neither wins at once nor is a capture that quiescence would find. */
  IS_QUIET = 1,
  IS_HELD_OUT = 2,
};

struct Sample {
  Packed position;
  i16 score;
  /** The teachers' static value. */
  i16 anchor;
  /** The samples after this one that continue its line. */
  u16 followers;
  u16 flags;
};

struct Openings {
  const Packed* positions;
  int count;
};

KERNEL markChecks(Packed* positions, int count) {
  for (int index = warpIndex(); index < count; index += warpCount()) {
    const Position position = unpack(positions[index]);
    positions[index].inCheck =
        takeSurvey(position) && survey().camps[position.side() ^ 1].byAny.has(position.kingOf(position.side()));
  }
}

struct Tally {
  u32 samples, games;
  u64 nodes;
};

struct SelfPlay {
  Player player;
  Openings openings;
  Workspace* workspaces;
  /** For each warp: room for a game's line, and for a line aside from it. */
  Sample* drafts;
  Sample* samples;
  u32 capacity;
  Tally* tally;
  float seconds;
  /** How often a line starts from a position of a search's tree, and how long it is. */
  float asideChance;
  int asidePlies;
  u32 seed;
};
constexpr int DRAFT_SAMPLES = 2 * MAX_GAME_PLIES;

template <class Value> DEVICE void copyByLanes(Value* target, const Value* source, int count) {
  syncLanes();
  for (int word = lane(); word < count * int(sizeof(Value) / 4); word += LANES)
    reinterpret_cast<u32*>(target)[word] = reinterpret_cast<const u32*>(source)[word];
  syncLanes();
}

DEVICE void beginGame(Workspace* workspace) {
  Searcher& self = searcher();
  syncLanes();
  self.workspace = workspace;
  self.twigDue = TWIG_TAKEN;
  for (int ply = lane(); ply < PATH_PLIES; ply += LANES) self.path[ply] = {};
  if (lane() <= MAX_HEIGHT) self.killers[lane()] = 0;
  syncLanes();
}

class SelfPlayer {
  static constexpr int RANDOM_PLIES = 10, BLUNDER = 200, DECIDED = 3000, UNDECIDED = 1500;
  static constexpr float RANDOM_EARLY = 0.25f, RANDOM_LATE = 0.004f, LEAVE_DECIDED = 0.12f, HOLD_OUT = 0.02f;

  struct Line {
    Sample* draft;
    int flags, length = 0;
  };

  const SelfPlay& job;
  Workspace* const workspace = job.workspaces + warpIndex();
  Random random{job.seed, u32(warpIndex())};
  const u64 deadline = nanoseconds() + u64(job.seconds * 1e9);
  int purse = 0;
  u64 nodes = 0;

  DEVICE Move extend(Line& line, const Position& position, int ply, int& score) {
    const Choice choice = choose(position, ply, purse);
    nodes += searcher().nodes;
    Sample& sample = line.draft[line.length++];
    pack(sample.position, position);
    sample.score = score = choice.score;
    const bool captures =
        (choice.move & (IS_NOISY | LOSES_PIECE)) == IS_NOISY && position.pieceOn(targetOf(choice.move));
    sample.flags = line.flags | (choice.move && !position.inCheck() && !captures ? IS_QUIET : 0);
    return choice.move;
  }

  DEVICE void store(Line& line) {
    for (int index = lane(); index < line.length; index += LANES) line.draft[index].followers = line.length - 1 - index;
    const u32 first = claim(&job.tally->samples, line.length);
    if (first + line.length <= job.capacity) copyByLanes(job.samples + first, line.draft, line.length);
    line.length = 0;
  }

  /** 0 if the one that it draws is a blunder, beside the position's `score`. */
  DEVICE Move randomMove(const Position& position, int ply, int score) {
    if (position.inCheck() || !takeSurvey(position)) return 0;
    const Move move = moveOf(pickMoves(position, SOUND_MOVES, {workspace->history}).best);
    const u32 ticket =
        move && !(move & (LOSES_PIECE | CHECKS)) ? scramble(random.state + lane()) << MOVE_BITS | move : 0;
    const Move drawn = moveOf(largestOfLanes(ticket));
    return drawn && -choose(play(position, drawn), ply + 1, purse).score > score - BLUNDER ? drawn : 0;
  }

  DEVICE void playAside(const Line& game, int ply) {
    Line line{game.draft + MAX_GAME_PLIES, game.flags};
    Position position = unpack(workspace->twig);
    for (int score; line.length < job.asidePlies;) {
      const Move move = extend(line, position, ++ply, score);
      if (!move || abs(score) > DECIDED) break;
      position = play(position, move);
    }
    store(line);
  }

  DEVICE void playGame() {
    beginGame(workspace);
    publish(searcher().salt, random.state);
    Line line{job.drafts + warpIndex() * DRAFT_SAMPLES, random.happens(HOLD_OUT) ? IS_HELD_OUT : 0};
    Position position = unpack(job.openings.positions[random.below(job.openings.count)]);
    for (int ply = 0, score = 0; ply < MAX_GAME_PLIES && nanoseconds() < deadline; ply++) {
      const bool wantsTwig = random.happens(job.asideChance) && abs(score) < UNDECIDED;
      publish(searcher().twigDue, wantsTwig ? int(random.below(job.player.nodes * 3 / 4)) : TWIG_TAKEN);
      Move move = extend(line, position, ply, score);
      if (!move || (abs(score) > DECIDED && !isDecisive(score) && random.happens(LEAVE_DECIDED))) break;
      if (wantsTwig && searcher().twigDue == TWIG_TAKEN) playAside(line, ply);
      if (const Move other =
              random.happens(ply < RANDOM_PLIES ? RANDOM_EARLY : RANDOM_LATE) ? randomMove(position, ply, score) : 0) {
        // What follows a random move says nothing about what came before.
        store(line);
        move = other;
      }
      position = play(position, move);
    }
    store(line);
  }

public:
  DEVICE SelfPlayer(const SelfPlay& job) : job(job) {}

  DEVICE void run() {
    publish(searcher().player, job.player);
    while (nanoseconds() < deadline) {
      playGame();
      claim(&job.tally->games, 1);
    }
    if (lane() == 0) atomicAdd(&job.tally->nodes, nodes);
  }
};

KERNEL playSelf(SelfPlay job) { SelfPlayer(job).run(); }

struct MatchGame {
  /** The first has the move at the opening's end. */
  Player players[2];
  int opening;
  /** The first player's. */
  int halfPoints;
};

/** Both players must see this for as many plies. */
constexpr int WINNING_SCORE = 1000, WINNING_PLIES = 4, MAX_MATCH_PLIES = 200;

DEVICE int playMatchGame(const MatchGame& game, Position position, u64 salt) {
  int purse = 0, otherPurse = 0, streak = 0;
  for (int ply = 0; ply < MAX_MATCH_PLIES; ply++) {
    copyByLanes(&searcher().player, &game.players[ply & 1], 1);
    publish(searcher().salt, ply & 1 ? salt : ~salt);
    const Choice choice = choose(position, ply, purse);
    const int score = ply & 1 ? -choice.score : choice.score;
    streak = score >= WINNING_SCORE ? max(streak, 0) + 1 : score <= -WINNING_SCORE ? min(streak, 0) - 1 : 0;
    if (!choice.move || abs(streak) == WINNING_PLIES) return 1 + (score > 0) - (score < 0);
    position = play(position, choice.move);
    const int spent = purse;
    purse = otherPurse;
    otherPurse = spent;
  }
  return 1;
}

KERNEL playMatch(MatchGame* games, u32 count, u32* started, Openings openings, Workspace* workspaces, u32 seed) {
  for (u32 index; (index = claim(started, 1)) < count;) {
    beginGame(workspaces + warpIndex());
    games[index].halfPoints =
        playMatchGame(games[index], unpack(openings.positions[games[index].opening]), Random(seed, index).state);
  }
}
