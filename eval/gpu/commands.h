// The commands of a recipe: see README.md.
#pragma once
#include <cstdio>
#include <functional>
#include <map>

#include "model.h"
#include "report.h"

using Words = vector<string>;

struct Recipe {
  std::map<string, double> settings = {
      {"capacity", 1e6},       {"nodes", 600},   {"seconds", 30},        {"aside-chance", 0.35}, {"aside-plies", 10},
      {"games", 4000},         {"samples", 1e7}, {"window", 1e9},        {"batch", 16384},       {"rate", 0.04},
      {"tactical-rate", 0.12}, {"damping", 1},   {"largest-input", 127}, {"look-ahead", 0.85},   {"anchor-share", 0.2},
      {"alone-weight", 0.1},   {"fv-scale", 28}, {"probes", 1e6}};
  std::map<string, std::unique_ptr<Model>> models;
  std::map<string, std::unique_ptr<DeviceArray<Packed>>> lists;
  std::unique_ptr<DeviceArray<Sample>> samples;
  std::unique_ptr<DeviceArray<Teacher>> teachers;
  u32 sampleCount = 0;
  const int warps = std::max({warpsFor(playSelf), warpsFor(playMatch), warpsFor(reportOn)});
  const DeviceArray<Workspace> workspaces{size_t(warps)};
  std::unique_ptr<DeviceArray<u8>> builtInTactics;
  Random random{1, 1};

  float get(const string& name) const { return settings.at(name); }

  Model& model(const string& name) {
    expect(models.count(name), "no network is called " + name);
    return *models[name];
  }

  /** From a file of bare SFENs. */
  Openings positionsIn(const string& path) {
    auto& list = lists[path];
    if (!list) {
      vector<Packed> positions;
      std::istringstream lines(readFile(path));
      for (string line; getline(lines, line);) positions.push_back(parseSfen(line));
      expect(!positions.empty(), path + " is empty");
      list = std::make_unique<DeviceArray<Packed>>(positions);
      launch<markChecks>(list->as<Packed>(), int(list->count));
    }
    return {*list, int(list->count)};
  }

  Player player(const string& name) { return {model(name).network(), int(get("nodes"))}; }

  Faculty faculty() const {
    if (!teachers) return {};
    return {*teachers, int(teachers->count), int(get("fv-scale")), builtInTactics->as<uint2>()};
  }

  Lesson lesson(const Model& learner) const {
    expect(sampleCount > 0, "there are no samples yet");
    return {*samples,
            u32(std::max(sampleCount - settings.at("window"), 0.0)),
            sampleCount,
            get("look-ahead"),
            get("anchor-share"),
            get("alone-weight"),
            learner.hasOwnTactics};
  }

  void load(const Words& words) { models[words.at(0)] = std::make_unique<Model>(readNetwork(words.at(1))); }
  void save(const Words& words) { writeNetwork(words.at(1), model(words.at(0)).toFile()); }
  void copy(const Words& words) { models[words.at(1)] = std::make_unique<Model>(model(words.at(0)).toFile()); }

  /** Gives the first network the mean weights of the others, which must be of one descent. */
  void average(const Words& words) {
    NetworkFile mean = model(words.at(1)).toFile();
    for (size_t count = 2; count < words.size(); count++) {
      const NetworkFile file = model(words[count]).toFile();
      expect(file.weights.size() == mean.weights.size() && file.tactics.size() == mean.tactics.size(),
             "the shapes differ");
      const auto include = [&](float soFar, float weight) { return soFar + (weight - soFar) / count; };
      std::transform(mean.weights.begin(), mean.weights.end(), file.weights.begin(), mean.weights.begin(), include);
      std::transform(mean.tactics.begin(), mean.tactics.end(), file.tactics.begin(), mean.tactics.begin(), include);
    }
    models[words[0]] = std::make_unique<Model>(mean);
  }

  /** Multiplies a network's values. The tactical term's are squares of its weights. */
  void rescale(const Words& words) {
    NetworkFile file = model(words.at(0)).toFile();
    const float factor = std::stof(words.at(1));
    expect(factor > 0 && factor <= 1, "the factor must be above 0 and at most 1");
    file.scale /= factor;
    for (float& weight : file.tactics) weight *= sqrtf(factor);
    models[words[0]] = std::make_unique<Model>(file);
  }

  /** The neurons that the built-in term lacks start from noise, since at zero they would have no gradient. */
  void adoptTactics(const Words& words) {
    NetworkFile file = model(words.at(0)).toFile();
    file.tactics = readBuiltInTactics();
    for (size_t index = 0; index < file.tactics.size(); index++)
      if (index % (TACTICAL_NEURONS / 2) >= 8 && index / TACTICAL_NEURONS % ROWS_PER_SIDE < BY_ZONE_SQUARE)
        file.tactics[index] = int(random.below(5)) - 2;
    models[words[0]] = std::make_unique<Model>(file);
  }

  void setTeachers(const Words& paths) {
    vector<Teacher> loaded(paths.size());
    for (size_t index = 0; index < paths.size(); index++) readTeacher(paths[index], loaded[index]);
    teachers = std::make_unique<DeviceArray<Teacher>>(loaded);
    vector<u8> bytes;
    for (float weight : readBuiltInTactics()) bytes.push_back(weight + 128);
    builtInTactics = std::make_unique<DeviceArray<u8>>(bytes);
  }

