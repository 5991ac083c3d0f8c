// Test files share their modules, so an `afterAll` in one of those would serve only the first file.
const cleanUps: (() => unknown)[] = [];

export function afterFile(cleanUp: () => unknown): void {
  cleanUps.push(cleanUp);
}

/** Gives a function whose result is made when a test file first asks for it. */
export function oncePerFile<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => {
    if (!made) afterFile(() => (made = undefined));
    return (made ??= make());
  };
}

export async function endFile(): Promise<void> {
  for (const cleanUp of cleanUps.splice(0).toReversed()) await cleanUp();
}
