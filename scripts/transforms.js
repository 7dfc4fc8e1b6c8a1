// AssemblyScript transforms. They let the core stay valid TypeScript, which the type checker and the linter need.
import { ASTBuilder, Node, NodeKind } from "assemblyscript";
import { Transform } from "assemblyscript/transform";

/** @import { CallExpression, FunctionDeclaration, Parser, Statement, VariableStatement } from "assemblyscript" */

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