  void play(const Words& words) {
    expect(get("aside-plies") <= 16, "a line aside has at most 16 plies");
    expect(teachers || get("anchor-share") == 0, "name the teachers first, or set anchor-share=0");
    if (!samples) samples = std::make_unique<DeviceArray<Sample>>(settings["capacity"]);
    const DeviceArray<Sample> drafts(warps * DRAFT_SAMPLES);
    const DeviceArray<Tally> tally({Tally{sampleCount}});
    launch<playSelf>(SelfPlay{player(words.at(0)), positionsIn(words.at(1)), workspaces, drafts, *samples,
                              u32(samples->count), tally, get("seconds"), get("aside-chance"), int(get("aside-plies")),
                              random.bits()});
    const Tally done = tally.read()[0];
    expect(done.samples <= samples->count, "the samples exceed the capacity");
    if (teachers) launch<anchorSamples>(faculty(), *samples + sampleCount, done.samples - sampleCount);
    printf("%u games, %u samples, %.1f million nodes a second\n", done.games, done.samples - sampleCount,
           done.nodes / 1e6 / get("seconds"));
    sampleCount = done.samples;
  }

  void learn(const Words& words) {
    Model& learner = model(words.at(0));
    const Step step{get("rate"), get("tactical-rate"), get("damping"), get("largest-input")};
    train(learner, lesson(learner), {settings["samples"], int(get("batch")), step}, random);
  }

  void showLosses(const Words& names) {
    for (const string& name : names) {
      const DeviceArray<double> losses(2);
      for (int isHeldOut : {0, 1})
        launch<measureLoss>(model(name).network(), lesson(model(name)), isHeldOut * IS_HELD_OUT, int(get("probes")),
                            losses + isHeldOut);
      printf("%s: loss %.6f, held out %.6f\n", name.c_str(), losses.read()[0], losses.read()[1]);
    }
  }

  vector<MatchGame> playAll(const vector<MatchGame>& games, Openings openings) {
    const DeviceArray<MatchGame> onDevice(games);
    const DeviceArray<u32> started(1);
    launch<playMatch>(onDevice.as<MatchGame>(), u32(games.size()), started.as<u32>(), openings,
                      workspaces.as<Workspace>(), random.bits());
    return onDevice.read();
  }

  /** Each of the others against the first network. */
  void match(const Words& words) {
    const Openings openings = positionsIn(words.at(0));
    const int pairs = get("games") / 2, rivals = words.size() - 2;
    const Player base = player(words.at(1));
    vector<MatchGame> games;
    for (int rival = 0; rival < rivals; rival++) {
      const Player other = player(words[rival + 2]);
      for (int pair = 0; pair < pairs; pair++)
        games.insert(games.end(), {{{other, base}, pair % openings.count}, {{base, other}, pair % openings.count}});
    }
    games = playAll(games, openings);
    const auto elo = [](double share) { return 400 * log10(share / (1 - share)); };
    for (int rival = 0; rival < rivals; rival++) {
      double mean = 0, meanSquare = 0;
      for (int pair = rival * pairs; pair < (rival + 1) * pairs; pair++) {
        const double share = (games[2 * pair].halfPoints + 2 - games[2 * pair + 1].halfPoints) / 4.0;
        mean += share / pairs;
        meanSquare += share * share / pairs;
      }
      const double margin = 1.96 * sqrt((meanSquare - mean * mean) / pairs);
      printf("%s: Elo %+.0f ± %.0f\n", words[rival + 2].c_str(), elo(mean),
             (elo(mean + margin) - elo(mean - margin)) / 2);
    }
  }

  void report(const Words& words) {
    const Openings list = positionsIn(words.at(1));
    const DeviceArray<Report> reports(list.count);
    launch<reportOn>(list.positions, list.count, model(words.at(0)).network(), faculty(), workspaces.as<Workspace>(),
                     reports.as<Report>());
    for (const Report& r : reports.read())
      printf("{\"moves\":%d,\"checks\":%d,\"value\":%d,\"tactics\":%d,\"byTeachers\":%d,\"drift\":%d}\n", r.moves,
             r.checks, r.value, r.tactics, r.byTeachers, r.drift);
  }

  std::map<string, std::function<void(Recipe&, const Words&)>> commands = {{"load", &Recipe::load},
                                                                           {"save", &Recipe::save},
                                                                           {"copy", &Recipe::copy},
                                                                           {"average", &Recipe::average},
                                                                           {"rescale", &Recipe::rescale},
                                                                           {"adopt-tactics", &Recipe::adoptTactics},
                                                                           {"teachers", &Recipe::setTeachers},
                                                                           {"play", &Recipe::play},
                                                                           {"train", &Recipe::learn},
                                                                           {"loss", &Recipe::showLosses},
                                                                           {"match", &Recipe::match},
                                                                           {"report", &Recipe::report}};

  /** Settings hold for their own line, or from then on if it has no command. */
  void run(const string& line) {
    const auto before = settings;
    Words words;
    std::istringstream stream(line.substr(0, line.find('#')));
    for (string word; stream >> word;) {
      const size_t equals = word.find('=');
      if (equals == string::npos)
        words.push_back(word);
      else {
        expect(settings.count(word.substr(0, equals)), "no setting is called " + word.substr(0, equals));
        settings[word.substr(0, equals)] = std::stod(word.substr(equals + 1));
      }
    }
    if (words.empty()) return;
    expect(commands.count(words[0]), "no command is called " + words[0]);
    commands[words[0]](*this, {words.begin() + 1, words.end()});
    waitForDevice();
    settings = before;
  }
};

inline void prepareDevice() {
  static Geometry shapes;
  static TacticalTables tactical;
  static RatingTables rating;
  fillGeometry(shapes);
  fillTacticalTables(tactical, shapes);
  fillRatingTables(rating);
  std::copy_n(readFittedWeights("assembly/search/prior-weights.ts", PRIOR_WEIGHTS).begin(), PRIOR_WEIGHTS,
              rating.prior);
  setGlobal(geometry, shapes);
  setGlobal(tacticalTables, tactical);
  setGlobal(ratingTables, rating);
}
