// Finds where the source spells the name of a class's member, and whether anything else may too.
import ts from 'typescript';

export interface Member {
  uses: ts.Identifier[];
  /** The classes that have it. */
  classes: Set<ts.Node>;
  /** A private member is its class's alone. Any other is one with all of its name, as types match by names. */
  isPrivate: boolean;
}

export interface Survey {
  /** Those that nothing but the source can name. */
  members: Member[];
  /** All that the entry points' types lead to. */
  published: Set<ts.Node>;
  /** Every name that follows a dot. */
  spelled: Set<string>;
}

/** Here plain objects become JSON, or cross to a page that was built apart. */
const WRITES_DATA = /\/src\/(formats|testing|cli|bake)\//;
const CALLED_BY_THE_LANGUAGE = ['toJSON', 'toString', 'valueOf', 'then', 'next', 'handleEvent'];

const isPrivate = (node: ts.Node): boolean =>
  (ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Private) !== 0;
const isHidden = (node: ts.Node): boolean =>
  isPrivate(node) || ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');

const isMember = (node: ts.Node): boolean =>
  ts.isClassElement(node) || ts.isTypeElement(node) || ts.isObjectLiteralElement(node);
/** Not another library's, and not a module's export, which follows a dot too. */
const isOwnMember = (node: ts.Node): boolean =>
  isMember(node) && !node.getSourceFile().isDeclarationFile;

export function walk(node: ts.Node, visit: (node: ts.Node) => boolean | void): void {
  if (visit(node) !== false) ts.forEachChild(node, (child) => walk(child, visit));
}

/** What can be reached from the entry points' types: the declarations, and their members' names. */
function publicSurface(program: ts.Program, entries: string[]) {
  const checker = program.getTypeChecker();
  const names = new Set<string>();
  const modules = entries.map((file) => checker.getSymbolAtLocation(program.getSourceFile(file)!)!);
  const reached = new Set(modules.flatMap((module) => checker.getExportsOfModule(module)));
  for (const symbol of reached) {
    if (symbol.flags & ts.SymbolFlags.Alias) reached.add(checker.getAliasedSymbol(symbol));
    for (const declaration of symbol.declarations ?? []) {
      if (declaration.getSourceFile().isDeclarationFile) continue;
      walk(declaration, (node) => {
        if (ts.isBlock(node) || isHidden(node)) return false;
        if (!ts.isIdentifier(node)) return true;
        const { parent } = node;
        const isName = (parent as ts.NamedDeclaration).name === node;
        const named = isName ? undefined : checker.getSymbolAtLocation(node);
        if (isMember(parent) && isName) names.add(node.text);
        if (named) reached.add(named);
        return true;
      });
    }
  }
  return { names, published: new Set([...reached].flatMap((one) => one.declarations ?? [])) };
}

/**
 * The members that an identifier may mean: `null` if it is no member's name, and none if that is
 * unknown.
 */
function meaningsOf(node: ts.Identifier, checker: ts.TypeChecker): ts.Declaration[] | null {
  const { parent } = node;
  const within = (type?: ts.Type): ts.Declaration[] =>
    (type?.isUnion() ? type.types : type ? [type] : []).flatMap(
      (one) => checker.getApparentType(one).getProperty(node.text)?.declarations ?? [],
    );
  if (ts.isBindingElement(parent)) {
    const isKey = (parent.propertyName ?? parent.name) === node && !parent.dotDotDotToken;
    if (!isKey || !ts.isObjectBindingPattern(parent.parent)) return null;
    return within(checker.getTypeAtLocation(parent.parent));
  }
  if ((parent as ts.NamedDeclaration).name !== node) return null;
  if (ts.isPropertyAccessExpression(parent))
    return checker.getSymbolAtLocation(node)?.declarations ?? [];
  if (ts.isObjectLiteralExpression(parent.parent)) {
    // A table or a mapped type may be read by its keys.
    const wanted = checker.getContextualType(parent.parent)?.getNonNullableType();
    const isMapped =
      ((wanted as ts.ObjectType | undefined)?.objectFlags ?? 0) & ts.ObjectFlags.Mapped;
    return isMapped
      ? []
      : within(wanted).filter((member) => !ts.isObjectLiteralExpression(member.parent));
  }
  if (ts.isParameterPropertyDeclaration(parent, parent.parent)) return [];
  if (ts.isTypeElement(parent) && !ts.isClassLike(parent.parent)) {
    return WRITES_DATA.test(node.getSourceFile().fileName) ? [] : [parent];
  }
  if (!ts.isClassElement(parent) || !ts.isClassLike(parent.parent)) return null;
  const bases = (parent.parent.heritageClauses ?? []).flatMap(({ types }) => [...types]);
  return [parent, ...bases.flatMap((base) => within(checker.getTypeAtLocation(base)))];
}

export function surveyMembers(program: ts.Program, entries: string[]): Survey {
  const checker = program.getTypeChecker();
  const files = program.getSourceFiles().filter((file) => !file.isDeclarationFile);
  const { names: kept, published } = publicSurface(program, entries);
  for (const name of CALLED_BY_THE_LANGUAGE) kept.add(name);
  const [declared, spelled] = [new Set<string>(), new Set<string>()];
  for (const file of files) {
    walk(file, (node) => {
      if (ts.isPropertyAccessExpression(node)) spelled.add(node.name.text);
      if (ts.isClassElement(node) && ts.isClassLike(node.parent) && node.name)
        declared.add(node.name.getText());
    });
  }

  const members = new Map<unknown, Member>();
  for (const file of files) {
    // The names that this file uses in a way that the types cannot follow.
    const loose = new Set<string>();
    const privates = new Map<unknown, string>();
    walk(file, (node) => {
      if (ts.isStringLiteralLike(node)) loose.add(node.text);
      const meanings =
        ts.isIdentifier(node) && declared.has(node.text) && meaningsOf(node, checker);
      if (!meanings) return;
      const { text } = node;
      if (meanings.length === 0) loose.add(text);
      if (!meanings.every(isOwnMember)) kept.add(text);
      const own = meanings.find(isPrivate);
      const key = own ? `${own.getSourceFile().fileName} ${own.parent.pos} ${text}` : text;
      if (own) privates.set(key, text);
      const member = members.get(key) ?? { uses: [], classes: new Set(), isPrivate: !!own };
      members.set(key, member);
      member.uses.push(node);
      for (const { parent } of meanings) if (ts.isClassLike(parent)) member.classes.add(parent);
    });
    for (const name of loose) kept.add(name);
    for (const [key, name] of privates) if (loose.has(name)) members.delete(key);
  }
  // What we never call ourselves is called by the browser, as an element's callbacks are.
  for (const name of declared) if (kept.has(name) || !spelled.has(name)) members.delete(name);
  return { members: [...members.values()], published, spelled };
}
