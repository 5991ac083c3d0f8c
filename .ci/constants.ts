// A user's minifier keeps a variable for each named number, so the build writes the numbers in place.
import ts from 'typescript';
import { walk } from './members.js';
import type { Edit } from './shrink.js';

/** What a module's own `const` was given, also as one of `const [A, B] = [0, 1]`. */
function initializerOf(declaration?: ts.Declaration): ts.Expression | undefined {
  if (!declaration || declaration.getSourceFile().isDeclarationFile) return undefined;
  const variable = ts.isBindingElement(declaration) ? declaration.parent.parent : declaration;
  if (!ts.isVariableDeclaration(variable) || !(variable.parent.flags & ts.NodeFlags.Const))
    return undefined;
  const { initializer, name, parent } = variable;
  if (!initializer || !ts.isSourceFile(parent.parent.parent)) return undefined;
  if (variable === declaration) return initializer;
  if (!ts.isArrayBindingPattern(name) || !ts.isArrayLiteralExpression(initializer))
    return undefined;
  return initializer.elements[name.elements.indexOf(declaration as ts.BindingElement)];
}

export function inlineNumbers(program: ts.Program): Edit[] {
  const checker = program.getTypeChecker();
  /** Arithmetic on literals alone, or `null`. */
  const spell = (node?: ts.Node): string | null => {
    if (!node) return null;
    if (ts.isNumericLiteral(node)) return node.getText();
    if (ts.isParenthesizedExpression(node)) return spell(node.expression);
    if (ts.isIdentifier(node)) {
      const symbol = /^[A-Z_\d]+$/.test(node.text) ? checker.getSymbolAtLocation(node) : undefined;
      const meant =
        symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      return spell(initializerOf(meant?.valueDeclaration));
    }
    if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken) {
      const operand = spell(node.operand);
      return operand && `(-${operand})`;
    }
    if (!ts.isBinaryExpression(node)) return null;
    const [left, right] = [spell(node.left), spell(node.right)];
    return left && right && `(${left} ${node.operatorToken.getText()} ${right})`;
  };

  const edits: Edit[] = [];
  for (const file of program.getSourceFiles().filter((one) => !one.isDeclarationFile)) {
    const imported = new Map<string, ts.ImportSpecifier>();
    walk(file, (node) => {
      if (ts.isImportSpecifier(node) && spell(node.name)) imported.set(node.name.text, node);
      if (!ts.isIdentifier(node)) return !ts.isImportSpecifier(node);
      const { parent } = node;
      const isNamed = (parent as ts.NamedDeclaration).name === node;
      const text =
        isNamed || ts.isTypeQueryNode(parent) || ts.isExportSpecifier(parent) ? null : spell(node);
      if (text)
        edits.push({ node, text: ts.isPropertyAccessExpression(parent) ? `(${text})` : text });
      else imported.delete(node.text);
      return true;
    });
    // An import of nothing would be left bare, and esbuild warns our users of that.
    for (const names of new Set([...imported.values()].map(({ parent }) => parent))) {
      if (names.elements.every(({ name }) => imported.has(name.text)))
        edits.push({ node: names.parent.parent, text: '' });
    }
  }
  return edits;
}
