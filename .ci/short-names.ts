// A user's minifier cannot shorten the names of members, so the build shortens those that no user sees.
import ts from 'typescript';
import { surveyMembers, type Member, type Survey } from './members.js';
import type { Edit } from './shrink.js';

const LETTERS = 'etnriosalcudpfhmgvybwkxqjzETNRIOSALCUDPFHMGVYBWKXQJZ';

/** The first name that is allowed, of all in order of length. */
export function firstName(isAllowed: (name: string) => boolean, prefix = ''): string {
  const nameAt = (i: number): string =>
    (i < LETTERS.length ? prefix : nameAt(Math.floor(i / LETTERS.length) - 1)) +
    LETTERS[i % LETTERS.length];
  let index = 0;
  while (!isAllowed(nameAt(index))) index++;
  return nameAt(index);
}

function chooseNames({ members, published, spelled }: Survey): Map<Member, string> {
  const holders = new Map<string, Member[]>();
  const chosen = new Map<Member, string>();
  const inherits = (node: ts.Node): boolean =>
    !!(node as ts.ClassLikeDeclaration).heritageClauses?.some(
      ({ token }) => token === ts.SyntaxKind.ExtendsKeyword,
    );
  const anyInherits = ({ classes }: Member): boolean => [...classes].some(inherits);
  for (const member of members.toSorted((a, b) => b.uses.length - a.uses.length)) {
    const classes = [...member.classes];
    // Two members may share a name, which compresses well, if they can never be on one object.
    const clashes = (other: Member): boolean =>
      !(member.isPrivate && other.isPrivate) ||
      anyInherits(member) ||
      anyInherits(other) ||
      classes.some((one) => other.classes.has(one));
    const isAllowed = (name: string): boolean =>
      !spelled.has(name) &&
      /[A-Z]$/.test(name) === member.isPrivate &&
      !holders.get(name)?.some(clashes);
    // Users and three put members of their own on some objects.
    const isOpen = anyInherits(member) || classes.some((one) => published.has(one));
    const name = firstName(isAllowed, isOpen ? '$' : '');
    holders.set(name, [...(holders.get(name) ?? []), member]);
    chosen.set(member, name);
  }
  return chosen;
}

/** `entries` are the modules that users import. */
export function shortenMembers(program: ts.Program, entries: string[]): Edit[] {
  return [...chooseNames(surveyMembers(program, entries))].flatMap(([{ uses }, name]) =>
    uses.map((node) => {
      const { parent } = node;
      const isShorthand =
        ts.isShorthandPropertyAssignment(parent) ||
        (ts.isBindingElement(parent) && !parent.propertyName);
      return { node, text: isShorthand ? `${name}: ${node.text}` : name };
    }),
  );
}
