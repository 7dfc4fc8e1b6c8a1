// AssemblyScript transforms. They let the core stay plain, valid TypeScript, which the type checker and the linter need.
import {
  ASTBuilder,
  BlockStatement,
  ForStatement,
  FunctionDeclaration,
  IfStatement,
  Node,
  NodeKind,
  WhileStatement,
} from "assemblyscript";
import { Transform } from "assemblyscript/transform";

/** @import { CallExpression, Expression, Parser, Statement, VariableStatement } from "assemblyscript" */

/** @param {Parser} parser @returns {Statement[]} */
function topLevelStatements(parser) {
  return parser.sources.filter((source) => !source.isLibrary).flatMap((source) => source.statements);
}

/** TypeScript allows no decorator on a free function, so a doc comment that ends in the inline tag stands for one. */
export class InlineTag extends Transform {
  /** @override @param {Parser} parser */
  afterParse(parser) {
    for (const statement of topLevelStatements(parser)) {
      if (statement.kind !== NodeKind.FunctionDeclaration) continue;
      const declaration = /** @type {FunctionDeclaration} */ (statement);
      const { range } = declaration;
      const before = range.source.text.slice(Math.max(0, range.start - 32), range.start);
      if (!/@inline\s*\*\/\s*(export\s+)?$/.test(before)) continue;
      declaration.decorators = [Node.createDecorator(Node.createIdentifierExpression("inline", range), null, range)];
    }
  }
}

/** Turns `const X = tunable(name, value, min, max)` into `const X = value`. */
export class FixedParameters extends Transform {
  /** @override @param {Parser} parser */
  afterParse(parser) {
    for (const statement of topLevelStatements(parser)) {
      if (statement.kind !== NodeKind.Variable) continue;
      for (const declaration of /** @type {VariableStatement} */ (statement).declarations) {
        if (declaration.initializer?.kind !== NodeKind.Call) continue;
        const call = /** @type {CallExpression} */ (declaration.initializer);
        if (ASTBuilder.build(call.expression) === "tunable") declaration.initializer = call.args[1] ?? null;
      }
    }
  }
}

/** @param {ForStatement | WhileStatement} loop @param {Statement | null} start @param {Expression | null} step */
function testedLast(loop, start, step) {
  const { condition, range } = loop;
  loop.body = withLoopsRotated(loop.body);
  if (!condition || condition.kind === NodeKind.True) return loop;
  const goesOn = step ? Node.createCommaExpression([step, condition], range) : condition;
  const guarded = Node.createIfStatement(condition, Node.createDoStatement(loop.body, goesOn, range), null, range);
  return Node.createBlockStatement(start ? [start, guarded] : [guarded], range);
}

/** @param {Statement} statement @returns {Statement} */
function withLoopsRotated(statement) {
  if (statement instanceof ForStatement) return testedLast(statement, statement.initializer, statement.incrementor);
  if (statement instanceof WhileStatement) return testedLast(statement, null, null);
  if (statement instanceof BlockStatement) statement.statements = statement.statements.map(withLoopsRotated);
  if (statement instanceof IfStatement) {
    statement.ifTrue = withLoopsRotated(statement.ifTrue);
    statement.ifFalse &&= withLoopsRotated(statement.ifFalse);
  }
  return statement;
}

/**
 * Turns each loop of a free function into `if (test) do … while (test)`. Where the test comes first, the V8 of Node 20
 * moves what only the body needs into the loop, and computes it again in every pass.
 */
export class RotatedLoops extends Transform {
  /** @override @param {Parser} parser */
  afterParse(parser) {
    for (const statement of topLevelStatements(parser))
      if (statement instanceof FunctionDeclaration) statement.body &&= withLoopsRotated(statement.body);
  }
}
