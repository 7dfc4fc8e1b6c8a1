import { describe, expect, it } from "vitest";
import { tangledBook } from "../../../bench/book/generate.ts";
import { flipSetup } from "../../../src/engine/book/entry.ts";
import { formatMoveLine } from "../../../src/engine/book/format/db-lines.ts";
import { buildGraph } from "../../../src/tools/book/solve/build-graph.ts";
import { LEAF } from "../../../src/tools/book/solve/graph.ts";
import { solveBook } from "../../../src/tools/book/solve/solved-book.ts";
import { solveGraph } from "../../../src/tools/book/solve/solver.ts";
import { seededRandom } from "../../../src/base/random.ts";
import { formatSfen, parseSfen } from "../../../src/shogi/sfen.ts";
import { after, board, bookText, read } from "../../support/books.js";
import { referenceSolve } from "./reference.js";

/** Each position's moves, as `move value depth`. */
function solve(text, options) {
  const solved = solveBook(read(text), board, options);
  return Array.from({ length: solved.size }, (_, index) =>
    solved
      .movesOf(index)
      .map((move) => formatMoveLine(move, false).replace(" none", ""))
      .join(", "),
  );
}

/** Four positions, each with its move of the cycle if `listsCycle`, and a leaf if it has one. */
function cycleBook(cycle, leaves, listsCycle, start) {
  const moves = cycle.split(" ");
  const linesAt = (index) => [
    ...(listsCycle ? [`${moves[index]} none 77 5 9`] : []),
    ...(leaves[index] ? [leaves[index].replace(" ", " none ")] : []),
  ];
  return bookText(
    Object.fromEntries(moves.map((_, index) => [moves.slice(0, index).join(" "), linesAt(index)])),
    start,
  );
}

const SHUFFLE = "2h3h 8b7b 3h2h 7b8b";
const CHECKS = "2i1i 1a2a 1i2i 2a1a";
const ROOK_CHASE = "8k/9/9/9/9/9/9/9/K6R1 b - 1";

describe.each([true, false])("a cycle, with its moves listed: %s", (listed) => {
  it("is a draw when every exit is worse", () => {
    expect(solve(cycleBook(SHUFFLE, ["7g7f -20", "3c3d -30", "7g7f -40", "3c3d -50"], listed))).toEqual([
      "2h3h 0 9999, 7g7f -20 0",
      "8b7b 0 9999, 3c3d -30 0",
      "3h2h 0 9999, 7g7f -40 0",
      "7b8b 0 9999, 3c3d -50 0",
    ]);
  });

  it("carries a good exit round, and marks the detour down", () => {
    const text = cycleBook(SHUFFLE, ["7g7f 25", "3c3d -30", "7g7f -40", "3c3d -50"], listed);
    expect(solve(text)).toEqual([
      "7g7f 25 0, 2h3h 24 4",
      "8b7b -25 3, 3c3d -30 0",
      "3h2h 25 2, 7g7f -40 0",
      "7b8b -25 1, 3c3d -50 0",
    ]);
    expect(solve(text, { shrinks: true })).toEqual(["7g7f 25 0, 2h3h 24 4", "8b7b -25 3", "3h2h 25 2", "7b8b -25 1"]);
  });

  it("makes the side that gives perpetual check take its best exit", () => {
    expect(solve(cycleBook(CHECKS, ["9i9h -300", "", "9i9h -200", ""], listed, ROOK_CHASE))).toEqual([
      "2i1i -200 9997, 9i9h -300 0",
      "1a2a 200 1",
      "9i9h -200 0, 1i2i -201 9997",
      "2a1a 200 3",
    ]);
  });

  it("is lost by a checker with no exit", () => {
    const values = solve(cycleBook(CHECKS, [], listed, ROOK_CHASE)).map((line) => Number(line.split(" ")[1]));
    expect(values).toEqual([-32000, 32000, -32000, 32000]);
  });
});

