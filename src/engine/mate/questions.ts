import type { Prover } from "./prover.ts";

/** The answer to a question that needs more nodes. */
export const OPEN = Symbol("open");

const FIRST_ROUND_NODES = 1000;
const ROUND_GROWTH = 4;

/**
 * Asks each question again and again with more nodes, up to `nodesEach`, so that a hard one cannot starve the rest.
 * The table keeps what earlier rounds found. Undefined answers are dropped.
 */
export async function answerAll<Question, Answer>(
  prover: Prover,
  questions: Question[],
  nodesEach: number,
  ask: (question: Question) => Promise<Answer | typeof OPEN | undefined>,
): Promise<{ answers: Answer[]; open: Question[] }> {
  const answers: Answer[] = [];
  for (let nodes = Math.min(FIRST_ROUND_NODES, nodesEach); ; nodes = Math.min(nodes * ROUND_GROWTH, nodesEach)) {
    const open: Question[] = [];
    for (const question of questions) {
      const answer = prover.isStopped ? OPEN : await prover.within(nodes, () => ask(question));
      if (answer === OPEN) open.push(question);
      else if (answer !== undefined) answers.push(answer);
    }
    if (open.length === 0 || nodes === nodesEach || prover.isStopped) return { answers, open };
    questions = open;
  }
}