describe("the graph", () => {
  it("links a move to the flip of its position, and to the later of two twins", () => {
    const flip = `sfen ${formatSfen(flipSetup(parseSfen(after("7g7f"))))}\n2g2f none -15\n`;
    const root = bookText({ "": ["7g7f none 99"] });
    expect(solve(root + flip)[0]).toBe("7g7f 15 1");
    expect(solve(root + flip + bookText({ "7g7f": ["3c3d none 8"] }))).toEqual(["7g7f -8 1", "2g2f -15 0", "3c3d 8 0"]);
  });

  it("treats a position without moves as unknown, unless it is mate", () => {
    expect(solve(bookText({ "": ["7g7f none 40"], "7g7f": [], "7g7f 3c3d": [], "2g2f": [] }))).toEqual([
      "7g7f 40 0",
      "",
      "",
      "",
    ]);
    expect(solve(bookText({ "": ["5i5h none 99999"], "G*5b": [] }, "4k4/9/4P4/9/9/9/9/9/4K4 b G 1"))[0]).toBe(
      "5i5h 32000 0, G*5b 31999 1",
    );
  });

  it("has the edges that playing every legal move finds", () => {
    const start = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
    const book = read(
      [...tangledBook(board.setSfen(start), 150)].join("") + [...tangledBook(board.setGame("startpos"), 300)].join(""),
    );
    const identity = (setup) => formatSfen({ ...(setup.side ? flipSetup(setup) : setup), ply: 1 });
    const nodes = new Map(Array.from({ length: book.size }, (_, node) => [identity(book.setupOf(node)), node]));
    const { firstEdges, moves, children } = buildGraph(book, board);
    for (let node = 0; node < book.size; node++) {
      const expected = new Map(book.movesOf(node).map(({ move }) => [move, LEAF]));
      for (const move of board.setSetup(book.setupOf(node)).legalMoves()) {
        const child = nodes.get(identity(board.push(move).toSetup()));
        if (child !== undefined) expected.set(move, child);
        board.pop();
      }
      const edges = Array.from(
        { length: firstEdges[node + 1] - firstEdges[node] },
        (_, index) => firstEdges[node] + index,
      );
      expect(new Map(edges.map((edge) => [moves[edge], children[edge]]))).toEqual(expected);
    }
    expect(firstEdges[book.size]).toBeGreaterThan(book.moveCount);
  });
});

function solveNodes(nodes) {
  const edges = nodes.flatMap((node) => node.edges);
  let end = 0;
  const { values, depths } = solveGraph({
    size: nodes.length,
    states: Uint8Array.from(nodes, ({ inCheck }) => Number(inCheck ?? false)),
    firstEdges: Uint32Array.of(0, ...nodes.map((node) => (end += node.edges.length))),
    children: Int32Array.from(edges, ({ child }) => child ?? LEAF),
    leafValues: Int16Array.from(edges, ({ value }) => value ?? 0),
    moves: new Uint16Array(edges.length),
  });
  return nodes.map((_, node) => ({ value: values[node], depth: depths[node] }));
}

/** Few different values, so that ties are common. No check is answered by a check. */
function randomNodes(seed, checkRate) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const inCheck = Array.from({ length: 2 + below(11) }, () => random() < checkRate);
  return inCheck.map((isChecked, node) => {
    const targets = [...inCheck.keys()].filter((other) => other !== node && !(isChecked && inCheck[other]));
    const edge = () =>
      targets.length > 0 && random() < 0.7 ? { child: targets[below(targets.length)] } : { value: below(9) - 5 };
    return { inCheck: isChecked, edges: Array.from({ length: 1 + below(3) }, edge) };
  });
}

describe("the solver", () => {
  it("gives the reference's values and depths on random graphs", () => {
    for (let seed = 0; seed < 1000; seed++) {
      const nodes = randomNodes(seed, 0);
      expect(solveNodes(nodes), `seed ${seed}`).toEqual(referenceSolve(nodes).scores);
    }
  });

  it("gives the reference's values on random graphs with check loops", () => {
    let withLoops = 0;
    for (let seed = 0; seed < 1000; seed++) {
      const nodes = randomNodes(seed, 0.45);
      const { scores, checked } = referenceSolve(nodes);
      withLoops += Number(checked.size > 0);
      expect(
        solveNodes(nodes).map(({ value }) => value),
        `seed ${seed}`,
      ).toEqual(scores.map(({ value }) => value));
    }
    expect(withLoops).toBeGreaterThan(500);
  });

  it("blames the side that always checks, when the other gives a check too", () => {
    // Node 0's mover checks at 0 and at 2, where it is itself in check.
    const nodes = [
      { edges: [{ child: 1 }, { value: -70 }] },
      { inCheck: true, edges: [{ child: 2 }] },
      { inCheck: true, edges: [{ child: 3 }] },
      { inCheck: true, edges: [{ child: 0 }] },
    ];
    expect(solveNodes(nodes).map(({ value }) => value)).toEqual([-70, 70, -70, 70]);
  });

  it("calls a line of over 256 moves endless only if a cycle can be reached", () => {
    const chain = Array.from({ length: 300 }, (_, node) => ({ edges: [{ child: node + 1 }] }));
    expect(solveNodes([...chain, { edges: [{ value: 5 }] }])[0]).toEqual({ value: 5, depth: 300 });
    const scores = solveNodes([...chain, { edges: [{ value: 5 }, { child: 299 }] }]);
    expect([scores[0], scores[44]]).toEqual([
      { value: 5, depth: 9999 },
      { value: 5, depth: 256 },
    ]);
  });
});
